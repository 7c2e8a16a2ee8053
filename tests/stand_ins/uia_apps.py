"""Trees shaped like those of Windows' applications, with the faults that have been reported of each.

Usage: uia_apps.py CLASS PORT [FILE]. With a port of 0, no test asks it anything.
"""

import json
import math
import os
import re
import sys
import traceback
from pathlib import Path

sys.path += [str(Path(__file__).parent), str(Path(__file__).parents[1] / "apps")]

import win32con
import win32gui
from uia import Element
from uia_controls import ROW, Button, Field, Number, OldButton, VirtualList, menu_bar
from uia_form import OrderForm  # noqa: F401
from uia_host import Host, Window


class Notepad(Host):
    """Windows 11's."""

    def __init__(self, port, file):
        super().__init__(port)
        self.file = Path(file)
        text = self.file.read_text(encoding="utf-8-sig")
        self.editor = Field(
            "Text editor", (0, 70, 740, 560), text, "Document", ClassName="RichEditD2DPT", FrameworkId="Win32"
        )
        tab = Button("Add New Tab", (400, 0, 30, ROW), lambda: self.record("new tab"))
        self.status = Element(
            "StatusBar", "", (0, 640, 740, 20), [Element("Text", "UTF-8", (600, 640, 80, 20))]
        )
        bar = menu_bar({"File": {"Save": self.save, "Recent": {"a.txt": lambda: self.record("a.txt")}}})
        parts = [Element("TitleBar", "", None, [tab], IsOffscreen=True), bar, self.editor, self.status]
        window = Window(self, f"{self.file.name} - Notepad", parts, ClassName="Notepad11", FrameworkId="XAML")
        window.focus, window.shortcuts = self.editor, {"mod+s": self.save, "mod+w": self.quit}

    def save(self):
        self.file.write_text(self.editor.kept, encoding="utf-8-sig")

    def fail(self, times):
        self.status.parts[0].failures = times

    def values(self):
        return {}


class Calculator(Host):
    def __init__(self, port):
        super().__init__(port)
        self.entry = ""
        shown = Element(
            "Text",
            "",
            (0, 10, 300, 60),
            Name=lambda: f"Display is {self.shown()}",
            AutomationId="CalculatorResults",
        )
        keys = {"Six": "6", "Seven": "7", "Multiply by": "*", "Equals": "="}
        buttons = [
            Button(name, (at * 75, 100, 70, 50), lambda key=key: self.enter(key))
            for at, (name, key) in enumerate(keys.items())
        ]
        old = OldButton("Memory store", (0, 200, 100, 50), lambda: self.record("stored"))
        # Task Manager ends a process with this code.
        off = Button("Off", (200, 200, 60, 50), lambda: self.start_timer(0, lambda: os._exit(1)))
        graph = Element("Custom", "", (0, 300, 330, 150))
        parts = [
            shown,
            Element("Group", "Number pad", (0, 100, 300, 50), buttons),
            old,
            off,
            Number("Slider", "Precision", (0, 260, 200, ROW), 5, 10),
            graph,
        ]
        window = Window(self, "Calculator", parts, (340, 520), FrameworkId="XAML")
        window.focus, buttons[-1].character = buttons[-1], self.enter
        window.shortcuts = {
            "enter": lambda: self.enter("="),
            "escape": lambda: self.enter("C"),
            "mod+c": lambda: self.clipboard.copy(self.shown()),
        }

    def enter(self, key):
        results = {"C": lambda: "", "=": lambda: str(math.prod(map(int, self.entry.split("*"))))}
        self.entry = results.get(key, lambda: self.entry + key)()

    def shown(self):
        return self.entry.rstrip("*").rpartition("*")[2] or "0"

    def values(self):
        return {"shown": self.shown()}


