"""The page script's calls, with their types. `script/main.js` has the other end."""

import datetime
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from ....model.errors import Code, ComputerError

Transport = Callable[[str, tuple[object, ...], float], Awaitable[Any]]
"""Takes a call's name, its parameters, and the seconds that it may take by design."""

_LONG_READ_S = 25
_TIMERS_S = 1
_ADVICE = {
    "STALE_ELEMENT": "observe again, then choose the target",
    "INVALID_ARGUMENT": "correct the argument and call again",
}


class Refusal(ComputerError):
    """The script's. Its message is a predicate, which still needs the element as its subject."""

    def __init__(self, code: Code, message: str, next: str | None = None) -> None:
        super().__init__(code, message, next or _ADVICE[code])


class Point(TypedDict):
    x: float
    y: float


class Aimed(Point):
    scrolled: bool


class Hit(TypedDict):
    ids: list[int]
    """Innermost first."""
    inner: Point | None
    """The same point in the frame that lies there."""


class Facts(TypedDict):
    limits: list[str]
    multiple: bool
    step: str
    is_drawn_apart: bool
    """It is a range input, hidden in a hand-made slider."""
    submits: str
    """A native option's value."""
    pops_up: bool
    is_proxy: bool
    is_terminal: bool
    takes_one_character: bool
    is_draggable: bool
    is_cell: bool
    is_label: bool
    is_label_button: bool
    takes_tags: bool
    is_in_button: bool
    """It is the field of a combo box that opens only at a press."""
    looks_like_picker: bool
    looks_like_switch: bool
    chosen: list[str]
    """The values that are drawn beside its text, as tags are."""
    format: str
    unit: str
    value: NotRequired[str]
    is_ready: bool
    """It is a text field by itself and in reach, and the page is as it was last read."""


class Finish(TypedDict):
    blocked: bool
    missed: NotRequired[bool]
    """The target moved from under the pointer between the press and the release."""
    text: NotRequired[str | None]
    """The field's without the focus, if the page was idle before that."""
    page: NotRequired[dict[str, Any]]
    """A snapshot, if it is idle now."""


class Edit(TypedDict):
    head: str
    tail: str
    is_code: bool
    is_rich: bool
    is_proxy: bool
    spans_lines: bool
    """Of what the edit replaces."""


class Places(TypedDict):
    home: float
    offsets: list[float]


class Stars(TypedDict):
    ids: list[int]
    lit: int | None


class Part(TypedDict):
    id: int
    reason: Any
    detail: str


class Content(TypedDict):
    parts: list[Part]
    text: NotRequired[str]
    frames: NotRequired[list[int]]
    is_too_deep: NotRequired[bool]
    has_formatting: NotRequired[bool]
    left_out: NotRequired[list[str]]
    has_pages: NotRequired[bool]
    rows: NotRequired[list[list[str]]]
    headers: NotRequired[int]


