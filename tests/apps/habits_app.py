"""Habits of real applications, one for each name. It notes what happens in the file `events` of its home."""

import sys
from pathlib import Path


def note(event):
    with (Path.home() / "events").open("a") as file:
        print(event, file=file)


def gtk():
    import gi

    gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
    from gi.repository import Gdk, GLib, Gtk

    return Gdk, GLib, Gtk


def manager():
    """A menu that is filled as it opens, rows that are dragged by their first cell, and a drawn pane."""
    Gdk, _, Gtk = gtk()
    menu, item = Gtk.Menu(), Gtk.MenuItem(label="File")
    command = Gtk.MenuItem(label="Create Folder", visible=True)
    command.connect("activate", lambda _: note("created"))
    menu.connect("show", lambda _: menu.get_children() or menu.append(command))
    item.set_submenu(menu)
    (bar := Gtk.MenuBar()).append(item)

    store = Gtk.ListStore(str, str)
    for name in ("a.txt", "b.txt"):
        store.append([name, "plain text " * 6])
    table = Gtk.TreeView(model=store)
    for number, title in enumerate(["Name", "Type"]):
        table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=number))
    table.connect("button-press-event", lambda _, at: note(table.get_path_at_pos(at.x, at.y)[1].get_title()))

    canvas = Gtk.EventBox(can_focus=True, height_request=200)
    canvas.connect("key-press-event", lambda *_: canvas.modify_bg(0, Gdk.Color(65535, 0, 0)) or True)
    canvas.get_accessible().set_name("Icon view")
    (status := Gtk.Statusbar()).push(0, "3 files")

    finder = Gtk.Window(title="Replace", child=(buttons := Gtk.Box()))
    buttons.add(replace := Gtk.Button(label="Replace All"))
    buttons.add(block := Gtk.Button(label="Block"))
    block.connect("clicked", lambda _: finder.set_modal(True))
    replace.connect("clicked", lambda _: status.push(0, "Replaced"))
    (find := Gtk.Button(label="Find")).connect("clicked", lambda _: finder.show_all())

    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for part in (bar, find, table, canvas, status):
        box.add(part)
    finder.set_transient_for(window := Gtk.Window(title="Manager", child=box))
    window.show_all()
    Gtk.main()


def traps():
    """Controls that look as if they had done what was asked."""
    _, _, Gtk = gtk()
    grades = Gtk.ComboBoxText()
    for grade in ("A*", "a", "A"):
        grades.append_text(grade)
    grades.connect("changed", lambda _: note(grades.get_active_text()))

    mixed = Gtk.CheckButton(label="All", inconsistent=True)
    mixed.connect("toggled", lambda _: mixed.set_active(False))

    draft, aloof = Gtk.Entry(text="keep"), Gtk.Entry(can_focus=False)
    aloof.get_accessible().set_name("Aloof")
    aloof.connect("button-press-event", lambda *_: True)

    (erase := Gtk.Button(label="Erase")).connect("clicked", lambda _: note("erased"))
    (rows := Gtk.ListBox()).add(row := Gtk.ListBoxRow(child=erase))
    row.get_accessible().set_name("Entry")

    # It is on, which its menu says only once that has opened.
    menu, view, wrap = Gtk.Menu(), Gtk.MenuItem(label="View"), Gtk.CheckMenuItem(label="Wrap")
    toggled = wrap.connect("toggled", lambda _: note(f"wrap {wrap.get_active()}"))

    def update(_):
        menu.disconnect_by_func(update)
        with wrap.handler_block(toggled):
            wrap.set_active(True)

    menu.append(wrap)
    view.set_submenu(menu)
    (bar := Gtk.MenuBar()).append(view)

    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for part in (bar, draft, aloof, grades, mixed, rows):
        box.add(part)
    Gtk.Window(title="Traps", child=box).show_all()
    menu.connect("show", update)
    draft.grab_focus()
    Gtk.main()


