"""The test application in Qt 6. Usage: qt_app.py PORT [FILE]"""

import sys

from PySide6 import QtCore, QtGui
from PySide6 import QtWidgets as W
from recorder import CITIES, COUNTRIES, ITEMS, MENUS, PEOPLE, PRODUCE, TITLE, Recorder, opened_text

Qt = QtCore.Qt
BUTTONS = {Qt.LeftButton: "left", Qt.MiddleButton: "middle", Qt.RightButton: "right"}
MODIFIERS = {Qt.ControlModifier: "ctrl+", Qt.ShiftModifier: "shift+"}


def held(event):
    return "".join(name for flag, name in MODIFIERS.items() if event.modifiers() & flag)


class Pad(W.QLabel):
    """Records raw pointer and key events."""

    def __init__(self, name, record):
        super().__init__(name, frameShape=W.QFrame.Box, focusPolicy=Qt.ClickFocus)
        self.record = lambda event: record(f"{name} {event}")
        self.setFixedSize(200, 100)

    def enterEvent(self, _):
        self.record("hover")

    def mousePressEvent(self, event):
        self.record(f"press {held(event)}{BUTTONS[event.button()]}")

    def mouseDoubleClickEvent(self, event):
        self.mousePressEvent(event)
        self.record("double")

    def mouseReleaseEvent(self, event):
        inside = self.rect().contains(event.position().toPoint())
        self.record(f"release {held(event)}{'inside' if inside else 'outside'}")

    def keyPressEvent(self, event):
        if Qt.Key_A <= event.key() <= Qt.Key_Z:
            self.record(f"key {held(event)}{chr(event.key()).lower()}")