@dataclass(frozen=True)
class Script:
    """In one document."""

    transport: Transport

    def _call(self, name: str, *parameters: object, seconds: float = 0) -> Awaitable[Any]:
        return self.transport(name, parameters, seconds)

    def snapshot(self, request: dict[str, Any]) -> Awaitable[dict[str, Any]]:
        return self._call("snapshot", request)

    def quiet(self, gap_ms: float, seconds: float) -> Awaitable[None]:
        return self._call("quiet", gap_ms, seconds * 1000, seconds=seconds)

    def stirred(self, seconds: float) -> Awaitable[None]:
        return self._call("stirred", seconds * 1000, seconds=seconds)

    def after_timers(self) -> Awaitable[None]:
        return self._call("afterTimers", seconds=_TIMERS_S)

    def lines_at(self, x: float, y: float) -> Awaitable[Hit]:
        return self._call("linesAt", x, y)

    def own_bytes(self, most: int) -> Awaitable[str | None]:
        """In base64."""
        return self._call("ownBytes", most, seconds=_LONG_READ_S)

    def watch_dragging(self) -> Awaitable[None]:
        return self._call("watchDragging")

    def takes_drop(self) -> Awaitable[bool]:
        return self._call("takesDrop")

    def watch_person(self, part: int, stop_key: str) -> Awaitable[None]:
        return self._call("watchPerson", part, stop_key)

    def is_application(self) -> Awaitable[bool]:
        return self._call("isApplication")

    def origin(self) -> Awaitable[str]:
        return self._call("origin")

    def places_of_rows(self, part: int, texts: list[str], is_whole: bool) -> Awaitable[Places]:
        return self._call("placesOfRows", part, texts, is_whole, seconds=_LONG_READ_S)

    def show_rows_at(self, part: int, offset: float) -> Awaitable[float]:
        return self._call("showRowsAt", part, offset)

    def closed_menu_with(self, text: str) -> Awaitable[int | None]:
        return self._call("closedMenuWith", text)

    def fields_since(self, count: int) -> Awaitable[list[int]]:
        return self._call("fieldsSince", count)

    def panel_with(self, text: str) -> Awaitable[int | None]:
        return self._call("panelWith", text)

    def closed_around(self, texts: list[str]) -> Awaitable[list[int]]:
        return self._call("closedAround", texts)

    def drop_guard(self) -> Awaitable[bool]:
        """Whether it had blocked anything."""
        return self._call("dropGuard")

    def finish(self, request: dict[str, Any], field: int | None) -> Awaitable[Finish]:
        """Drops the guard too."""
        return self._call("finish", request, field, seconds=_TIMERS_S)

    def on(self, line_id: int | None, subject: str = "the page") -> "ElementScript":
        return ElementScript(self.transport, line_id, subject)


