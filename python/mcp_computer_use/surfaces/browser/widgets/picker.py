"""Choices in a hand-made pop-up: single or multiple, searched for, virtual or nested."""

import contextlib
import re
import time
from dataclasses import replace

from ....model.errors import ComputerError
from ....model.lines import cut, quote
from ....model.names import normalise
from ....model.readback import means_the_same
from ..acting import goal, keys, pointer, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Facts, Refusal
from ..reading import far_rows
from ..reading.settle import CEILING_S, LATE_VALUE_S, NO_EFFECT_S, NO_FIRM_EFFECT_S
from ..reading.snapshot import Line
from . import chosen, fields, options, trees
from .popup import Popup

_LOADING_MORE_S = 10
_LONGEST_NOTE = 400
_COUNT = re.compile(r"\+\s*\d+\W*")
_MAKES = re.compile(r"(create|add)\b.*[\"“']", re.I)
_COLOUR = re.compile(r"#[\da-f]{3,8}", re.I)
_LOADING = re.compile(r"loading|searching|please wait", re.I)


async def choose(context: ActionContext, aim: Aim, value: str, facts: Facts) -> Goal:
    line, labels = aim.line, [label.strip() for label in value.split("\n") if label.strip()]
    is_typed = line.kind == "text" and not facts["chosen"]
    # Text in a field that still has the focus may be no more than a search.
    if (
        chosen.shows(line.value or "", labels)
        and line.value is not None
        and not (is_typed and "focused" in line.states)
    ):
        return chosen.goal_of(line, labels)
    popup = await Popup.of(context, aim, [label.split(chosen.PATH)[-1] for label in labels])
    return await _choose_in(popup, labels, facts)


async def choose_if_offered(context: ActionContext, aim: Aim, label: str, facts: Facts, typed: Goal) -> Goal:
    """A field may give away that it wants an option only by what the text brings up."""
    if typed.commit != "editing" or context.tab.is_halted():
        return typed
    popup = Popup(context, aim.line, aim.snapshot, (label,))
    await popup.until(lambda: True, 0)
    # A link goes somewhere, which is more than was asked for.
    found = options.labelled(options.among(popup.lines, label), label)
    if len(found) != 1 or found[0].role == "link" or not found[0].floats:
        return typed
    return await _choose_in(popup, [label], facts, has_typed=True)


async def _choose_in(popup: Popup, labels: list[str], facts: Facts, has_typed: bool = False) -> Goal:
    line = popup.was
    is_typed = line.kind == "text" and not facts["chosen"]
    picker = _Picker(popup, labels, facts)
    picker.has_typed = has_typed
    try:
        free_text = await picker.run()
    except ComputerError as error:
        await popup.close(cancels=True)
        if dialog := popup.lost_dialog():
            raise error.amend(message=f"{error.failure.message}; {dialog} has closed with its list") from None
        if line.value and (picker.has_typed or len(labels) == 1) and popup.control.value != line.value:
            # The search has cost the field its value, or leaving it has taken the highlighted option.
            with contextlib.suppress(ComputerError):
                await _Picker(popup, line.value.split("\n"), await line.script.facts()).run()
            await popup.close()
        raise
    if free_text:
        return free_text
    was_shown = chosen.shows(options.shown_by(popup.control), picker.picked)
    has_left = await popup.close()
    shown = options.shown_by(popup.control)
    pieces = chosen.pieces_of(shown, picker.picked)
    # Leaving it may toggle the option under the pointer, and an open list may hide the old tags.
    is_toggled = was_shown and len(labels) > 1 and not chosen.shows(shown, picker.picked)
    has_old_tags = all(chosen.has(pieces, each) for each in picker.picked) and any(
        each in facts["chosen"] and not chosen.has(picker.picked, each) for each in pieces
    )
    if is_toggled or has_old_tags:
        await _Picker(popup, labels, await line.script.facts()).run()
        has_left = await popup.close(cancels=True)
    is_unproven = picker.has_typed and is_typed and not has_left and popup.is_open
    if has_left and line.kind == "text":
        await popup.come_back(may_open=False)
    if not options.shown_by(popup.control) and popup.has_put_beside(picker.picked):
        popup.context.notes.append(f"{line} is empty again, and shows the choice beside it")
        return goal.UNREADABLE
    if picker.left_ticked and not chosen.shows(options.shown_by(popup.control), picker.picked):
        ticked = cut(", ".join(map(quote, picker.left_ticked)), _LONGEST_NOTE)
        is_right = chosen.shows("\n".join(picker.left_ticked), picker.picked)
        flaw = "" if is_right else ", which is not what was asked; check the value"
        popup.context.notes.append(f"{line} does not show its choice; its list had {ticked} ticked{flaw}")
        return goal.UNREADABLE
    return replace(chosen.goal_of(line, picker.picked), commit="editing" if is_unproven else "taken")


