"""A GTK 3 window whose controls do not do what they seem to. Usage: unreliable_app.py PORT"""

import os
import signal
import sys

import gi
from recorder import Recorder

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0", "Atk": "1.0"})
from gi.repository import Atk, Gdk, GLib, Gtk  # noqa: E402


def named(name, widget):
    widget.get_accessible().set_name(name)
    return widget


class App(Recorder):
    def __init__(self, port):
        super().__init__(port)
        self.date = "2030-03-12"
        self.window = Gtk.Window(title=os.environ.get("TITLE", "Unreliable"))
        self.status = Gtk.Label(label="Unsaved")
        self.delete = self.button("Delete account", lambda: None)
        self.size = named("Size", Gtk.ComboBoxText())
        for label in ("Small", "Large"):
            self.size.append_text(label)
        self.size.set_active(0)
        date = self.entry("Date", lambda _: None, self.date)
        date.connect("activate", lambda _: setattr(self, "date", date.get_text()))
        date.connect("focus-out-event", lambda *_: date.set_text(self.date))
        self.alerts, self.late = Gtk.CheckButton(label="Alerts"), Gtk.CheckButton(label="Late")
        self.alerts.connect("toggled", self.save_alerts)
        self.late.connect(
            "button-press-event", lambda *_: self.after(1200, lambda: self.late.set_active(True)) or True
        )
        repeat = self.button("Repeat", lambda: None)
        repeat.get_accessible().set_role(Atk.Role.COMBO_BOX)
        box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
        for widget in [
            self.status,
            self.button("Send", lambda: None),
            self.entry("PIN", lambda text: len(text) == 4 and self.delete.grab_focus()),
            self.entry("Name", lambda text: text == "plan" and self.ask()),
            date,
            self.size,
            repeat,
            self.alerts,
            self.late,
            self.delete,
            self.button("Save", lambda: os.kill(os.getpid(), signal.SIGKILL)),
            self.button("Quit", self.quit),
        ]:
            if widget is date or "ALONE" not in os.environ:
                box.add(widget)
        self.window.set_keep_above(os.environ.get("ALONE") == "launcher")
        self.window.add(box)
        self.window.show_all()
        GLib.io_add_watch(self.socket, GLib.PRIORITY_LOW, GLib.IO_IN | GLib.IO_HUP, self.answer)

    def button(self, name, then):
        button = Gtk.Button(label=name)
        button.connect("clicked", lambda _: (self.record(name), then()))
        return button

    def entry(self, name, on_edit, text=""):
        entry = named(name, Gtk.Entry(text=text))
        entry.connect("changed", lambda _: on_edit(entry.get_text()))
        entry.connect("activate", lambda _: self.record(f"{name} entered"))
        return entry

    def ask(self):
        dialog = Gtk.Dialog(title="That name exists", transient_for=self.window, modal=True)
        dialog.add_button("Overwrite", 1).grab_focus()
        dialog.connect("response", lambda *_: self.record("Overwrite"))
        dialog.show()

    def save_alerts(self, box):
        def fail():
            box.set_active(False)
            box.set_sensitive(True)

        if box.get_active():
            box.set_sensitive(False)
            self.after(400, fail)

    def announce_once_there(self, path):
        """Opens a window of its own as soon as another application has written to its journal."""
        if not os.path.exists(path):  # noqa: PTH110
            return self.after(10, lambda: self.announce_once_there(path))
        notice = Gtk.Window(title="Chat notice", child=Gtk.Label(label="Sent"), focus_on_map=False)
        return notice.show_all()

    def values(self):
        return {
            "Date": self.date,
            "Size": self.size.get_active_text(),
            "Alerts": self.alerts.get_active(),
            "Late": self.late.get_active(),
        }

    def start_timer(self, delay_ms, callback):
        GLib.timeout_add(delay_ms, callback)

    def quit(self):
        Gtk.main_quit()


if __name__ == "__main__":
    GLib.set_prgname(name := os.environ.get("TITLE", "Unreliable"))
    Gdk.set_program_class(name)
    App(sys.argv[1])
    Gtk.main()
