"""Verbs that read."""

from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from ..model.elements import Content
from ..model.errors import invalid
from ..model.firewall import end_after
from ..model.patterns import VISUAL, is_element, is_scope, parse_query
from ..model.ranking import near_misses, without_captions
from ..model.results import Excerpt, Matches, Result
from ..model.surface import RefTarget
from ..session import paging
from ..session.pipeline import Call
from .arguments import as_texts
from .base import MaxChars, Query, Ref, Verb, Within, check_where, where
from .listing import listing, parse_columns

_BLOB_HEAD = 600
"""Enough of a blob to know it by."""
_LONGEST_BLOB = 4_000_000


class Observe(Verb):
    """Read a window: a line for each element on screen, with refs to act on. offscreen adds what is scrolled
    away; changes gives only what differs from the last reply."""

    name = "observe"
    needs: ClassVar[Literal["desktop", "browser"]] = "desktop"

    within: Within = None
    offscreen: bool = False
    changes: bool = False
    max_chars: MaxChars = paging.MAX_CHARS
    cursor: str | None = None

    async def run(self, call: Call) -> Result:
        session = call.session
        if self.cursor:
            return await session.resume(self.cursor, self.max_chars)
        view = await call.look(self.within, lambda within: session.surface.observe(within, self.offscreen))
        session.scope = view.scope.ref
        part = None if view.whole else (self.within, self.offscreen)
        shown = session.shown.view(view.scope.ref, part)
        session.shown.keep(view, part)
        if view.whole:
            call.change_log.forget(view.scope.ref)
        elif not (self.changes or is_element(self.within or "")):
            call.change_log.pass_over(session, view.scope.ref)
        if not (self.changes and shown):
            return Result(observations=[paging.observation(session, view, self.max_chars)])
        changes = paging.changes(session, shown, view, ambient=True, max_chars=self.max_chars)
        changes = [each for each in changes if each.lines or each.retitled]
        return Result(
            effect="changed" if changes else "unchanged", action=self.name, scope=view.scope, changes=changes
        )


class Resolve(Verb):
    """Find elements by pattern, also scrolled away or in closed menus. Gives refs, bounds, named actions and
    near misses."""

    name = "resolve"

    query: str
    within: Within = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10

    def check(self) -> None:
        parse_query(self.query)

    async def run(self, call: Call) -> Result:
        pattern = call.known(parse_query(self.query))
        found = await call.look(self.within, lambda within: call.session.surface.find(within, pattern))
        call.session.scope = found.scope.ref
        matches = without_captions(found.matches)
        exact = sorted(matches, key=lambda match: ("menu" in match.attributes, not match.ref))[: self.limit]
        near = [] if exact else near_misses(pattern, found.others, self.limit)
        frame, notes = call.session.sight.frame_for_bounds(found.scope)
        exact, near = (
            [
                each.model_copy(update={"bounds": each.bounds and frame.in_picture(each.bounds)})
                for each in part
            ]
            for part in (exact, near)
        )
        if not exact and (gap := next((each for each in found.gaps if each.reason == "not_drawn"), None)):
            notes = [*notes, f"{gap.detail}; an action's query or a read reaches the rest"]
        unshown = len(matches) - len(exact)
        return Result(
            matches=Matches(scope=found.scope, exact=exact, near=near, unshown=unshown), notes=notes
        )


class Read(Verb):
    """Read content whole: a document or page as Markdown, a table's rows, a sheet's range (A1:D20,
    Sheet2.A1:B9) with its formulas, or a PDF's (2-5). Defaults to the main content. all gives a line for
    each match of query; columns splits it by patterns, such as {"id":"link","tags":"all button"}."""

    name = "read"

    target: Ref = None
    query: Query = None
    within: Within = None
    range: str | None = None
    all: bool = False
    columns: Annotated[dict[str, str], BeforeValidator(as_texts), Field(max_length=100)] = {}
    max_chars: MaxChars = paging.MAX_CHARS
    cursor: str | None = None

    def check(self) -> None:
        if (self.all or self.columns) and not self.cursor and (not self.query or self.range):
            raise invalid("all and columns need a query, and take no range")
        parse_columns(self.columns)
        check_where(self.target, self.query, None, None, required=False)
        if VISUAL.match(self.target or self.query or ""):
            raise invalid("a visual can only be an action's target", "to read pixels, use computer_locate")

    async def run(self, call: Call) -> Result:
        if self.cursor:
            return await call.session.resume(self.cursor, self.max_chars)
        return await self._part(
            call, next(filter(is_scope, (self.target, self.query)), self.within), 0, self.max_chars
        )

    async def content(self, call: Call, within: str | None, start: int, most: int) -> Content:
        surface, target = call.session.surface, where(call, self.target, self.query, None, None)

        async def read(scope: str | None) -> Content:
            if not (self.all or self.columns):
                return await surface.read(scope, target, self.range, start, most)
            whole = await listing(call, scope, self.query or "", self.columns)
            return whole.model_copy(update={"text": whole.text[start : start + most]})

        return await call.look(
            within or (target.ref if isinstance(target, RefTarget) else None),
            lambda scope: call.explained(read(scope), scope, target),
        )

    async def _part(self, call: Call, within: str | None, start: int, max_chars: int) -> Result:
        mask, read = call.session.secrets.mask, partial(self.content, call, within, start)
        content = await read(max_chars + mask.reach + _BLOB_HEAD)
        # A blob becomes one short note, so it is taken whole.
        if end_after(content.text, max_chars) > max_chars and start + len(content.text) < content.length:
            content = await read(max_chars + mask.reach + _LONGEST_BLOB)
        call.session.scope = content.scope.ref
        content = content.model_copy(
            update={"text": content.text[: mask.end_of(content.text, end_after(content.text, max_chars))]}
        )
        end, cursor = start + len(content.text), None
        if end < content.length:
            source = (content.element and content.element.ref) or content.scope.ref
            cursor = call.session.new_cursor(lambda max_chars: self._part(call, source, end, max_chars))
        call.change_log.note_read(content.scope.ref, content.text)
        note = "; ".join(dict.fromkeys(gap.detail for gap in content.gaps)) or None
        return Result(content=Excerpt(**dict(content), start=start, cursor=cursor, note=note))