class App(Recorder):
    def __init__(self, port):
        super().__init__(port)
        self.build()
        self.notifier = QtCore.QSocketNotifier(self.socket.fileno(), QtCore.QSocketNotifier.Read)
        self.notifier.activated.connect(self.answer)

    def build(self):
        W.QApplication.setQuitOnLastWindowClosed(True)
        self.window = W.QMainWindow(windowTitle=TITLE)
        self.fields, self.buttons = {}, {}
        self.status, self.clock = W.QLabel("Ready"), W.QLabel("Clock 0")
        self.tabs = W.QTabWidget()
        for name, page in [
            ("Form", self.form()),
            ("Tree", self.trees()),
            ("Items", self.items()),
            ("Pads", stack(Pad("Left pad", self.record), Pad("Right pad", self.record))),
        ]:
            self.tabs.addTab(page, name)
        self.window.setCentralWidget(stack(self.tabs, row(self.status, self.clock)))
        self.fill_menu(self.window.menuBar(), MENUS)
        self.window.resize(760, 700)
        self.window.show()

    def close_windows(self):
        W.QApplication.setQuitOnLastWindowClosed(False)
        for window in W.QApplication.topLevelWidgets():
            window.close()
        self.window.deleteLater()

    def fill_menu(self, menu, entries):
        for name, inner in entries.items():
            if inner:
                self.fill_menu(menu.addMenu(f"&{name}"), inner)
            else:
                menu.addAction(name, lambda name=name: self.record(name)).setCheckable(inner is False)

    def button(self, name):
        self.buttons[name] = W.QPushButton(name, clicked=lambda: self.press(name))
        return self.buttons[name]

    def form(self):
        self.fields = {
            "Name": W.QLineEdit(),
            "Password": W.QLineEdit(echoMode=W.QLineEdit.Password),
            "Code": W.QLineEdit(maxLength=4),
            "Shout": W.QLineEdit(),
            "Serial": W.QLineEdit("SN-1", readOnly=True),
            "Coupon": W.QLineEdit("none", enabled=False),
        }
        shout = self.fields["Shout"]
        shout.textChanged.connect(lambda text: text == text.upper() or shout.setText(text.upper()))
        self.fields["Name"].returnPressed.connect(lambda: self.record("Name entered"))
        self.notes = W.QPlainTextEdit(opened_text(sys.argv[2:]))
        self.country, self.city = W.QComboBox(), W.QComboBox(editable=True)
        self.country.addItems(COUNTRIES)
        self.city.addItems(CITIES)
        self.city.setCurrentIndex(-1)
        self.volume = W.QSlider(Qt.Horizontal, maximum=100, value=20)
        self.quantity = W.QSpinBox(maximum=99, value=1)
        others = {
            "Notes": self.notes,
            "Country": self.country,
            "City": self.city,
            "Volume": self.volume,
            "Quantity": self.quantity,
        }
        page = W.QWidget()
        layout = W.QFormLayout(page)
        for name, widget in (self.fields | others).items():
            layout.addRow(f"{name}:", widget)
        self.subscribe = W.QCheckBox("Subscribe")
        self.large = W.QRadioButton("Large")
        layout.addRow(row(self.subscribe, W.QRadioButton("Small", checked=True), self.large))
        layout.addRow(row(*map(self.button, ["Submit", "Idle", "Locked", "Preview"])))
        layout.addRow(row(*map(self.button, ["Later", "Ask", "Choose file", "Resend"])))
        self.buttons["Locked"].setEnabled(False)
        idle = self.buttons["Idle"]
        idle.setContextMenuPolicy(Qt.ActionsContextMenu)
        idle.addAction(QtGui.QAction("Pin", idle, triggered=lambda: self.record("Pin")))
        return page

    def trees(self):
        self.tree = W.QTreeWidget(accessibleName="Produce", headerHidden=True)
        for kind, names in PRODUCE.items():
            parent = W.QTreeWidgetItem(self.tree, [kind])
            for name in names:
                W.QTreeWidgetItem(parent, [name])
        self.table = W.QTableWidget(len(PEOPLE), 2, accessibleName="People")
        self.table.setHorizontalHeaderLabels(["Who", "Where"])
        self.table.setSelectionBehavior(W.QTableWidget.SelectRows)
        self.table.setEditTriggers(W.QTableWidget.NoEditTriggers)
        self.table.verticalHeader().hide()
        for number, person in enumerate(PEOPLE):
            for column, text in enumerate(person):
                self.table.setItem(number, column, W.QTableWidgetItem(text))
        return row(self.tree, self.table)

    def items(self):
        self.pane = W.QScrollArea(widgetResizable=True)
        self.pane.setWidget(stack(*map(self.button, ITEMS)))
        return self.pane

    def ask(self):
        dialog = W.QDialog(self.window, windowTitle="Question")
        answers = [W.QPushButton(name, clicked=dialog.accept) for name in ("Save", "Don't Save")]
        for answer in answers:
            answer.pressed.connect(lambda answer=answer: self.record(answer.text()))
        W.QVBoxLayout(dialog).addWidget(stack(W.QLabel("Keep the changes?"), row(*answers)))
        dialog.exec()

    def choose_file(self):
        path, _ = W.QFileDialog.getSaveFileName(self.window, "Pick a file")
        self.record(f"chose {path}")

    def values(self):
        produce, person = self.tree.selectedItems(), self.table.selectedItems()
        cursor = self.notes.textCursor()
        return {name: field.text() for name, field in self.fields.items()} | {
            "Notes": self.notes.toPlainText(),
            "selection": cursor.selectedText(),
            "Country": self.country.currentText(),
            "City": self.city.currentText(),
            "Volume": self.volume.value(),
            "Quantity": self.quantity.value(),
            "Subscribe": self.subscribe.isChecked(),
            "Large": self.large.isChecked(),
            "tab": self.tabs.tabText(self.tabs.currentIndex()),
            "Produce": produce[0].text(0) if produce else None,
            "People": person[0].text() if person else None,
            "expanded": self.tree.topLevelItem(0).isExpanded(),
            "scrolled": self.pane.verticalScrollBar().value(),
            "status": self.status.text(),
            "size": [self.window.width(), self.window.height()],
        }

    def fill(self, name, text):
        self.fields[name].setText(text)

    def set_status(self, text):
        self.status.setText(text)

    def set_clock(self, text):
        self.clock.setText(text)

    def relabel(self, name, label):
        self.buttons[name].setText(label)

    def resize(self, name, width):
        self.buttons[name].setFixedWidth(width)

    def rename_person(self, number, name):
        self.table.item(number, 0).setText(name)

    def redraw(self, name):
        old = self.buttons[name]
        old.parentWidget().layout().replaceWidget(old, self.button(name))
        old.hide()
        old.deleteLater()

    def cover(self, name):
        button, banner = self.buttons[name], self.button("Banner")
        banner.setParent(button.parentWidget())
        banner.setGeometry(button.geometry())
        banner.show()

    def uncover(self):
        self.remove("Banner")
        self.buttons.pop("Banner").deleteLater()

    def start_timer(self, delay_ms, callback):
        QtCore.QTimer.singleShot(delay_ms, callback)

    def quit(self):
        W.QApplication.exit()


def boxed(layout, widgets):
    box = W.QWidget()
    box.setLayout(layout)
    for widget in widgets:
        layout.addWidget(widget)
    return box


def row(*widgets):
    return boxed(W.QHBoxLayout(), widgets)


def stack(*widgets):
    return boxed(W.QVBoxLayout(), widgets)


class Opener(QtCore.QObject):
    """macOS hands a file over as an event."""

    def eventFilter(self, _, event):
        if event.type() == QtCore.QEvent.FileOpen:
            app.notes.setPlainText(opened_text([event.file()]))
        return False


if __name__ == "__main__":
    W.QApplication.setAttribute(Qt.AA_MacDontSwapCtrlAndMeta)
    application = W.QApplication(["qt-form"])
    app = App(sys.argv[1])
    if sys.platform == "darwin":
        application.installEventFilter(Opener(application))
    application.exec()