def explorer():
    """A tree that is longer than its pane, and what lies beside it."""
    _, _, Gtk = gtk()
    store = Gtk.TreeStore(str)
    for folder in ("src", "tests"):
        parent = store.append(None, [folder])
        for name in [*(f"{folder}{number}.rs" for number in range(20)), "mod.rs"]:
            store.append(parent, [name])
    tree = Gtk.TreeView(model=store, enable_search=False)
    tree.append_column(Gtk.TreeViewColumn("File", Gtk.CellRendererText(), text=0))
    tree.expand_all()

    def on_key(_, key):
        path = tree.get_cursor()[0]
        note(f"{store[path][0]} at {path}")
        if key.string == "x":
            del store[path]

    tree.connect("key-press-event", on_key)
    search, count = Gtk.Entry(text="tea"), Gtk.SpinButton.new_with_range(0, 9, 1)
    search.connect("activate", lambda _: note(f"searched {search.get_text()}"))
    details = Gtk.Expander(label="Details", expanded=True, child=Gtk.Label(label="The disk is full"))

    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for part in (Gtk.ScrolledWindow(child=tree, height_request=200), search, count, details):
        box.add(part)
    Gtk.Window(title="Explorer", child=box, default_width=300).show_all()
    Gtk.main()


def ledger():
    """A table with more columns than are read."""
    _, _, Gtk = gtk()
    (store := Gtk.ListStore(*[str] * 70)).append([f"Week {number}" for number in range(70)])
    table = Gtk.TreeView(model=store)
    for number in range(70):
        table.append_column(Gtk.TreeViewColumn("", Gtk.CellRendererText(), text=number))
    Gtk.Window(title="Ledger", child=Gtk.ScrolledWindow(child=table), default_width=400).show_all()
    Gtk.main()


def importer():
    """It names the file in a question, before it has opened that."""
    _, _, Gtk = gtk()
    Gtk.Dialog(title=f"Import {Path(sys.argv[2]).name}").show_all()
    Gtk.main()


def splash():
    """Its first window is an ordinary one, and gives way to the real one."""
    _, GLib, Gtk = gtk()

    def go_on():
        first.destroy()
        Gtk.Window(title="Editor", child=Gtk.Button(label="Ready")).show_all()

    first = Gtk.Window(title="Loading")
    first.connect("map-event", lambda *_: GLib.timeout_add(150, go_on) and False)
    first.show_all()
    Gtk.main()


def single():
    """It takes a file into the window that it has, and calls that by another name."""
    Gdk, _, Gtk = gtk()
    Gdk.set_program_class("Habits")
    from gi.repository import Gio

    def show(application, files=(), *_):
        window = application.get_active_window() or Gtk.ApplicationWindow(application=application)
        window.set_title(" ".join(["Painter", *(Path(file.get_path()).stem for file in files)]))
        window.show_all()

    application = Gtk.Application(application_id="test.habits", flags=Gio.ApplicationFlags.HANDLES_OPEN)
    application.connect("activate", show)
    application.connect("open", show)
    application.run(["habits", *sys.argv[2:]])


def chores():
    import gi

    gi.require_version("Gtk", "4.0")
    from gi.repository import GLib, Gtk

    rows = Gtk.ListBox()
    for number in range(60):
        rows.append(Gtk.Label(label=f"Chore {number}"))
    Gtk.Window(title="Chores", child=Gtk.ScrolledWindow(child=rows), default_height=200).present()
    GLib.MainLoop().run()


def tk():
    import tkinter

    window = tkinter.Tk()
    window.bind("<Key>", lambda key: note(key.keysym))
    window.mainloop()


def qt5():
    from PyQt5 import QtWidgets

    application, window = QtWidgets.QApplication(["vault"]), QtWidgets.QMainWindow()
    window.menuBar().addMenu("Groups").addAction("New Group").setEnabled(False)
    field = QtWidgets.QLineEdit(echoMode=QtWidgets.QLineEdit.Password, accessibleName="Password")
    field.returnPressed.connect(lambda: note(field.text()))
    window.setCentralWidget(field)
    window.show()
    application.exec()


globals()[sys.argv[1]]()