class _Picker:
    def __init__(self, popup: Popup, labels: list[str], facts: Facts) -> None:
        self.popup, self.context, self.labels, self.facts = popup, popup.context, labels, facts
        self.was = popup.control
        self.picked = list(labels)
        """As the options spell them."""
        self.has_typed = False
        self.left_ticked: list[str] = []
        """In its whole list, if the field did not show the choice."""
        self._toggles = self._has_left_a_search = self._had_several_ticks = False
        self._ticked: list[str] = []
        """By the list's own word, where that is sure."""
        self._unwanted: list[str] = []
        self._beside_options: list[Line] = []
        self._takes_keys = self.was.kind == "text" and not (
            "readonly" in self.was.states or facts["is_in_button"]
        )

    async def run(self) -> Goal | None:
        """Gives a goal if the field has taken the label as free text."""
        before = chosen.pieces_of(options.shown_by(self.was), self.labels)
        # A comma may be part of a label.
        held = before if len(self.labels) > 1 else self.facts["chosen"]
        for at, label in enumerate(self.labels):
            if not chosen.has(held, label) and (free_text := await self._add(at, label)):
                return free_text
        if self.context.tab.is_halted():
            return None
        control = self.popup.now.at(self.was.place)
        # What was searched for may still be in the field.
        tags = (await control.script.facts())["chosen"] if control and control.kind == "text" else []
        now = tags or chosen.pieces_of(options.shown_by(self.popup.control), self.picked)
        # If the new ones were not taken, what is left may be the only value.
        if all(chosen.has(now, label) for label in self.picked):
            old = [each for each in now if each in before and not _COUNT.fullmatch(each)]
            self._unwanted += [each for each in old if not chosen.has(self.picked, each)]
        for label in dict.fromkeys(self._unwanted):
            await self._remove(label)
        if self._toggles and (
            self._has_left_a_search or not all(chosen.has(now, each) for each in self.picked)
        ):
            await self._correct_ticks()
        await self.popup.confirm(self._beside_options)
        return None

    @property
    def _offered(self) -> list[Line]:
        return options.among(self.popup.lines, self.popup.sought)

    def _found(self, label: str) -> list[Line]:
        return options.labelled(options.among(self.popup.lines, label), label)

    def _is_chosen(self, option: Line) -> bool:
        """Many a list calls its highlighted option selected, so the field's word counts unless it sums up."""
        shown = self.was.value
        if option.name in self._ticked:
            return True
        if shown is None or chosen.SUMMARY.search(shown):
            return option.toggles and options.is_on(option)
        return option.toggles and chosen.has(chosen.pieces_of(shown, [option.name]), option.name)

    async def _add(self, at: int, label: str) -> Goal | None:
        popup, path = self.popup, label.split(chosen.PATH)
        if len(path) > 1 or not self._takes_keys:
            await popup.open(NO_FIRM_EFFECT_S)
        elif self.was.role == "combobox" and not {"expanded", "collapsed"} & set(self.was.states):
            # One with no ARIA may filter only a list that a click has opened.
            await popup.open(NO_EFFECT_S)
        if (number := self._number_field()) and not self._found(label):
            self.context.aim_at(popup.now, number)
            return await fields.set_text(self.context, Aim(popup.now, number), label)
        if len(path) > 1 and not self._found(label):
            option = await self._descend(path)
        else:
            popup.seek(label)
            if not self._found(label) and (typed := await self._search(label)) and not self._found(label):
                if _COLOUR.fullmatch(label) and not self._takes_keys:
                    # A colour picker has a field for the code, and no options.
                    await popup.confirm(popup.lines)
                    await popup.close()
                    return goal.UNREADABLE
                if (len(self.labels) > 1 or self.facts["takes_tags"]) and await self._as_tag(label):
                    return None
                if makers := self._makers(label):
                    advice = f"to make it, type it and click {makers[0]}"
                    raise options.absent(self.was, self._offered, label).amend(next=advice)
                if self._takes_keys and (free_text := await self._as_free_text(label, typed)):
                    return free_text
            await self._scroll_to(label)
            option = options.pick(popup.now, self.was, self._offered, label)
            self._toggles = option.toggles and option.role != "treeitem"
            await self._read_ticks()
            self._unwanted += [
                each.name
                for each in self._offered
                if self._is_chosen(each) and not any(options.labelled([each], own) for own in self.labels)
            ]
        self.picked[at] = label if len(path) > 1 or not options.is_label(option.name, label) else option.name
        if self._is_chosen(option):
            self._has_left_a_search = self.has_typed
        else:
            await self._press(option)
            await self._undo_untick(option)
        return None

    async def _undo_untick(self, pressed: Line) -> None:
        """Its `selected` has turned out to be more than a highlight."""
        popup, found = self.popup, self._found(pressed.name)
        is_unticked = pressed.toggles and options.is_on(pressed) and found and not options.is_on(found[0])
        if is_unticked and popup.control.value == "" and not popup.has_put_beside([pressed.name]):
            await self._press(found[0])

    async def _press(self, option: Line, to_open: bool = False) -> None:
        """A list is drawn anew for each key and each answer of its server, and then nothing was pressed."""
        end, name = time.monotonic() + CEILING_S, option.name
        self._beside_options = [each for each in self.popup.lines if each.role != option.role]
        while True:
            try:
                if to_open:
                    with self.context.log.steps():
                        return await trees.expand(self.context, Aim(self.popup.now, option))
                return await self.popup.press(option)
            except ComputerError as error:
                if error.code not in ("STALE_ELEMENT", "LOCATOR_FAILED") or time.monotonic() >= end:
                    raise
            await self.popup.until(lambda: self._found(name), NO_FIRM_EFFECT_S)
            option = options.pick(self.popup.now, self.was, self._offered, name)

    async def _descend(self, path: list[str]) -> Line:
        popup, outer = self.popup, list[Line]()
        for label, following in zip(path, [*path[1:], None], strict=True):
            await self._scroll_to(label)
            inner = [each for each in self._offered if each.place not in [own.place for own in outer]]
            is_tree = bool(outer) and outer[-1].role == "treeitem" and (live := popup.now.at(outer[-1].place))
            option = options.pick(
                popup.now,
                outer[-1] if outer else self.was,
                trees.below(live) if is_tree and live else inner,
                label,
            )
            outer.append(option)
            if following and not ("expanded" in option.states and self._found(following)):
                popup.seek(following)
                if option.role != "treeitem" or trees.is_closed(option):
                    await self._press(option, to_open=True)
                await popup.until(lambda: self._found(following), NO_FIRM_EFFECT_S)  # noqa: B023
        return outer[-1]

    def _number_field(self) -> Line | None:
        """A button such as "Custom" may bring up a field of its own name, and no list."""
        own = (each for each in self.popup.lines if each.role == "spinbutton" and each.kind == "text")
        return next((each for each in own if each.name == self.was.name and len(self.labels) == 1), None)

    def _search_field(self) -> Line | None:
        popup = self.popup
        own = [line for line in popup.own if "focused" in line.states]
        lines = [popup.control] if self._takes_keys else popup.lines + own
        return next((line for line in lines if line.kind == "text" and "readonly" not in line.states), None)

    async def _search(self, label: str) -> Goal | None:
        """Types the label where the options are searched, if there is such a field."""
        popup = self.popup
        if not (field := self._search_field()):
            return None
        typed = await text.edit(self.context, Aim(popup.now, field), label, replaces=True, is_search=True)
        self.has_typed = True
        if await field.script.text() not in (label, ""):
            # It has selected its text as it opened, and a key has replaced that.
            typed = await text.edit(self.context, Aim(popup.now, field), label, replaces=True)
        if not await popup.until(lambda: self._found(label), NO_FIRM_EFFECT_S):
            await popup.until(lambda: self._found(label) or not self._is_loading(), LATE_VALUE_S)
        popup.own_modal()
        return typed

    def _is_loading(self) -> bool:
        is_said = any(_LOADING.search(line.name) or "busy" in line.states for line in self.popup.lines)
        return is_said or self.context.baseline.is_requesting()

    def _makers(self, label: str) -> list[Line]:
        offered = [each for each in self._offered if each.role == "option"]
        return [each for each in offered if _MAKES.match(each.name) and label in each.name]

    async def _as_tag(self, label: str) -> bool:
        """Enter makes a tag of the text, unless it would take the option that is highlighted."""
        popup, field = self.popup, self._search_field()
        offered = [each for each in self._offered if each.role == "option"]
        makers = self._makers(label)
        if field and len(makers) == 1:
            await self._press(makers[0])
        elif field and field not in popup.lines and all(label in each.name for each in offered):
            await keys.commit(self.context, field)
        else:
            return False
        await popup.until(
            lambda: chosen.has(chosen.pieces_of(popup.control.value or "", [label]), label), NO_FIRM_EFFECT_S
        )
        return not await field.script.text()

    async def _as_free_text(self, label: str, typed: Goal) -> Goal | None:
        """A field that drops the text when it is left wants an option. One that keeps it may, too."""
        popup, shown = self.popup, self._offered
        if self.context.tab.is_halted():
            return typed
        like = [each for each in shown if normalise(label) in normalise(each.name)]
        if not await popup.control.script.leave():
            self.context.notes.append(options.unlisted(label, like))
            return replace(typed, commit="editing")
        # Some give the text up only as their list closes.
        await popup.close()
        held = popup.control.value or ""
        if (
            len(self.labels) == 1
            and not self.facts["chosen"]
            and (means_the_same(label, held) or held not in ("", self.was.value))
        ):
            await popup.come_back(may_open=bool(like))
            self.context.notes.append(options.unlisted(label, like))
            return replace(typed, commit="editing")
        if await popup.open(NO_FIRM_EFFECT_S) and (self._offered or not shown):
            return None
        if shown:
            raise options.absent(self.was, shown, label)
        # Enter may still commit it.
        return replace(
            await text.edit(self.context, Aim(popup.now, popup.control), label, replaces=True),
            commit="dropped",
        )

    async def _scroll_to(self, label: str) -> None:
        if not self._found(label) and await far_rows.show_option(self._offered, label):
            await self.popup.until(lambda: self._found(label), NO_FIRM_EFFECT_S)
        end = time.monotonic() + _LOADING_MORE_S
        while not self._found(label) and self._offered and time.monotonic() < end:
            # A list that is closing, or is being drawn anew, loses its last option meanwhile.
            with contextlib.suppress(Refusal):
                if not await self._offered[-1].script.load_more(NO_EFFECT_S) and not self._is_loading():
                    # Its options may fade in one by one.
                    await self.popup.look()
                    return
            await self.popup.until(lambda: not self._is_loading(), LATE_VALUE_S)

    async def _remove(self, label: str) -> None:
        popup = self.popup
        if cross := popup.control.part(await popup.control.script.remover(label)):
            with contextlib.suppress(ComputerError):
                await pointer.hover(self.context, Aim(popup.now, cross))
                return await popup.press(cross)
        popup.seek(label)
        await popup.open(NO_FIRM_EFFECT_S)
        await self._scroll_to(label)
        found = self._found(label)
        await self._read_ticks()
        if len(found) == 1 and (self._is_chosen(found[0]) or not found[0].toggles):
            await self._press(found[0])
        return None

    async def _read_ticks(self) -> None:
        option = next((each for each in self._offered if each.toggles), None) if self._toggles else None
        with contextlib.suppress(Refusal):
            self._ticked = await option.script.ticked_options(self._had_several_ticks) if option else []
        self._had_several_ticks |= len(self._ticked) > 1

    async def _correct_ticks(self) -> None:
        """Where the field does not tell what it holds, its whole list does."""
        popup, field = self.popup, self._search_field()
        if self.has_typed and field and await field.script.text() in self.labels:
            await text.edit(self.context, Aim(popup.now, field), "", replaces=True, is_search=True)
            await popup.until(lambda: not self._is_loading(), LATE_VALUE_S)
        await popup.open(NO_FIRM_EFFECT_S)
        await self._read_ticks()
        if not self._ticked:
            return
        for label in [*(each for each in self._ticked if not chosen.has(self.picked, each)), *self.picked]:
            if chosen.has(self._ticked, label) != chosen.has(self.picked, label):
                popup.seek(label)
                await popup.look()
                if len(found := self._found(label)) == 1 and "disabled" not in found[0].states:
                    await self._press(found[0])
                    await popup.open(NO_FIRM_EFFECT_S)
                    await self._read_ticks()
        self.left_ticked = self._ticked
