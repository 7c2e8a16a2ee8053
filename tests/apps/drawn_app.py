"""A window that offers no tree. `site/drawn.html` draws the same on a canvas."""

import os
import sys

os.environ["NO_AT_BRIDGE"] = "1"

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402
from recorder import Recorder  # noqa: E402

BUTTONS = {"Start": (20, 20), "Idle": (150, 20), "Delete all": (280, 20), "Copy": (20, 80), "Twin": (280, 80)}
STYLE = b"""
window, button { background: white; color: black; transition: none; outline: none }
button:hover { background: #bbf }
#target { background: #f00 }
"""


class App(Recorder):
    def __init__(self, port):
        super().__init__(port)
        styles = Gtk.CssProvider()
        styles.load_from_data(STYLE)
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), styles, 800)
        self.board, self.buttons = Gtk.Fixed(), {}
        for name, place in BUTTONS.items():
            self.buttons[name] = self.put(
                Gtk.Button(label=name.replace("Twin", "Copy"), can_focus=False), place
            )
            self.buttons[name].connect("clicked", lambda _, name=name: self.press(name))
        self.field = self.put(Gtk.Entry(placeholder_text="Search"), (20, 140))
        self.status = self.put(Gtk.Label(label="Ready"), (20, 200))
        self.clock = self.put(Gtk.Label(), (20, 240))
        target = self.put(Gtk.EventBox(name="target", width_request=10, height_request=10), (333, 217))
        target.connect("button-press-event", lambda _, event: self.press_target(event))
        self.menu = Gtk.Menu()
        self.menu.append(Gtk.MenuItem(label="Paste a long way beyond the edge", visible=True))
        self.menu.get_children()[0].connect("activate", lambda _: self.record("Paste"))
        self.window = Gtk.Window(title="Board", default_width=420, default_height=280, child=self.board)
        self.window.show_all()
        GLib.io_add_watch(self.socket.fileno(), GLib.IO_IN | GLib.IO_HUP, self.answer)

    def put(self, widget, place):
        self.board.put(widget, *place)
        return widget

    def press(self, name):
        self.record(name)
        if name == "Start":
            self.presses += 1
            self.set_status(f"Started {self.presses}")

    def press_target(self, event):
        if event.button == 3:
            self.menu.popup_at_pointer(event)
        elif event.type == Gdk.EventType.BUTTON_PRESS:
            self.record("target")

    def values(self):
        return {"field": self.field.get_text()}

    def relabel(self, name, label):
        self.buttons[name].set_label(label)

    def set_status(self, text):
        self.status.set_text(text)

    def run_clock(self, interval_ms):
        self.ticks += 1
        self.clock.set_text(f"Clock {self.ticks % 10}")
        GLib.timeout_add(interval_ms, self.run_clock, interval_ms)

    def quit(self):
        Gtk.main_quit()


if __name__ == "__main__":
    GLib.set_prgname("board")
    App(sys.argv[1])
    Gtk.main()