class Explorer(Host):
    def __init__(self, port, folder):
        super().__init__(port)
        self.folder = Path(folder)
        names = sorted(file.name for file in self.folder.iterdir())
        self.files = VirtualList(
            "List", "Items View", (0, 40, 700, 560), [(name, "Text Document") for name in names], "ListItem"
        )
        self.window = Window(
            self,
            f"{self.folder.name} - File Explorer",
            [self.files],
            ClassName="CabinetWClass",
            FrameworkId="DirectUI",
        )
        self.window.shortcuts = {"f2": self.rename}

    def rename(self):
        def commit():
            (self.folder / old).rename(self.folder / field.kept)
            self.window.parts.remove(field)

        old = self.files.group["chosen"]
        field = self.window.focus = self.window.add(Field("Name", (0, 610, 300, ROW), old))
        field.entered, field.caret = commit, len(Path(old).stem)

    def values(self):
        return {"chosen": self.files.group.get("chosen"), "scrolled": self.files.offset}


class Taskbar(Host):
    def __init__(self, port):
        super().__init__(port)
        tray = Button("Volume: 40%", (500, 0, 100, 40), lambda: self.record("volume"))
        Window(
            self,
            "",
            [tray],
            (700, 40),
            None,
            win32con.WS_POPUP,
            control="Pane",
            ClassName="Shell_TrayWnd",
            FrameworkId="XAML",
        )
        Window(
            self, "Start", [Button("Sleep", (0, 0, 90, ROW), lambda: None)], (200, 100), FrameworkId="XAML"
        )

    def values(self):
        return {}


class ScrollBar(Element):
    """Holds a copy of itself, with its runtime id."""

    def children(self):
        return [self]


class ExcelCell(Element):
    patterns = ("Value", "SelectionItem", "GridItem")

    def __init__(self, excel, address, box):
        super().__init__(
            "DataItem",
            f'"{address[0]}" {address[1:]}',
            box,
            ClassName="XLSpreadsheetCell",
            AutomationId=address,
        )
        self.excel, self.address, self.echo = excel, address, None

    def state(self):
        has_cursor = self.excel.cursor == self.address
        is_focused = has_cursor and self.window.focus is self.excel.grid
        return {
            "ValueValue": self.CurrentValue(),
            "SelectionItemIsSelected": has_cursor,
            "HasKeyboardFocus": is_focused,
        }

    def CurrentValue(self):
        entered = self.excel.cells.get(self.address, "")
        product = re.fullmatch(r"=(\d+)\*(\d+)", entered)
        return self.echo or (str(int(product[1]) * int(product[2])) if product else entered.removeprefix("'"))

    def SetValue(self, text):
        self.echo = text

    def Select(self):
        self.excel.go_to(self.address)


class ExcelGrid(Element):
    """Gives twelve rows from the top of the view, with those of a formatted table below a child."""

    patterns, top = ("Grid",), 1

    def __init__(self, excel):
        super().__init__(
            "DataGrid",
            "Grid",
            (0, 80, 700, 12 * ROW),
            ClassName="XLSpreadsheetGrid",
            AutomationId="Grid",
            GridRowCount=13,
            GridColumnCount=4,
        )
        self.excel = excel
        self.draw()

    def draw(self):
        def cells(rows):
            places = [(column, row) for row in rows for column in range(3)]
            return [
                ExcelCell(self.excel, f"{'ABC'[x]}{self.top + y}", (x * 100, 80 + y * ROW, 100, ROW))
                for x, y in places
            ]

        self.parts = []
        self.add(Element("Table", "Tab1", (0, 80, 300, 2 * ROW), cells(range(2))), *cells(range(2, 12)))

    def key(self, chord):
        if chord == "mod+v":
            self.excel.write(self.window.host.clipboard.paste())
        return chord == "mod+v"


