"""A form's window in Qt."""

from collections.abc import Callable
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

from ..spec import Widget
from .toolkit import DIALOG_BUTTONS, DIALOG_TEXT, Listener


class Toolkit:
    def __init__(self, name: str) -> None:
        self._application = QtWidgets.QApplication([name])
        self._application.setQuitOnLastWindowClosed(False)

    def window(self, title: str, listener: Listener) -> "Window":
        return Window(title, listener)

    def after(self, ms: int, act: Callable[[], None]) -> None:
        QtCore.QTimer.singleShot(ms, act)

    def when_idle(self, act: Callable[[], None]) -> None:
        # Asking where the pointer is makes a round trip to the display, which earlier input precedes.
        QtGui.QCursor.pos()
        self.after(1, act)

    def run(self, descriptor: int, on_readable: Callable[[], None]) -> None:
        notifier = QtCore.QSocketNotifier(descriptor, QtCore.QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda *_: on_readable())
        self._application.exec()


class Field(QtWidgets.QLineEdit):
    left = QtCore.Signal()

    def focusOutEvent(self, event: QtGui.QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class Window:
    def __init__(self, title: str, listener: Listener) -> None:
        self._listener = listener
        self._window = QtWidgets.QWidget()
        self._window.setWindowTitle(title)
        self._grid = QtWidgets.QGridLayout(self._window)
        self._grid.addWidget(QtWidgets.QLabel(title), 0, 0, 1, 3)
        # Of a fixed width, so that a new text moves no control.
        self._grid.setColumnMinimumWidth(2, 260)
        self._widgets: dict[str, Widget] = {}
        self._controls: dict[str, Any] = {}
        self._labels: dict[str, QtWidgets.QLabel] = {}
        self._lines: dict[str, QtWidgets.QLabel] = {}
        self._dialog: QtWidgets.QMessageBox | None = None
        self._is_showing = False

    def draw(self, widget: Widget) -> None:
        name = widget["id"]
        self._widgets[name] = widget
        row = list(self._widgets).index(name) + 1
        if name not in self._lines:
            self._lines[name] = QtWidgets.QLabel()
            self._grid.addWidget(self._lines[name], row, 2)
            if widget["kind"] in ("text", "select", "slider"):
                self._labels[name] = QtWidgets.QLabel(widget["label"])
                self._grid.addWidget(self._labels[name], row, 0)
        if widget["kind"] == "clock":
            return
        old = self._controls.get(name)
        control = self._controls[name] = getattr(self, f"_{widget['kind']}")(name, widget)
        if old:
            old.blockSignals(True)
            old.hide()
            old.deleteLater()
        self._grid.addWidget(control, row, 1)
        control.show()
        if name in self._labels:
            self._labels[name].setBuddy(control)

    def present(self) -> None:
        self._window.show()

    def show(self, name: str, value: Any) -> None:
        widget, control = self._widgets[name], self._controls.get(name)
        if control is None:
            return
        self._is_showing = True
        if widget["kind"] == "text" and control.text() != value:
            control.setText(value)
        elif widget["kind"] == "checkbox":
            control.setChecked(value)
        elif widget["kind"] == "radio":
            control.findChildren(QtWidgets.QRadioButton)[widget["options"].index(value)].setChecked(True)
        elif widget["kind"] == "select":
            control.setCurrentText(value)
        elif widget["kind"] == "slider":
            control.setValue(value)
        self._is_showing = False

    def say(self, name: str, text: str) -> None:
        self._lines[name].setText(text)

    def fill(self, name: str, rows: list[tuple[str, str]]) -> None:
        table = self._controls[name]
        table.setRowCount(len(rows))
        for index, row in enumerate(rows):
            for column, text in enumerate(row):
                if item := table.item(index, column):
                    item.setText(text)
                else:
                    table.setItem(index, column, QtWidgets.QTableWidgetItem(text))

    def enable(self, name: str, enabled: bool) -> None:
        self._controls[name].setEnabled(enabled)

    def focus(self, name: str) -> None:
        self._controls[name].setFocus()

    def open_dialog(self) -> None:
        dialog = self._dialog = QtWidgets.QMessageBox(self._window)
        dialog.setWindowTitle("Question")
        dialog.setText(DIALOG_TEXT)
        buttons = [dialog.addButton(label, dialog.ButtonRole.AcceptRole) for label in DIALOG_BUTTONS]
        dialog.setDefaultButton(buttons[0])
        dialog.buttonClicked.connect(lambda button: self._listener.answered(button.text()))
        dialog.show()

    def close(self) -> None:
        if self._dialog:
            self._dialog.hide()
        self._window.hide()
        self._window.deleteLater()

    def _report(self, name: str, value: Any) -> None:
        if not self._is_showing:
            self._listener.edited(name, value)

    def _text(self, name: str, _: Widget) -> Any:
        field = Field()
        field.textChanged.connect(lambda text: self._report(name, text))
        field.returnPressed.connect(lambda: self._listener.entered(name))
        field.left.connect(lambda: self._listener.left(name))
        return field

    def _checkbox(self, name: str, widget: Widget) -> Any:
        box = QtWidgets.QCheckBox(widget["label"])
        box.toggled.connect(lambda checked: self._report(name, checked))
        return box

    def _radio(self, name: str, widget: Widget) -> Any:
        group = QtWidgets.QGroupBox(widget["label"])
        layout = QtWidgets.QHBoxLayout(group)
        for option in widget["options"]:
            layout.addWidget(button := QtWidgets.QRadioButton(option))
            button.toggled.connect(lambda on, option=option: self._report(name, option) if on else None)
        return group

    def _select(self, name: str, widget: Widget) -> Any:
        combo = QtWidgets.QComboBox()
        combo.addItems(widget["options"])
        combo.currentTextChanged.connect(lambda text: self._report(name, text))
        combo.highlighted.connect(lambda _: self._listener.flickered(name))
        return combo

    def _slider(self, name: str, _: Widget) -> Any:
        slider = QtWidgets.QSlider(QtCore.Qt.Orientation.Horizontal)
        slider.setRange(0, 100)
        slider.setMinimumWidth(200)
        slider.valueChanged.connect(lambda value: self._report(name, value))
        return slider

    def _button(self, name: str, widget: Widget) -> Any:
        button = QtWidgets.QPushButton(widget["label"])
        # So that Enter presses it while it has the focus, as in a dialog.
        button.setAutoDefault(True)
        button.clicked.connect(lambda: self._listener.pressed(name))
        return button

    def _list(self, name: str, widget: Widget) -> Any:
        table = QtWidgets.QTableWidget(0, 2)
        table.setHorizontalHeaderLabels([widget["noun"], "Time"])
        table.verticalHeader().hide()
        table.setSelectionBehavior(table.SelectionBehavior.SelectRows)
        table.setEditTriggers(table.EditTrigger.NoEditTriggers)
        table.setMinimumSize(280, 260)
        table.cellClicked.connect(lambda row, _: self._listener.chose_row(name, row))
        table.itemSelectionChanged.connect(lambda: self._listener.flickered(name))
        return table
