"""What a control opens: a list, a menu or a calendar. It may be drawn anywhere, and is known by being new."""

import contextlib
from collections.abc import Callable
from typing import Self

from ....model.errors import ComputerError
from ....model.roles import CHOICES, FIELDS
from ..acting import keys, pointer
from ..acting.aim import Aim, spot_of
from ..acting.context import ActionContext
from ..pages.connection import Gone, Interrupted
from ..reading.settle import NO_EFFECT_S, NO_FIRM_EFFECT_S, changes
from ..reading.snapshot import Line, Snapshot
from . import options

_CLOSING_S = 0.5
_CONFIRMS = ("OK", "Apply", "Done", "Confirm", "Select", "Set")


class Popup:
    def __init__(
        self, context: ActionContext, control: Line, before: Snapshot, names: tuple[str, ...]
    ) -> None:
        self.context, self.control, self.now = context, control, before
        self.was = control
        self.lines: list[Line] = []
        self.own: list[Line] = []
        """Those in the control's box, which show its value."""
        self._modal = before.modal()
        self._names = names
        self._while_open: set[int] = set()
        """The lines that it has had while its control said that it was open."""
        is_open = "expanded" in control.states
        self._known = {
            key
            for key, line in before.lines.items()
            if not (
                is_open
                and any(each.role in CHOICES - {"tab"} or each.popup for each in [line, *line.ancestors()])
            )
        }

    @classmethod
    async def of(cls, context: ActionContext, aim: Aim, labels: list[str]) -> Self:
        """Whatever has one of the labels already, however far from the screen, is no option."""
        if aim.line.side:
            # What scrolling brings into view would be new too.
            with contextlib.suppress(ComputerError):
                await spot_of(context, aim)
        popup = cls(context, aim.line, await context.look(names=tuple(labels[-1:])), tuple(labels[-1:]))
        listed = map(popup.now.line_of(aim.line), await aim.line.script.listed_lines())
        shown = {each.place.key for each in listed if each and each.place}
        popup._known -= shown
        if shown or "expanded" in aim.line.states:
            await popup.look()
        return popup

    def seek(self, label: str) -> None:
        self._names = (label,)

    @property
    def sought(self) -> str | None:
        return next(iter(self._names), None)

    @property
    def is_open(self) -> bool:
        said = {"expanded", "collapsed"} & set(self.control.states)
        return "expanded" in said if said else self._has_content

    @property
    def _has_content(self) -> bool:
        return any(line.floats or line.role in CHOICES for line in self.lines)

    async def look(self) -> None:
        self.now = await self.context.look(names=self._names, floaters=True)
        live = self.now.at(self.control.place)
        ids = await live.script.own_lines() if live else []
        self.control = live or self.control
        self.own = [each for each in map(self.now.line_of(self.control), ids) if each]
        new = {
            key: line
            for key, line in self.now.lines.items()
            if key not in self._known
            and not (line.behind or line.closed or line.kind == "option")
            and line not in self.own
        }
        if self._says_open:
            self._while_open |= new.keys()
        # What comes once it has closed is an effect of the choice, such as further fields.
        has_closed = self._while_open and "collapsed" in self.control.states
        self.lines = [line for key, line in new.items() if not has_closed or key in self._while_open]

    async def until(self, holds: Callable[[], object], seconds: float) -> bool:
        async for end in changes(self.context.tab, seconds):
            if self.context.tab.is_halted():
                break
            await self.context.baseline.rest(self.context.documents(), end, end)
            await self.look()
            if holds():
                break
        return bool(holds())

    @property
    def is_in_parts(self) -> bool:
        """A field that selects a part of itself takes keys part by part, and an arrow changes the part."""
        return self.control.attributes.get("selection") not in (None, self.control.value)

    async def open_by_button(self) -> bool:
        if not (button := self.control.part(await self.control.script.opener())):
            return False
        with self.context.log.steps():
            await pointer.press(self.context, Aim(self.now, button))
        is_open = await self.until(lambda: self._has_content, NO_FIRM_EFFECT_S)
        self._modal = self.now.modal()
        return is_open

    async def open(self, seconds: float) -> bool:
        if not (self.is_open and self._has_content):
            # A press on what only looks like a picker may do anything.
            is_known = self.control.role in FIELDS or {"expanded", "collapsed"} & set(self.control.states)
            with self.context.log.steps() if is_known else contextlib.nullcontext():
                await pointer.press(self.context, Aim(self.now, self.control))
        is_shut = not await self.until(lambda: self._has_content, seconds)
        if is_shut and self._says_open and seconds < NO_FIRM_EFFECT_S:
            await self.until(lambda: self._has_content, NO_FIRM_EFFECT_S)
        elif (
            is_shut
            and self.control.role == "combobox"
            and {"collapsed", "focused"} <= set(self.control.states)
            and not self.is_in_parts
        ):
            with self.context.log.steps():
                await keys.press(self.context, [["ArrowDown"]])
            await self.until(lambda: self._has_content, NO_EFFECT_S)
        if not (self._has_content or self._says_open or self.control.kind == "text"):
            await self.open_by_button()
        self._modal = self.now.modal()
        return self._has_content

    def own_modal(self) -> None:
        """A list that the control says it has opened may call itself a modal dialog."""
        self._modal = self.now.modal() if self._says_open else self._modal

    async def press(self, line: Line) -> None:
        await pointer.press(self.context, Aim(self.now, line))
        if not self.context.tab.is_halted():
            with contextlib.suppress(Gone, Interrupted):
                await self.control.document.script.after_timers()
            await self.context.quiet()
            await self.look()

    async def confirm(self, own: list[Line]) -> None:
        """Presses its OK, if that is among its `own` lines. A question that the choice has raised is not."""
        places = [each.place for each in own if each.role == "button" and each.floats]
        buttons = [each for each in self.lines if each.place in places and "disabled" not in each.states]
        confirms = [each for label in _CONFIRMS for each in options.labelled(buttons, label)]
        if confirms and not self._has_another_dialog():
            await self.press(confirms[0])

    async def close(self, cancels: bool = False) -> bool:
        """Leaves the control, as a person would. Whether it is closed and has given up the focus.

        Escape comes late, since it may cancel the choice or close the dialog around it.
        """
        has_left = await self._close(cancels)
        # Merely opening a list, or turning a calendar, changes some fields.
        if not self.context.log.route and options.shown_by(self.control) != options.shown_by(self.was):
            self.context.note_sent("input")
        return has_left

    async def _close(self, cancels: bool) -> bool:
        with contextlib.suppress(Gone, Interrupted, ComputerError), self.context.log.steps():
            if self.context.tab.is_halted() or self._has_another_dialog():
                return False
            # Some take their highlighted option as they lose the focus.
            if cancels and self._says_open and not self.now.modal():
                await keys.press(self.context, [["Escape"]])
                await self._has_vanished()
            has_left = await self.control.script.leave()
            if await self.until(self._is_closed, _CLOSING_S if has_left or not self._says_open else 0):
                return has_left or "focused" not in self.control.states
            # With no word from it, Escape may be the page's key to discard a whole draft.
            if not self._says_open and not self.now.modal():
                await self.control.script.press_outside()
                if await self._has_vanished():
                    return True
            await self.control.script.come_back()
            await self.until(lambda: True, 0)
            if self.is_open and not self._has_another_dialog():
                await keys.press(self.context, [["Escape"]])
                if not await self._has_vanished():
                    await self.control.script.press_outside()
                    if not await self._has_vanished() and self._says_open:
                        await self.press(self.control)
                        await self._has_vanished()
                return await self.control.script.leave() or "focused" not in self.control.states
        return False

    async def come_back(self, may_open: bool) -> None:
        """Keys that follow should still reach the field."""
        with contextlib.suppress(Gone, Interrupted, ComputerError):
            await self.control.script.come_back()
            if not may_open and not await self.until(self._is_closed, 0):
                await self.close()

    @property
    def _says_open(self) -> bool:
        return "expanded" in self.control.states

    def _has_another_dialog(self) -> bool:
        """One that the choice has brought up is the caller's to answer."""
        modal = self.now.modal()
        return bool(modal and not (self._modal and self._modal.place == modal.place))

    def has_put_beside(self, labels: list[str]) -> bool:
        """Whether each label has a new line in the page itself, as a tag outside its field has."""
        new = [each for key, each in self.now.lines.items() if key not in self._known and not each.floats]
        return bool(labels) and all(options.labelled(new, label) for label in labels)

    def lost_dialog(self) -> Line | None:
        """The one around the control, if that has closed too."""
        dialog = next((each for each in self.was.ancestors() if "modal" in each.states), None)
        return dialog if dialog and not self.now.at(dialog.place) else None

    async def _has_vanished(self) -> bool:
        return await self.until(lambda: not self._has_content, _CLOSING_S)

    def _is_closed(self) -> bool:
        return not (self._says_open or self._has_content)
