"""A form's window in GTK 3."""

from collections.abc import Callable
from typing import Any

import gi

from ..spec import Widget
from .toolkit import DIALOG_BUTTONS, DIALOG_TEXT, Listener

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


class Toolkit:
    def __init__(self, name: str) -> None:
        GLib.set_prgname(name)
        Gdk.set_program_class(name)

    def window(self, title: str, listener: Listener) -> "Window":
        return Window(title, listener)

    def after(self, ms: int, act: Callable[[], None]) -> None:
        GLib.timeout_add(ms, act)

    def when_idle(self, act: Callable[[], None]) -> None:
        Gdk.Display.get_default().sync()
        GLib.idle_add(act, priority=GLib.PRIORITY_LOW)

    def run(self, descriptor: int, on_readable: Callable[[], None]) -> None:
        def read(*_: object) -> bool:
            on_readable()
            return True

        GLib.io_add_watch(descriptor, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, read)
        Gtk.main()


class Window:
    def __init__(self, title: str, listener: Listener) -> None:
        self._listener = listener
        self._grid = Gtk.Grid(row_spacing=6, column_spacing=12, margin=12)
        self._grid.attach(Gtk.Label(label=title), 0, 0, 3, 1)
        self._window = Gtk.Window(title=title, child=self._grid)
        self._widgets: dict[str, Widget] = {}
        self._controls: dict[str, Any] = {}
        self._lines: dict[str, Any] = {}
        self._dialog: Any = None
        self._is_showing = False
        self._typed_in: set[str] = set()

    def draw(self, widget: Widget) -> None:
        name = widget["id"]
        self._widgets[name] = widget
        row = list(self._widgets).index(name) + 1
        if name not in self._lines:
            # Of a fixed width, so that a new text moves no control.
            self._lines[name] = Gtk.Label(width_chars=32, xalign=0)
            self._grid.attach(self._lines[name], 2, row, 1, 1)
        if widget["kind"] == "clock":
            return
        control = self._controls[name] = getattr(self, f"_{widget['kind']}")(name, widget)
        for column in (0, 1):
            if old := self._grid.get_child_at(column, row):
                old.destroy()
        if widget["kind"] in ("text", "select", "slider") or widget["markup"] == "switch":
            self._grid.attach(Gtk.Label(label=widget["label"], mnemonic_widget=control), 0, row, 1, 1)
        self._grid.attach(control, 1, row, 1, 1)
        self._grid.show_all()

    def present(self) -> None:
        self._window.show_all()

    def show(self, name: str, value: Any) -> None:
        widget, control = self._widgets[name], self._controls.get(name)
        if control is None:
            return
        self._is_showing = True
        if widget["kind"] == "text" and control.get_text() != value:
            control.set_text(value)
            control.set_position(-1)
        elif widget["kind"] == "checkbox":
            control.set_active(value)
        elif widget["kind"] == "radio":
            control.get_child().get_children()[widget["options"].index(value)].set_active(True)
        elif widget["kind"] == "select":
            control.set_active(widget["options"].index(value))
        elif widget["kind"] == "slider":
            control.set_value(value)
        self._is_showing = False

    def say(self, name: str, text: str) -> None:
        self._lines[name].set_text(text)

    def fill(self, name: str, rows: list[tuple[str, str]]) -> None:
        store = self._controls[name].get_child().get_model()
        for index, row in enumerate(rows):
            if index < len(store):
                store[index] = row
            else:
                store.append(row)

    def enable(self, name: str, enabled: bool) -> None:
        self._controls[name].set_sensitive(enabled)

    def focus(self, name: str) -> None:
        control = self._controls[name]
        control.grab_focus_without_selecting() if isinstance(control, Gtk.Entry) else control.grab_focus()

    def open_dialog(self) -> None:
        def respond(dialog: Any, response: int) -> None:
            self._listener.answered(DIALOG_BUTTONS[response] if response >= 0 else "Close")
            dialog.destroy()

        self._dialog = Gtk.MessageDialog(
            transient_for=self._window, modal=True, text=DIALOG_TEXT, title="Question"
        )
        for response, label in enumerate(DIALOG_BUTTONS):
            self._dialog.add_button(label, response)
        self._dialog.set_default_response(0)
        self._dialog.connect("response", respond)
        self._dialog.show()

    def close(self) -> None:
        if self._dialog:
            self._dialog.destroy()
        self._window.destroy()

    def _report(self, name: str, read: Callable[[], Any]) -> None:
        """After the signal, within which a control cannot be set, and before the next input."""

        def report() -> None:
            self._typed_in.remove(name)
            self._listener.edited(name, read())

        if not self._is_showing and name not in self._typed_in:
            self._typed_in.add(name)
            GLib.idle_add(report, priority=GLib.PRIORITY_HIGH)

    def _text(self, name: str, _: Widget) -> Any:
        def leave(*_: object) -> None:
            if self._controls[name] is field:
                self._listener.left(name)

        field = Gtk.Entry()
        field.connect("changed", lambda _: self._report(name, field.get_text))
        field.connect("activate", lambda _: self._listener.entered(name))
        field.connect("focus-out-event", leave)
        return field

    def _checkbox(self, name: str, widget: Widget) -> Any:
        is_switch = widget["markup"] == "switch"
        box = Gtk.Switch(halign=Gtk.Align.START) if is_switch else Gtk.CheckButton(label=widget["label"])
        box.connect("notify::active", lambda *_: self._report(name, box.get_active))
        return box

    def _radio(self, name: str, widget: Widget) -> Any:
        def chosen() -> Any:
            return next(each.get_label() for each in box.get_children() if each.get_active())

        box, button = Gtk.Box(), None
        for option in widget["options"]:
            button = Gtk.RadioButton.new_with_label_from_widget(button, option)
            button.connect("toggled", lambda _: self._report(name, chosen))
            box.add(button)
        return Gtk.Frame(label=widget["label"], child=box)

    def _select(self, name: str, widget: Widget) -> Any:
        combo = Gtk.ComboBoxText()
        for option in widget["options"]:
            combo.append_text(option)
        combo.connect("changed", lambda _: self._report(name, combo.get_active_text))
        combo.connect("notify::popup-shown", lambda *_: self._listener.flickered(name))
        return combo

    def _slider(self, name: str, _: Widget) -> Any:
        scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
        scale.set_size_request(200, -1)
        scale.connect("value-changed", lambda _: self._report(name, scale.get_value))
        return scale

    def _button(self, name: str, widget: Widget) -> Any:
        button = Gtk.Button(label=widget["label"])
        button.connect("clicked", lambda _: self._listener.pressed(name))
        return button

    def _list(self, name: str, widget: Widget) -> Any:
        table = Gtk.TreeView(model=Gtk.ListStore(str, str), activate_on_single_click=True)
        for index, title in enumerate([widget["noun"], "Time"]):
            column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index)
            column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
            column.set_fixed_width(130)
            table.append_column(column)
        table.set_fixed_height_mode(True)
        table.connect("row-activated", lambda _, path, __: self._listener.chose_row(name, path[0]))
        table.get_selection().connect("changed", lambda _: self._listener.flickered(name))
        return Gtk.ScrolledWindow(child=table, width_request=280, height_request=240)