class Excel(Host):
    def __init__(self, port):
        super().__init__(port)
        self.cells, self.cursor = {"A1": "Item", "B2": "=6*7", "A3": "Total"}, "A1"
        self.grid, box = ExcelGrid(self), Field("Name Box", (0, 40, 100, ROW))
        self.bar = Field("Formula Bar", (200, 40, 500, ROW), "Item", ClassName="XLFormulaBarEditor")
        self.bar.patterns, box.entered = ("Text",), lambda: self.go_to(box.text)
        loops = [
            ScrollBar("Pane", "Vertical", (700, 80, 20, 300), ClassName=name)
            for name in ("NUIScrollbar", "NetUIHost")
        ]
        sheet = Element("Pane", "Sheet1", (0, 80, 720, 400), [self.grid, *loops])
        self.window = Window(
            self, "Book1 - Excel", [box, self.bar, sheet], ClassName="XLMAIN", FrameworkId="Win32"
        )
        self.window.focus = self.grid
        self.window.shortcuts = {"alt+f3": lambda: (box.SetFocus(), box.replace_all(""))}

    def go_to(self, address):
        self.cursor, self.window.focus, row = address, self.grid, int(address[1:])
        self.bar.text = self.cells.get(address, "")
        if not self.grid.top <= row < self.grid.top + 12:
            self.grid.top = max(row - 5, 1)
            self.grid.draw()

    def write(self, text):
        self.cells[self.cursor] = self.bar.text = text

    def values(self):
        return {"cells": self.cells}


class WebField(Field):
    def SetValue(self, text):
        """With no input event."""
        self.text = text


class Composer(Host):
    """An Electron application."""

    def __init__(self, port):
        super().__init__(port)
        self.field = WebField("Message", (10, 400, 500, ROW))
        send = Button("Send", (520, 400, 80, ROW), lambda: self.record(f"sent {self.field.kept}"))
        self.page = Element("Document", "Chat", (0, 30, 740, 600), [self.field, send])
        parts = [Button("Menu", (0, 0, 60, ROW), lambda: None), self.page]
        self.window = Window(self, "Chat", parts, ClassName="Chrome_WidgetWin_1", FrameworkId="Chrome")

    def be_covered(self, keeps_its_child):
        self.page.is_shown = False
        if keeps_its_child:
            parts = [Button("Send", (520, 400, 80, ROW), lambda: None)]
            Window(
                self,
                "Chat",
                parts,
                (740, 600),
                self.window,
                win32con.WS_CHILD,
                control="Document",
                ClassName="Chrome_RenderWidgetHostHWND",
                FrameworkId="Chrome",
            )
        Window(self, "Cover", (), (900, 740))

    def values(self):
        return {"kept": self.field.kept}


class Terminal(Host):
    def __init__(self, port):
        super().__init__(port)
        screen = Field(
            "PowerShell", (0, 0, 740, 600), "PS> dir   \nnotes.txt\nPS> \n\n", "Text", ClassName="TermControl"
        )
        screen.patterns, screen.character = ("Text",), self.record
        Window(self, "PowerShell", [screen], FrameworkId="XAML").focus = screen

    def values(self):
        return {}


class Recorded(Host):
    """Shows what `computer-runtime observe --raw` has saved."""

    def __init__(self, port, file):
        super().__init__(port)
        saved = json.loads(Path(file).read_text(encoding="utf-8"))
        assert (saved["version"], saved["system"]) == (1, "windows")
        root = saved["root"]["properties"]
        x, y, *size = root["BoundingRectangle"]
        window = Window(
            self, root["Name"], (), size, ClassName=root["ClassName"], FrameworkId=root.get("FrameworkId")
        )
        win32gui.MoveWindow(window.handle, x, y, *size, True)
        window.add(*map(self.element, saved["root"].get("children", [])))

    def element(self, saved):
        given = {name: value for name, value in saved["properties"].items() if name != "NativeWindowHandle"}
        control, children = given.pop("ControlType"), list(map(self.element, saved.get("children", [])))
        if "Text" not in given:
            return Element(control, "", None, children, **given)
        field = Field("", given["BoundingRectangle"], given.pop("Text"), control, **given)
        field.patterns = ("Text",)
        return field


if __name__ == "__main__":
    name, port, *files = sys.argv[1:]
    # It has no console.
    with Path("stand_in.log").open("a", buffering=1, encoding="utf-8") as sys.stderr:
        try:
            globals()[name](int(port), *files).run()
        except Exception:
            traceback.print_exc()
            raise
