"""The looks that the agent takes by itself: one for each turn, and those that record how things were."""

import asyncio

from ..model.matching import Node
from ..model.patterns import is_on_a_page
from .computer import Computer, Json, Reply
from .options import Options
from .snapshot import Snapshot, has_pixels, node_of
from .state import Ending, TaskState
from .tools import SURFACE_TOOLS, compact

_WHOLE_CHARS = 200_000
_CHANGES_KEPT = 20_000


class Observer:
    def __init__(self, computer: Computer, options: Options, state: TaskState) -> None:
        self._computer, self._options, self._state = computer, options, state
        self._tools = SURFACE_TOOLS[options.surface]
        self._seen: Json | None = None
        self._picture: str | None = None
        self.has_scope = False
        """Until the model chooses one, it is shown no window's content."""
        self.at_start: dict[str, Snapshot] = {}
        self.before_input: dict[str, Snapshot] = {}
        self.appeared: list[Node] = []
        self.vanished: list[Node] = []

    @property
    def scope(self) -> str | None:
        return self._seen["scope"]["ref"] if self._seen else None

    @property
    def has_pixels(self) -> bool:
        return bool(self._seen and has_pixels(self._seen))

    async def begin(self, earlier_scope: str | None, is_follow_up: bool) -> None:
        is_browser, pages = self._options.surface == "browser", list[Json]()
        # After a person's input the server takes no action before a look, so this comes first.
        if is_follow_up and self._options.surface != "desktop":
            pages = (await self._computer.call("browser_pages")).result.get("pages", [])
        reply = await self._computer.call("browser_launch" if is_browser else "computer_windows")
        if error := reply.error:
            raise Ending("failed", f"{error['code']}: {error['message']}; next: {error['next']}")
        windows = reply.result.get("windows", [])
        # The one in front comes last, which leaves it the server's default scope.
        snapshots = await asyncio.gather(*map(self._glance, windows[1:]))
        snapshots += [await self._glance(window) for window in windows[:1]]
        # Looking at a page makes it the current one.
        pages.sort(key=lambda page: "active" in page.get("states", []))
        snapshots += [await self._glance(page) for page in pages]
        if pages and (is_browser or is_on_a_page(earlier_scope)):
            self.has_scope = True
        elif earlier_scope:
            self.has_scope = not (await self._observe(within=earlier_scope)).error
        self.at_start = {snapshot.ref: snapshot for snapshot in snapshots}
        self.before_input = dict(self.at_start)

    async def _glance(self, window: Json) -> Snapshot:
        seen = (await self._observe(within=window["ref"], max_chars=_WHOLE_CHARS)).observation
        # A window behind a modal dialog is answered for by the dialog.
        return (
            Snapshot.of(seen) if seen and seen["scope"]["ref"] == window["ref"] else Snapshot.unread(window)
        )

    async def snapshot(self, within: str | None = None) -> Snapshot | None:
        seen = (await self._observe(within=within, offscreen=True, max_chars=_WHOLE_CHARS)).observation
        if not seen:
            return None
        sighted = None
        if has_pixels(seen) and self._computer.has_vision:
            listed = await self._computer.call("computer_locate", within=seen["scope"]["ref"])
            sighted = listed.result.get("sighted")
        return Snapshot.of(seen, sighted)

    async def refresh(self, max_chars: int, follows_action: bool) -> None:
        """The observation comes last, since the server takes its refs for what the model was shown."""
        if self._state.picture is self._picture:
            self._state.picture = None
        reply = await self._observe(max_chars=max_chars) if self.has_scope else None
        if reply and reply.observation and not self._state.sent_input and self._differs(reply.observation):
            if snapshot := await self.snapshot():
                self.before_input[snapshot.ref] = snapshot
            reply = await self._observe(max_chars=max_chars)
        if not (reply and reply.observation):
            trouble = f"{reply.text}\n" if reply else ""
            first, *others = [await self._computer.call(tool) for tool in self._tools["list"]]
            # Beside the desktop, the browser starts only when it is needed.
            lists = [first.text, *(each.text for each in others if not each.error)]
            self._state.observation = trouble + "\n".join(lists)
            self._seen = None
            return
        if follows_action and self._seen:
            self._note_changes(self._seen, reply.observation)
        self._seen, self._state.observation = reply.observation, reply.text
        if self.has_pixels and self._options.model_supports_vision and not self._state.picture:
            picture = await self._computer.call("computer_screenshot", image=True)
            self._state.picture = self._picture = picture.picture
            self._state.observation += f"\n{picture.text}"

    async def _observe(self, **arguments: object) -> Reply:
        return await self._computer.call(self._tools["observe"][0], **arguments)

    def _differs(self, seen: Json) -> bool:
        """Pixels may have changed under the same structure."""
        return has_pixels(seen) or not self._seen or self._seen | {"cursor": ""} != seen | {"cursor": ""}

    def _note_changes(self, old: Json, new: Json) -> None:
        was, now = (
            {compact(each | {"bounds": None}): each for each in seen.get("elements", [])}
            for seen in (old, new)
        )
        if old["scope"]["ref"] == new["scope"]["ref"]:
            self.appeared = [*self.appeared, *(node_of(now[line]) for line in now.keys() - was.keys())]
            self.vanished = [*self.vanished, *(node_of(was[line]) for line in was.keys() - now.keys())]
            del self.appeared[:-_CHANGES_KEPT], self.vanished[:-_CHANGES_KEPT]
