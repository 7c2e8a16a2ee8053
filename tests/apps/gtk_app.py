"""The test application in GTK. Usage: gtk_app.py 3|4 PORT [FILE]"""

import sys

import gi
from recorder import CITIES, COUNTRIES, ITEMS, MENUS, PEOPLE, PRODUCE, TITLE, Recorder, opened_text

GTK4 = sys.argv[1] == "4"
gi.require_versions({"Gtk": f"{sys.argv[1]}.0", "Gdk": f"{sys.argv[1]}.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

BUTTONS = {1: "left", 2: "middle", 3: "right"}
MODIFIERS = {Gdk.ModifierType.CONTROL_MASK: "ctrl+", Gdk.ModifierType.SHIFT_MASK: "shift+"}


def held(state):
    return "".join(name for flag, name in MODIFIERS.items() if state & flag)


def boxed(orientation, widgets):
    box = Gtk.Box(orientation=orientation, spacing=4)
    for widget in widgets:
        (box.append if GTK4 else box.add)(widget)
    return box


def row(*widgets):
    return boxed(Gtk.Orientation.HORIZONTAL, widgets)


def stack(*widgets):
    return boxed(Gtk.Orientation.VERTICAL, widgets)


def scrolled(widget):
    return Gtk.ScrolledWindow(child=widget, hexpand=True, vexpand=True)


def named(name, widget):
    if GTK4:
        widget.update_property([Gtk.AccessibleProperty.LABEL], [name])
    else:
        widget.get_accessible().set_name(name)
    return widget


def show(widget):
    widget.show() if GTK4 else widget.show_all()


def combo(labels, active=-1, has_entry=False):
    box = Gtk.ComboBoxText(has_entry=has_entry)
    for label in labels:
        box.append_text(label)
    box.set_active(active)
    return box


class TreeViews:
    """The tree and the table in GTK 3."""

    def __init__(self):
        produce, self.people = Gtk.TreeStore(str), Gtk.ListStore(str, str)
        for kind, names in PRODUCE.items():
            parent = produce.append(None, [kind])
            for name in names:
                produce.append(parent, [name])
        for person in PEOPLE:
            self.people.append(person)
        tree = named("Produce", Gtk.TreeView(model=produce, headers_visible=False))
        table = named("People", Gtk.TreeView(model=self.people))
        for view, titles in [(tree, [""]), (table, ["Who", "Where"])]:
            for column, title in enumerate(titles):
                view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))
        self.views = [tree, table]

    def rename(self, number, name):
        self.people[number][0] = name

    def values(self):
        picks = [view.get_selection().get_selected() for view in self.views]
        produce, person = (model[position][0] if position else None for model, position in picks)
        return {"Produce": produce, "People": person, "expanded": self.views[0].row_expanded(Gtk.TreePath(0))}


class ListViews:
    """The tree and the table in GTK 4, whose TreeView exposes no rows."""

    def __init__(self):
        def children(kind):
            names = PRODUCE.get(kind.get_string())
            return Gtk.StringList.new(names) if names else None

        def branch(entry):
            return Gtk.TreeExpander(list_row=entry, child=Gtk.Label(label=entry.get_item().get_string()))

        self.produce = Gtk.TreeListModel.new(Gtk.StringList.new([*PRODUCE]), False, False, children)
        self.people = Gtk.StringList.new(["|".join(person) for person in PEOPLE])
        tree = Gtk.ListView(model=self.selection(self.produce), factory=self.factory(branch))
        table = Gtk.ColumnView(model=self.selection(self.people))
        for column, title in enumerate(["Who", "Where"]):
            cells = self.factory(
                lambda person, at=column: Gtk.Label(label=person.get_string().split("|")[at])
            )
            table.append_column(Gtk.ColumnViewColumn(title=title, factory=cells))
        self.views = [named("Produce", tree), named("People", table)]

    def selection(self, model):
        selection = Gtk.SingleSelection(autoselect=False)
        selection.set_model(model)
        return selection

    def factory(self, widget):
        factory = Gtk.SignalListItemFactory()
        factory.connect("bind", lambda _, slot: slot.set_child(widget(slot.get_item())))
        return factory

    def rename(self, number, name):
        self.people.splice(number, 1, [f"{name}|{PEOPLE[number][1]}"])

    def values(self):
        produce, person = (view.get_model().get_selected_item() for view in self.views)
        return {
            "Produce": produce and produce.get_item().get_string(),
            "People": person and person.get_string().split("|")[0],
            "expanded": self.produce.get_row(0).get_expanded(),
        }