@dataclass(frozen=True)
class ElementScript:
    """On one line. Reading, scrolling and selecting also work on the document, which has no id."""

    transport: Transport
    id: int | None
    subject: str

    async def _call(self, name: str, *parameters: object, seconds: float = 0) -> Any:
        try:
            return await self.transport(name, (self.id, *parameters), seconds)
        except Refusal as refusal:
            raise refusal.amend(message=f"{self.subject} {refusal.failure.message}") from None

    def content(self, wants_table: bool) -> Awaitable[Content]:
        return self._call("content", wants_table, seconds=_LONG_READ_S)

    def unreached_editors(self) -> Awaitable[list[dict[str, Any]]]:
        return self._call("unreachedEditors")

    def facts(self) -> Awaitable[Facts]:
        return self._call("factsOf")

    def aim(self, must_scroll: bool, anywhere: bool) -> Awaitable[Aimed]:
        return self._call("aim", must_scroll, anywhere)

    def point_under_sheet(self) -> Awaitable[Point | None]:
        return self._call("pointUnderSheet")

    def through_frame(self, point: Point) -> Awaitable[Point | str]:
        """That point of the frame in this document, or else words on what covers it."""
        return self._call("throughFrame", point)

    def reveal(self) -> Awaitable[None]:
        return self._call("reveal")

    def is_cut_off(self) -> Awaitable[bool]:
        return self._call("isCutOff")

    def is_under_its_own_widget(self) -> Awaitable[bool]:
        return self._call("isUnderItsOwnWidget")

    def scroll(self, direction: str, pages: float) -> Awaitable[bool | None]:
        """Whether its pane moved, or None if it has none."""
        return self._call("scroll", direction, pages)

    def guard_pointer(self, point: Point) -> Awaitable[bool]:
        """Whether the pointer is on it."""
        return self._call("guardPointer", point)

    def guard_keys(self) -> Awaitable[None]:
        return self._call("guardKeys", True)

    def focus(self, selects: bool = False) -> Awaitable[bool]:
        """`selects` the text of a plain input, so that keys replace it."""
        return self._call("focus", selects)

    def begin_edit(self, replaces: bool) -> Awaitable[Edit]:
        return self._call("beginEdit", replaces)

    def text(self) -> Awaitable[str]:
        return self._call("textOf")

    def text_without_focus(self) -> Awaitable[str | None]:
        """None if the focus must stay."""
        return self._call("textWithoutFocus", seconds=_TIMERS_S)

    def offer_paste(self, text: str, is_long: bool = False, seconds: float = 0) -> Awaitable[bool]:
        return self._call("offerPaste", text, is_long, seconds=seconds)

    def insert_lines(self, text: str, is_long: bool, seconds: float) -> Awaitable[None]:
        return self._call("insertLines", text, is_long, seconds=seconds)

    def select_text(self, text: str, occurrence: int | None, caret: str | None) -> Awaitable[list[int]]:
        return self._call("selectText", text, occurrence, caret)

    def selected_range(self) -> Awaitable[list[int]]:
        return self._call("selectedRange")

    def set_open(self, is_open: bool) -> Awaitable[None]:
        return self._call("setOpen", is_open)

    def choose(self, option_ids: list[int]) -> Awaitable[None]:
        return self._call("choose", option_ids)

    def normal_value(self, value: str) -> Awaitable[str]:
        return self._call("normalValue", value)

    def set_whole(self, value: str) -> Awaitable[None]:
        return self._call("setWhole", value)

    def press(self) -> Awaitable[None]:
        return self._call("press")

    def guard_submit(self) -> Awaitable[None]:
        return self._call("guardSubmit")

    def load_more(self, seconds: float) -> Awaitable[bool]:
        """Whether its list has grown, once scrolled to its end."""
        return self._call("loadMore", seconds * 1000, seconds=2 * seconds)

    def pane_size(self) -> Awaitable[list[int]]:
        return self._call("paneSize")

    def hover_host(self) -> Awaitable[int]:
        return self._call("hoverHost")

    def own_lines(self) -> Awaitable[list[int]]:
        return self._call("ownLines")

    def listed_lines(self) -> Awaitable[list[int]]:
        return self._call("listedLines")

    def panel_lines(self) -> Awaitable[list[int]]:
        return self._call("panelLines")

    def members(self) -> Awaitable[list[int]]:
        return self._call("members")

    def section(self) -> Awaitable[list[int]]:
        return self._call("section")

    def sibling_fields(self) -> Awaitable[list[int]]:
        return self._call("siblingFields")

    def file_input(self) -> Awaitable[int | None]:
        return self._call("fileInputOf")

    def remover(self, label: str) -> Awaitable[int | None]:
        return self._call("remover", label)

    def move_caret_to_end(self) -> Awaitable[bool]:
        return self._call("moveCaretToEnd")

    def ticked_options(self, had_several: bool) -> Awaitable[list[str]]:
        return self._call("tickedOptions", had_several)

    def opener(self) -> Awaitable[int | None]:
        return self._call("openerOf")

    def expander(self) -> Awaitable[int | None]:
        return self._call("expander")

    def day_in_calendar(self, lines: list[int], day: datetime.date) -> Awaitable[int | None]:
        """The calendar is the one that those lines are part of."""
        return self._call("dayInCalendar", lines, day.year, day.month, day.day, seconds=_LONG_READ_S)

    def time_in_columns(self, lines: list[int], time: datetime.time) -> Awaitable[list[int]]:
        """The cells to click in the picker that those lines are part of."""
        return self._call("timeInColumns", lines, time.hour, time.minute, time.second)

    def time_by_steps(self, lines: list[int], time: datetime.time) -> Awaitable[bool]:
        """Whether that picker has arrows, which have then been pressed."""
        return self._call("timeBySteps", lines, time.hour, time.minute, time.second, seconds=_LONG_READ_S)

    def drawn_states(self, lines: list[int]) -> Awaitable[list[bool]]:
        return self._call("drawnStates", lines)

    def whole_stars(self, lines: list[int]) -> Awaitable[Stars]:
        return self._call("wholeStars", lines)

    def track(self) -> Awaitable[list[float]]:
        """How far a slider's thumb can travel, across and down, and what share of that it has come."""
        return self._call("trackOf")

    def leave(self, is_any_field: bool = False) -> Awaitable[bool]:
        """Whether it had the focus, and could give it up."""
        return self._call("leave", is_any_field, seconds=_TIMERS_S)

    def press_outside(self) -> Awaitable[None]:
        return self._call("pressOutside", seconds=_TIMERS_S)

    def come_back(self) -> Awaitable[None]:
        return self._call("comeBack")

    def pressed_by_enter(self) -> Awaitable[list[int]]:
        return self._call("pressedByEnter")
