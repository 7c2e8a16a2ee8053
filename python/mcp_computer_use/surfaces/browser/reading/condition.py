"""Searching the live pages for a condition's subject. The session judges what was found."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass

from ....model.elements import Gap, Search
from ....model.errors import ComputerError
from ....model.facts import fact_of
from ....model.matching import find, is_about_a_page
from ....model.patterns import Pattern
from ..pages.connection import CLOSED
from ..pages.tab import Tab
from ..pages.tabs import Tabs
from .coverage import gaps_for
from .request import Want
from .settle import next_change
from .target import ResolvedScope

_MATCHES_SHOWN = 5


@dataclass(frozen=True)
class Watch:
    """Where a condition is looked for: the scope, and any other open page that `covers` accepts."""

    scope: ResolvedScope
    covers: Callable[[Tab], bool] = lambda _: False
    since: float | None = None
    """When the action began whose requests count. Without it, they are those since the last action."""

    async def wait_for(self, pattern: Pattern, seconds: float, before: Search | None = None) -> Search:
        end, last_seen = time.monotonic() + seconds, before.matches if before else []
        while True:
            start = time.monotonic()
            try:
                search = await self._search(pattern, behind_prompts=False)
                last_seen = search.matches or last_seen
                search = search.model_copy(update={"last_seen": last_seen})
                if fact_of(pattern, search).holds or start >= end:
                    return search
            except ComputerError as error:
                if error.code != "NOT_RESPONDING" or time.monotonic() >= end:
                    raise
            now = time.monotonic()
            # Not all changes are heard. A page that is slow to read is read less often.
            await next_change(self.scope.tab, min(end - now, 0.1 + now - start))

    async def search_before(self, pattern: Pattern) -> Search:
        """A page stands still behind a prompt, so it is as it was last read."""
        return Search() if pattern.is_about("request") else await self._search(pattern, behind_prompts=True)

    async def _search(self, pattern: Pattern, behind_prompts: bool) -> Search:
        tabs, own = self.scope.tabs, self.scope.tab
        others = [ResolvedScope(tabs, tab) for tab in tabs.open() if tab is not own and self.covers(tab)]
        gaps = []
        for scope in [self.scope, *others]:
            if pattern.is_about("request"):
                found = scope.tab.traffic.matching(
                    pattern.steps[0], self.since or own.traffic.acted_at, not self.since
                )
                search = Search(matches=found[:_MATCHES_SHOWN])
            else:
                search = await _search_in(scope, pattern, behind_prompts)
            if search.matches:
                return search
            gaps += search.gaps
        return Search(gaps=gaps)


async def _search_in(scope: ResolvedScope, pattern: Pattern, behind_prompts: bool) -> Search:
    """The screen comes first, since one match is enough."""
    tab, first = scope.tab, pattern.steps[0]
    if is_about_a_page(first) and first.ref not in (None, tab.ref):
        return Search()
    for want in dict.fromkeys([Want(), scope.wants(pattern)]):
        try:
            snapshot = await scope.look(want)
        except ComputerError as error:
            if not tab.ending or error.code == "POLICY_DENIED":
                raise
            has_died = tab.ending != CLOSED and not is_about_a_page(first)
            return Search(gaps=[Gap(reason="dead", detail=f"{tab.ref} {tab.ending}")] * has_died)
        top, found = snapshot.root, []
        with contextlib.suppress(ComputerError):
            top = snapshot.root if is_about_a_page(first) else scope.top(snapshot)
            found = find(pattern.steps, top, closed_too=False)
        # What is shown behind a prompt is as it was before, and may be so no longer.
        if found := [line for line in found if behind_prompts or not (snapshot.prompt and line.behind)]:
            break
    gaps = gaps_for(snapshot, pattern, top)
    if snapshot.prompt and not behind_prompts:
        gaps.append(Gap(reason="not_answering", detail=f"{tab.ref} cannot be read while its dialog is open"))
    return Search(matches=[snapshot.export_found(line) for line in found[:_MATCHES_SHOWN]], gaps=gaps)


def watch_for(tabs: Tabs, within: str | None, pattern: Pattern, any_page: bool) -> Watch:
    """A ref may be asked about after its page has closed, to learn that it is gone."""
    ref = next((step.ref for step in pattern.steps if step.ref), None)
    has_ended = ref and (tab := tabs.known(ref)).ending
    scope = ResolvedScope(tabs, tab) if has_ended else ResolvedScope.of(tabs, within, pattern)
    return Watch(scope, lambda _: any_page and is_about_a_page(pattern.steps[0]))