class App(Recorder):
    def __init__(self, application, port):
        super().__init__(port)
        self.application = application
        self.build()
        GLib.io_add_watch(self.socket, GLib.PRIORITY_LOW, GLib.IO_IN | GLib.IO_HUP, self.answer)

    def build(self):
        application = self.application
        self.controllers, self.buttons = [], {}
        self.status, self.clock = Gtk.Label(label="Ready"), Gtk.Label(label="Clock 0")
        application.set_menubar(self.menu(MENUS))
        self.lists = ListViews() if GTK4 else TreeViews()
        self.tabs = Gtk.Notebook()
        for name, page in [
            ("Form", self.form()),
            ("Tree", row(*map(scrolled, self.lists.views))),
            ("Items", self.items()),
            ("Pads", stack(self.pad("Left pad"), self.pad("Right pad"))),
        ]:
            self.tabs.append_page(page, Gtk.Label(label=name))
        self.overlay = Gtk.Overlay(child=stack(self.tabs, row(self.status, self.clock)))
        self.window = Gtk.ApplicationWindow(
            application=application,
            title=TITLE,
            show_menubar=True,
            child=self.overlay,
        )
        self.window.set_default_size(760, 700)
        show(self.window)
        if self.generation:
            application.release()

    def close_windows(self):
        self.application.hold()
        for window in Gtk.Window.list_toplevels():
            if isinstance(window, Gtk.Dialog):
                window.response(Gtk.ResponseType.DELETE_EVENT)
        self.window.destroy()

    def menu(self, entries):
        menu = Gio.Menu()
        for name, inner in entries.items():
            if inner:
                menu.append_submenu(f"_{name}", self.menu(inner))
            else:
                action = Gio.SimpleAction(name=name.replace(" ", "-"))
                if inner is False:
                    action = Gio.SimpleAction.new_stateful(name, None, GLib.Variant("b", False))
                action.connect(
                    "notify::state" if inner is False else "activate", lambda *_, name=name: self.record(name)
                )
                self.application.add_action(action)
                menu.append(name, f"app.{action.get_name()}")
        return menu

    def listen(self, widget, kind, **handlers):
        controller = kind() if GTK4 else kind(widget=widget)
        for signal, handler in handlers.items():
            controller.connect(signal, handler)
        if GTK4:
            widget.add_controller(controller)
        self.controllers.append(controller)
        return controller

    def on_click(self, widget, button, **handlers):
        kind = Gtk.GestureClick if GTK4 else Gtk.GestureMultiPress
        self.listen(widget, kind, **handlers).set_button(button)

    def pad(self, name):
        """Records raw pointer and key events."""
        label = Gtk.Label(label=name, width_request=200, height_request=100)
        pad = stack(label) if GTK4 else Gtk.EventBox(child=label)
        pad.set_halign(Gtk.Align.START)
        pad.set_property("focusable" if GTK4 else "can-focus", True)

        def modifiers(gesture):
            return held(gesture.get_current_event_state() if GTK4 else Gtk.get_current_event_state()[1])

        def pressed(gesture, count, *_):
            pad.grab_focus()
            self.record(f"{name} press {modifiers(gesture)}{BUTTONS[gesture.get_current_button()]}")
            if count == 2:
                self.record(f"{name} double")

        def released(gesture, _, down):
            inside = gesture.get_start_point()[2] + down < label.get_allocated_height()
            self.record(f"{name} release {modifiers(gesture)}{'inside' if inside else 'outside'}")

        def key(_, keyval, __, state):
            if len(letter := Gdk.keyval_name(keyval).lower()) == 1:
                self.record(f"{name} key {held(state)}{letter}")

        self.on_click(pad, 0, pressed=pressed)
        self.listen(pad, Gtk.GestureDrag, drag_end=released).set_button(0)
        self.listen(pad, Gtk.EventControllerKey, key_pressed=key)
        if GTK4:
            self.listen(pad, Gtk.EventControllerMotion, enter=lambda *_: self.record(f"{name} hover"))
        else:
            pad.connect("enter-notify-event", lambda *_: self.record(f"{name} hover"))
        return pad

    def button(self, name):
        self.buttons[name] = Gtk.Button(label=name)
        self.buttons[name].connect("clicked", lambda _: self.press(name))
        return self.buttons[name]

    def form(self):
        self.fields = {
            "Name": Gtk.Entry(hexpand=True),
            "Password": Gtk.PasswordEntry() if GTK4 else Gtk.Entry(visibility=False),
            "Code": Gtk.Entry(max_length=4),
            "Shout": Gtk.Entry(),
            "Serial": Gtk.Entry(text="SN-1", editable=False),
            "Coupon": Gtk.Entry(text="none", sensitive=False),
        }
        self.fields["Shout"].connect("changed", lambda entry: GLib.idle_add(shout, entry))
        self.fields["Name"].connect("activate", lambda _: self.record("Name entered"))
        self.notes = Gtk.TextView(buffer=Gtk.TextBuffer(text=opened_text(sys.argv[3:])))
        self.country = Gtk.DropDown.new_from_strings(COUNTRIES) if GTK4 else combo(COUNTRIES, active=0)
        self.city = combo(CITIES, has_entry=True)
        self.volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
        self.volume.set_value(20)
        self.quantity = Gtk.SpinButton.new_with_range(0, 99, 1)
        self.quantity.set_value(1)
        others = {
            "Notes": self.notes,
            "Country": self.country,
            "City": self.city,
            "Volume": self.volume,
            "Quantity": self.quantity,
        }
        grid = Gtk.Grid(row_spacing=4, column_spacing=4)
        for number, (name, widget) in enumerate((self.fields | others).items()):
            grid.attach(Gtk.Label(label=f"{name}:", mnemonic_widget=widget), 0, number, 1, 1)
            grid.attach(scrolled(widget) if widget is self.notes else widget, 1, number, 1, 1)
        self.subscribe = Gtk.CheckButton(label="Subscribe")
        radio = Gtk.CheckButton if GTK4 else Gtk.RadioButton
        small = radio(label="Small", active=True)
        self.large = radio(label="Large", group=small)
        page = stack(
            grid,
            row(self.subscribe, small, self.large),
            row(*map(self.button, ["Submit", "Idle", "Locked", "Preview"])),
            row(*map(self.button, ["Later", "Ask", "Choose file", "Resend"])),
        )
        self.buttons["Locked"].set_sensitive(False)
        self.add_context_menu(self.buttons["Idle"], self.menu({"Pin": None}))
        return page

    def add_context_menu(self, widget, model):
        if GTK4:
            menu = Gtk.PopoverMenu.new_from_model(model)
            menu.set_parent(widget)
        else:
            menu = Gtk.Menu.new_from_model(model)
            menu.attach_to_widget(widget)
        self.on_click(widget, 3, pressed=lambda *_: menu.popup() if GTK4 else menu.popup_at_pointer(None))

    def items(self):
        self.pane = scrolled(stack(*map(self.button, ITEMS)))
        return self.pane

    def run_dialog(self, dialog, answered):
        def respond(_, response):
            answered(response)
            dialog.destroy()

        dialog.connect("response", respond)
        self.dialog = dialog
        dialog.show() if GTK4 else dialog.run()

    def ask(self):
        answers = ["Save", "Don't Save"]
        dialog = Gtk.Dialog(title="Question", transient_for=self.window, modal=True)
        area = dialog.get_content_area()
        (area.append if GTK4 else area.add)(Gtk.Label(label="Keep the changes?", visible=True))
        dialog.add_buttons(answers[0], 0, answers[1], 1)
        self.run_dialog(dialog, lambda answer: answer >= 0 and self.record(answers[answer]))

    def choose_file(self):
        dialog = Gtk.FileChooserDialog(
            title="Pick a file", transient_for=self.window, modal=True, action=Gtk.FileChooserAction.SAVE
        )
        dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "Save", Gtk.ResponseType.ACCEPT)
        dialog.set_default_response(Gtk.ResponseType.ACCEPT)
        self.run_dialog(
            dialog,
            lambda answer: self.record(
                f"chose {dialog.get_file().get_path() if answer == Gtk.ResponseType.ACCEPT else ''}"
            ),
        )

    def values(self):
        notes = self.notes.get_buffer()
        selection = notes.get_selection_bounds()
        return {name: field.get_text() for name, field in self.fields.items()} | {
            "Notes": notes.props.text,
            "selection": notes.get_text(*selection, True) if selection else "",
            "Country": COUNTRIES[self.country.get_selected() if GTK4 else self.country.get_active()],
            "City": self.city.get_active_text(),
            "Volume": self.volume.get_value(),
            "Quantity": self.quantity.get_value(),
            "Subscribe": self.subscribe.get_active(),
            "Large": self.large.get_active(),
            "tab": self.tabs.get_tab_label_text(self.tabs.get_nth_page(self.tabs.get_current_page())),
            **self.lists.values(),
            "scrolled": self.pane.get_vadjustment().get_value(),
            "status": self.status.get_label(),
            "size": [self.window.get_allocated_width(), self.window.get_allocated_height()],
        }

    def fill(self, name, text):
        self.fields[name].set_text(text)

    def set_status(self, text):
        self.status.set_label(text)

    def set_clock(self, text):
        self.clock.set_label(text)

    def relabel(self, name, label):
        self.buttons[name].set_label(label)

    def resize(self, name, width):
        self.buttons[name].set_size_request(width, -1)

    def rename_person(self, number, name):
        self.lists.rename(number, name)

    def redraw(self, name):
        old = self.buttons[name]
        box, new = old.get_parent(), self.button(name)
        if GTK4:
            box.insert_child_after(new, old)
        else:
            box.add(new)
            box.reorder_child(new, box.get_children().index(old))
        box.remove(old)
        show(new)

    def cover(self, name):
        button, banner = self.buttons[name], self.button("Banner")
        x, y = button.translate_coordinates(self.overlay, 0, 0)[-2:]
        banner.props.halign = banner.props.valign = Gtk.Align.START
        banner.props.margin_start, banner.props.margin_top = max(0, x - 2), y - 2
        banner.set_size_request(button.get_allocated_width() + 4, button.get_allocated_height() + 4)
        self.overlay.add_overlay(banner)
        show(banner)

    def uncover(self):
        (self.overlay.remove_overlay if GTK4 else self.overlay.remove)(self.buttons.pop("Banner"))

    def nest(self, levels):
        inner = self.button("Deepest")
        for _ in range(levels):
            inner = stack(inner)
        box = self.status.get_parent()
        (box.append if GTK4 else box.add)(inner)
        show(inner)

    def take_focus(self):
        self.window.present()

    def keep_busy(self, turn=0):
        """Never lets the window come to rest, so that each step of an action takes long."""
        self.buttons["Locked"].set_sensitive(turn % 2)
        self.after(5, lambda: self.keep_busy(turn + 1))

    def start_timer(self, delay_ms, callback):
        GLib.timeout_add(delay_ms, callback)

    def quit(self):
        self.application.quit()


def shout(entry):
    if entry.get_text() != entry.get_text().upper():
        entry.set_text(entry.get_text().upper())


if __name__ == "__main__":
    GLib.set_prgname(f"gtk{sys.argv[1]}-form")
    application = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
    application.connect("activate", App, sys.argv[2])
    application.run()
