"""A form of five fields, or a table of as many rows as ROWS says, in GTK 3, GTK 4 or Qt."""

import os
import sys

from recorder import Recorder

FIELDS = ["First name", "Last name", "Email", "Street", "City"]
ROWS = int(os.environ.get("ROWS", 0))


class App(Recorder):
    def submit(self, *_):
        self.presses += 1
        self.status.set_text(f"Sent {self.presses}") if toolkit != "qt" else self.status.setText(
            f"Sent {self.presses}"
        )

    def values(self):
        texts = {
            name: field.text() if toolkit == "qt" else field.get_text() for name, field in self.fields.items()
        }
        return texts | {"presses": self.presses}

    def quit(self):
        os._exit(0)


def run_gtk(app):
    import gi

    gi.require_version("Gtk", f"{toolkit[-1]}.0")
    from gi.repository import GLib, Gtk

    GLib.set_prgname(f"small-{toolkit}")
    Gtk.init() if toolkit == "gtk4" else None
    grid, button = Gtk.Grid(), Gtk.Button(label="Send")
    app.fields, app.status = {name: Gtk.Entry() for name in FIELDS}, Gtk.Label(label="Ready")
    for row, (name, field) in enumerate(app.fields.items()):
        grid.attach(Gtk.Label(label=name, mnemonic_widget=field), 0, row, 1, 1)
        grid.attach(field, 1, row, 1, 1)
    button.connect("clicked", app.submit)
    grid.attach(button, 0, 5, 1, 1)
    grid.attach(app.status, 1, 5, 1, 1)
    if ROWS:
        store = Gtk.ListStore(str, str)
        for number in range(1, ROWS + 1):
            store.append([f"Order {number}", f"Room {number % 97}"])
        table = Gtk.TreeView(model=store)
        for column, title in enumerate(["What", "Where"]):
            table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))
            table.get_column(column).set_sizing(Gtk.TreeViewColumnSizing.FIXED)
            table.get_column(column).set_fixed_width(150)
        table.set_fixed_height_mode(True)
        grid.attach(Gtk.ScrolledWindow(child=table, height_request=400), 0, 6, 2, 1)
    window = Gtk.Window(title="Small form", child=grid)
    window.present() if toolkit == "gtk4" else window.show_all()
    GLib.io_add_watch(app.socket, GLib.PRIORITY_LOW, GLib.IO_IN | GLib.IO_HUP, app.answer)
    GLib.MainLoop().run()


def run_qt(app):
    from PySide6 import QtCore, QtWidgets

    class Orders(QtCore.QAbstractTableModel):
        def rowCount(self, *_):
            return ROWS

        def columnCount(self, *_):
            return 2

        def data(self, index, role):
            texts = f"Order {index.row() + 1}", f"Room {(index.row() + 1) % 97}"
            return texts[index.column()] if role == QtCore.Qt.ItemDataRole.DisplayRole else None

    application, window = QtWidgets.QApplication(["small-qt"]), QtWidgets.QWidget(windowTitle="Small form")
    form, button = QtWidgets.QFormLayout(window), QtWidgets.QPushButton("Send")
    app.fields, app.status = {name: QtWidgets.QLineEdit() for name in FIELDS}, QtWidgets.QLabel("Ready")
    for name, field in app.fields.items():
        form.addRow(name, field)
    button.clicked.connect(app.submit)
    form.addRow(button, app.status)
    if ROWS:
        form.addRow(table := QtWidgets.QTableView(minimumHeight=400))
        table.setModel(Orders(table))
    window.show()
    notifier = QtCore.QSocketNotifier(app.socket.fileno(), QtCore.QSocketNotifier.Type.Read)
    notifier.activated.connect(app.answer)
    application.exec()


toolkit = sys.argv[1]
(run_qt if toolkit == "qt" else run_gtk)(App(sys.argv[2]))
