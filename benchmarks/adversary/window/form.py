"""A window's model and its behaviours, for any toolkit. `page/form.js` is its counterpart."""

import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..masks import masked
from ..spec import Widget
from ..widgets import entry
from .toolkit import DIALOG_TEXT, Toolkit

# Five by seven, so that observations at a steady pace do not keep meeting the same words.
_VERBS = ["Fetching", "Indexing", "Checking", "Compacting", "Sorting"]
_NOUNS = ["mail", "photos", "contacts", "notes", "maps", "fonts", "music"]


class Form:
    def __init__(
        self, spec: dict[str, Any], toolkit: Toolkit, tell: Callable[[dict[str, Any]], None]
    ) -> None:
        self.pending = 0
        self.ticks = 0
        self._toolkit = toolkit
        self._tell = tell
        self._is_open = True
        self._widgets: dict[str, Widget] = {widget["id"]: widget for widget in spec["widgets"]}
        self._values = {name: widget["value"] for name, widget in self._widgets.items()}
        self._shown = dict(self._values)
        self._lines = {name: widget["idle"] for name, widget in self._widgets.items()}
        self._lines["title"] = spec["title"]
        self._entries: dict[str, list[str]] = {}
        self._drafts: set[str] = set()
        self._busy: set[str] = set()
        self._turns = Counter[str]()
        self._events: list[tuple[str, str, float]] = []
        self._window = toolkit.window(spec["title"], self)
        for widget in self._widgets.values():
            self._add(widget)
        self._window.present()

    def state(self) -> dict[str, Any]:
        return {
            "values": self._values,
            "shown": self._shown,
            "texts": [line for line in self._lines.values() if line],
            "entries": [each for entries in self._entries.values() for each in entries],
            "events": self._events,
        }

    def close(self) -> None:
        self._is_open = False
        self._window.close()

    def leave(self) -> None:
        for name in list(self._drafts):
            self.left(name)

    def recycle(self) -> None:
        """The first entry goes, and each row stands for the next one."""
        for name, entries in self._entries.items():
            entries[:] = [*entries[1:], entry(self._widgets[name], len(entries))]
            self._fill(name)

    def edited(self, name: str, value: Any) -> None:
        widget, its = self._widgets[name], self._widgets[name]["behaviours"]
        self._log("edit", name)
        self._log("flicker", name)
        if "mask" in its:
            value = masked(its["mask"]["template"], value)
        if "dead" in its or "late" in its:
            self._show(name, self._values[name])
        else:
            self._show(name, value)
        if "commit" in its:
            self._drafts.add(name)
        else:
            self._take(name, value)
        if "resets" in its:
            self._reset(its["resets"]["other"])
        if widget["kind"] != "text" or value == widget.get("complete"):
            self._interrupt(name)
        self._redraw(name)

    def pressed(self, name: str) -> None:
        self._log("press", name)
        if "stranger" in self._widgets[name]["behaviours"]:
            self._tell({"summons": self._widgets[name]["done"]})
        else:
            self._take(name, True)
        self._interrupt(name)
        self._redraw(name)

    def entered(self, name: str) -> None:
        self._log("enter", name)
        self._end_draft(name, keeps=True)
        if "dead" not in self._widgets[name]["behaviours"]:
            self._say(name, self._widgets[name]["submitted"])

    def left(self, name: str) -> None:
        self._end_draft(name, keeps=self._widgets[name]["behaviours"].get("commit", {}).get("on") == "blur")

    def chose_row(self, name: str, index: int) -> None:
        self._log("press", f"{name}/{self._entries[name][index]}")
        self._say(name, f"Row {index + 1} was opened")

    def answered(self, button: str) -> None:
        self._log("press", f"dialog/{button}")
        self._log("effect", "dialog")
        self._lines["dialog"] = ""

    def flickered(self, name: str) -> None:
        self._log("flicker", name)

    def _add(self, widget: Widget) -> None:
        name, its = widget["id"], widget["behaviours"]
        self._window.draw(widget)
        self._window.show(name, widget["value"])
        self._window.say(name, widget["idle"])
        if widget["kind"] == "list":
            self._entries[name] = [entry(widget, index) for index in range(widget["count"])]
            for index in its.get("duplicates", {}).get("rows", []):
                self._entries[name][index] = its["duplicates"]["name"]
            self._fill(name)
        if "ticking" in its:
            self._tick(widget)

    def _take(self, name: str, value: Any) -> None:
        its = self._widgets[name]["behaviours"]
        if "dead" in its or its.get("dialog", {}).get("withholds"):
            return
        if "late" in its:
            self._after(its["late"]["ms"], lambda: self._save(name, value))
        else:
            self._save(name, value)

    def _save(self, name: str, value: Any) -> None:
        """A later save of the same control supersedes this one."""
        widget, its = self._widgets[name], self._widgets[name]["behaviours"]
        work = its.get("optimistic") or its.get("slow") or {}
        self._turns[name] += 1
        turn = self._turns[name]

        def finish() -> None:
            if turn != self._turns[name]:
                return
            if "crashing" in its:
                self._crash(name)
            self._set_busy(name, False)
            if work.get("fails"):
                self._show(name, self._values[name])
                self._say(name, widget["idle"] or "That could not be stored" * work["complains"])
            else:
                self._values[name] = value
                if widget["done"]:
                    self._say(name, widget["done"])

        self._show(name, value)
        self._set_busy(name, bool(work))
        if "optimistic" in its:
            self._say(name, widget["done"])
        if delay := its.get("debounced", {}).get("ms", 0) + work.get("ms", 0):
            self._after(delay, finish)
        else:
            finish()

    def _end_draft(self, name: str, keeps: bool) -> None:
        if name in self._drafts:
            self._drafts.remove(name)
            if keeps and not self._widgets[name]["behaviours"]["commit"]["refuses"]:
                self._take(name, self._shown[name])
            else:
                self._show(name, self._values[name])

    def _reset(self, name: str) -> None:
        self._turns[name] += 1
        self._drafts.discard(name)
        self._values[name] = self._widgets[name]["value"]
        self._set_busy(name, False)
        self._show(name, self._values[name])

    def _interrupt(self, name: str) -> None:
        its = self._widgets[name]["behaviours"]
        if "moves_focus" in its:
            self._window.focus(its["moves_focus"]["to"])
        if "dialog" in its and not self._lines.get("dialog"):
            self._lines["dialog"] = DIALOG_TEXT
            self._log("effect", "dialog")
            self._window.open_dialog()

    def _redraw(self, name: str) -> None:
        def draw() -> None:
            self._log("flicker", name)
            self._window.draw(self._widgets[name])
            self._window.show(name, self._shown[name])
            self._window.enable(name, name not in self._busy)
            if settings["keeps_focus"]:
                self._window.focus(name)

        # Not at once, since a control cannot be destroyed within its own signal.
        if settings := self._widgets[name]["behaviours"].get("redrawn"):
            self._after(0, draw)

    def _crash(self, name: str) -> None:
        self._log("effect", name)
        self._tell(self.state() | {"alive": False})
        os.kill(os.getpid(), signal.SIGKILL)

    def _tick(self, widget: Widget) -> None:
        if not self._is_open:
            return
        self.ticks += 1
        if widget["kind"] == "list":
            self._fill(widget["id"])
        elif widget["behaviours"]["ticking"]["style"] == "digits":
            self._window.say(widget["id"], f"{widget['label']} {self._clock()}")
        else:
            words = f"{_VERBS[self.ticks % len(_VERBS)]} {_NOUNS[self.ticks % len(_NOUNS)]}"
            self._window.say(widget["id"], words)
        self._toolkit.after(widget["behaviours"]["ticking"]["ms"], lambda: self._tick(widget))

    def _clock(self) -> str:
        return f"{self.ticks // 60:02}:{self.ticks % 60:02}"

    def _fill(self, name: str) -> None:
        self._window.fill(name, [(each, self._clock()) for each in self._entries[name]])

    def _show(self, name: str, value: Any) -> None:
        if self._widgets[name]["kind"] != "button":
            if self._shown[name] != value:
                self._log("effect", name)
            self._shown[name] = value
            self._window.show(name, value)

    def _say(self, name: str, text: str) -> None:
        if self._lines[name] != text:
            self._log("effect", name)
            self._lines[name] = text
            self._window.say(name, text)

    def _set_busy(self, name: str, busy: bool) -> None:
        if busy != (name in self._busy):
            self._log("effect", name)
            self._busy ^= {name}
            self._window.enable(name, not busy)

    def _after(self, ms: int, act: Callable[[], None]) -> None:
        def end() -> None:
            self.pending -= 1
            if self._is_open:
                act()

        self.pending += 1
        self._toolkit.after(ms, end)

    def _log(self, kind: str, name: str) -> None:
        self._events.append((kind, name, time.monotonic() * 1000))
