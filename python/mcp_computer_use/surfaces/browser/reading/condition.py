"""Checking a condition against the live pages, and waiting for it."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass

from ....model.elements import Verdict
from ....model.errors import ComputerError
from ....model.matching import find, is_about_a_page
from ....model.patterns import Pattern
from ..pages.connection import CLOSED
from ..pages.tab import Tab
from ..pages.tabs import Tabs
from .request import Want
from .settle import next_change
from .snapshot import Line, Snapshot
from .target import ResolvedScope

_MATCHES_SHOWN = 5


@dataclass(frozen=True)
class Watch:
    """Where a condition is looked for: the scope, and any other open page that `covers` accepts."""

    scope: ResolvedScope
    covers: Callable[[Tab], bool] = lambda _: False

    async def wait_for(self, pattern: Pattern, seconds: float) -> Verdict:
        end = time.monotonic() + seconds
        while True:
            start = time.monotonic()
            try:
                verdict = await self.judge(pattern)
                if verdict.holds or start >= end:
                    return verdict
            except ComputerError as error:
                if error.failure.code != "NOT_RESPONDING" or time.monotonic() >= end:
                    raise
            now = time.monotonic()
            # Not all changes are heard. A page that is slow to read is read less often.
            await next_change(self.scope.tab, min(end - now, 0.1 + now - start))

    async def may_hold(self, pattern: Pattern) -> bool:
        """An action is credited only with what was seen to be false before it."""
        verdict = await self.judge(pattern, behind_prompts=True)
        return bool(verdict.matches) != pattern.gone

    async def is_only_where_unread(self, pattern: Pattern, before: Snapshot) -> bool:
        """What lies in a frame that did not answer may have been there all along."""
        seen = await _search(self.scope, pattern, behind_prompts=False) if before.unread_frames else None
        return bool(seen and seen[1] and all(map(before.could_not_see, seen[1])))

    async def judge(self, pattern: Pattern, behind_prompts: bool = False) -> Verdict:
        tabs, own = self.scope.tabs, self.scope.tab
        scopes = [
            self.scope,
            *(ResolvedScope(tabs, tab) for tab in tabs.open() if tab is not own and self.covers(tab)),
        ]
        doubt = None
        for scope in scopes:
            if seen := await _search(scope, pattern, behind_prompts):
                snapshot, found = seen
                if found:
                    matches = [snapshot.export_found(line) for line in found[:_MATCHES_SHOWN]]
                    return Verdict(holds=not pattern.gone, matches=matches, doubt=None)
                doubt = doubt or snapshot.doubt
            elif scope.tab.ending != CLOSED and not is_about_a_page(pattern.steps[0]):
                doubt = doubt or f"{scope.tab.ref} {scope.tab.ending}"
        return Verdict(holds=pattern.gone and not doubt, matches=[], doubt=doubt)


async def _search(
    scope: ResolvedScope, pattern: Pattern, behind_prompts: bool
) -> tuple[Snapshot, list[Line]] | None:
    """None if the page has ended. The screen comes first, since one match is enough."""
    first = pattern.steps[0]
    if is_about_a_page(first) and first.ref not in (None, scope.tab.ref):
        return None
    for want in dict.fromkeys([Want(), scope.wants(pattern)]):
        try:
            snapshot = await scope.look(want)
        except ComputerError as error:
            if scope.tab.ending and error.failure.code != "POLICY_DENIED":
                return None
            raise
        found: list[Line] = []
        with contextlib.suppress(ComputerError):
            top = snapshot.root if is_about_a_page(first) else scope.top(snapshot)
            found = find(pattern.steps, top, closed_too=False)
        # What is shown behind a prompt is as it was before, and may be so no longer.
        found = [line for line in found if behind_prompts or not (snapshot.prompt and line.behind)]
        if found:
            break
    return snapshot, found


def watch_for(tabs: Tabs, within: str | None, pattern: Pattern, any_page: bool) -> Watch:
    """A ref may be asked about after its page has closed, to learn that it is gone."""
    ref = next((step.ref for step in pattern.steps if step.ref), None)
    scope = (
        ResolvedScope(tabs, tab)
        if ref and (tab := tabs.known(ref)).ending
        else ResolvedScope.of(tabs, within, pattern)
    )
    return Watch(scope, lambda _: any_page and is_about_a_page(pattern.steps[0]))
