"""Trees shaped like those of macOS' applications, with the faults that have been reported of each."""

import json
import math
from pathlib import Path

from tests.stand_ins.macos import PANEL_SERVICE
from tests.stand_ins.macos_elements import App, Element, Field

PLACE = (40, 40, 500, 340)
DOCK_LEVEL, MENU_BAR_LEVEL, STATUS_LEVEL, POPUP_LEVEL = 20, 24, 25, 101


class MenuOpener(Element):
    """Its menu takes room only while it is open."""

    def __init__(self, title, box, commands):
        items = [
            Element("AXMenuItem", name, press=lambda own=own: self.choose(own), AXEnabled=True)
            for name, own in commands.items()
        ]
        super().__init__("AXMenuBarItem", title, box, [Element("AXMenu", "", None, items)], self.open)

    def open(self):
        menu, (x, *_) = self.parts.pop(), self.box
        menu.box = (x, 24, 120, 20 * len(menu.parts))
        for row, item in enumerate(menu.parts):
            item.box = (x, 24 + 20 * row, 120, 20)
        self.app.show(menu, self, POPUP_LEVEL)
        self.app.shortcuts["escape"] = lambda: self.choose(lambda: None)

    def choose(self, command):
        if (menu := self.parts[0]).box:
            self.app.hide(menu)
            self.add(menu).box = None
        command()


class TextEdit(App):
    def __init__(self, desktop):
        super().__init__(desktop)
        menus = [
            MenuOpener("Apple", (0, 0, 48, 24), {"Restart": None}),
            MenuOpener("File", (60, 0, 40, 24), {"Save As…": self.save_as}),
        ]
        self.given["AXMenuBar"] = self.show(
            Element("AXMenuBar", "", (0, 0, 720, 24), menus), level=MENU_BAR_LEVEL
        )
        self.shortcuts = {
            "mod+s": self.save,
            "mod+w": lambda: self.hide(self.document),
            "mod+shift+g": self.go_to_folder,
        }

    def open(self, file):
        self.file, self.size = file, 12
        self.editor = self.focus = Field(
            "", (40, 100, 500, 280), file.read_text(encoding="utf-8-sig"), "AXTextArea"
        )
        self.slider = Element("AXSlider", "Size", (50, 70, 100, 20), AXValue=12, AXMinValue=6, AXMaxValue=72)
        # Its own code is not told.
        self.slider.setters["AXValue"] = lambda value: self.slider.given.update(AXValue=value)
        self.bold = Element("AXButton", "Bold", (200, 70, 40, 20), press=lambda: self.events.append("bold"))
        self.document = self.window(
            file.name,
            PLACE,
            [Element("AXToolbar", "", (40, 68, 500, 24), [self.slider, self.bold]), self.editor],
        )

    def save(self):
        self.file.write_text(self.editor.kept, encoding="utf-8")

    def save_as(self):
        def save():
            (self.folder / name.kept.replace("/", ":")).write_text(self.editor.kept)
            self.hide(self.panel)

        self.folder = self.file.parent
        name = self.name = self.focus = Field(
            "Save As:", (120, 90, 200, 20), self.file.name, AXIdentifier="saveAsNameTextField"
        )
        del name.setters["AXSelectedText"]
        where = Element("AXPopUpButton", "Where:", (120, 120, 200, 20), AXValue=lambda: self.folder.name)
        parts = [name, where, Element("AXButton", "Save", (300, 160, 60, 20), press=save)]
        sheet = Element(
            "AXSheet", "", (100, 70, 300, 130), parts, AXIdentifier="save-panel", AXDescription="save"
        )
        self.panel = self.show(sheet, self.document, pid=PANEL_SERVICE)

    def go_to_folder(self):
        def go():
            self.folder, self.focus = Path(path.kept), self.name
            self.hide(sheet)

        path = self.focus = Field("", (130, 100, 200, 20), "/last/time", AXIdentifier="PathTextField")
        path.entered = go
        sheet = self.show(
            Element("AXSheet", "", (120, 90, 240, 60), [path], AXIdentifier="GoToWindow"),
            self.panel,
            pid=PANEL_SERVICE,
        )


class Finder(App):
    identifier, chosen = "com.apple.finder", None

    def open(self, folder):
        def row(number, file):
            box = (40, 70 + number * 20, 500, 20)
            cell = Element("AXCell", "", box, [Element("AXTextField", "", box, AXValue=file.name)])
            own = Element(
                "AXRow",
                "",
                box,
                [cell],
                AXSubrole="AXOutlineRow",
                AXIndex=number,
                AXSelected=lambda: self.chosen == file,
            )
            own.setters["AXSelected"] = own.clicked = lambda *_: setattr(self, "chosen", file)
            return own

        rows = [row(*each) for each in enumerate(sorted(folder.iterdir()))]
        outline = Element(
            "AXOutline",
            "",
            (40, 70, 500, 300),
            rows,
            AXDescription="list view",
            AXRows=rows,
            AXVisibleRows=rows[:15],
        )
        self.frame, self.shortcuts = self.window(folder.name, PLACE, [outline]), {"enter": self.rename}

    def rename(self):
        field = self.focus = self.frame.add(Field("Name", (40, 350, 200, 20), self.chosen.name))
        field.caret, field.entered = (
            len(self.chosen.stem),
            lambda: self.chosen.rename(self.chosen.with_name(field.kept)),
        )


class Calculator(App):
    def __init__(self, desktop):
        super().__init__(desktop)
        self.entry, self.focus = (
            "",
            Element("AXStaticText", "", (50, 70, 200, 30), AXValue=lambda: self.entry or "0"),
        )
        self.focus.character = lambda key: setattr(self, "entry", self.entry + key)
        self.window("Calculator", (40, 40, 240, 300), [self.focus])
        self.shortcuts = {
            "escape": lambda: setattr(self, "entry", ""),
            "enter": lambda: setattr(self, "entry", str(math.prod(map(int, self.entry.split("*"))))),
            "mod+c": lambda: desktop.copy(self.entry),
        }


class Chrome(App):
    """Gives its page once it is told that a screen reader runs."""

    identifier = "com.google.Chrome"

    def __init__(self, desktop):
        super().__init__(desktop)
        self.fruit, web = "Apple", {"AXDOMClassList": []}
        select = Element(
            "AXPopUpButton",
            "Fruit",
            (60, 120, 100, 20),
            press=self.drop_down,
            AXValue=lambda: self.fruit,
            **web,
        )
        self.field = Field("Note", (60, 200, 200, 20), **web)
        page = Element("AXWebArea", "Shop", (40, 100, 500, 280), [select, self.field], **web)
        self.frame = self.window(
            "Shop",
            PLACE,
            [Element("AXButton", "Reload", (50, 70, 20, 20), press=lambda: self.events.append("reload"))],
        )
        self.setters["AXEnhancedUserInterface"] = lambda _: page.parent or self.frame.add(page)

    def drop_down(self):
        def choose(name):
            self.fruit = name
            self.hide(popup)

        options = [
            Element(
                "AXStaticText",
                "",
                (60, 140 + row * 20, 300, 20),
                press=lambda name=name: choose(name),
                AXValue=name,
            )
            for row, name in enumerate(["Apple", "Pear"])
        ]
        popup = self.window(
            "",
            (60, 140, 300, 40),
            [Element("AXList", "", (60, 140, 300, 40), options)],
            "AXUnknown",
            POPUP_LEVEL,
        )

    def show_find_bar(self):
        self.window("", (300, 95, 240, 30), [Field("Find", (310, 100, 150, 20))], "AXUnknown")


class Terminal(App):
    identifier = "com.apple.Terminal"

    def __init__(self, desktop):
        super().__init__(desktop)
        screen = self.focus = Field("shell", (40, 70, 500, 300), "$ ls\nnotes.txt\n$ ", "AXTextArea")
        screen.character = self.events.append
        self.window("zsh", PLACE, [screen])


class Dock(App):
    identifier, is_in_dock = "com.apple.dock", False

    def __init__(self, desktop):
        super().__init__(desktop)
        item = Element("AXDockItem", "Notes", (300, 410, 40, 40), press=lambda: self.events.append("Notes"))
        self.show(Element("AXList", "", (300, 410, 40, 40), [item]), level=DOCK_LEVEL)


class Backup(App):
    """Is only a menu extra."""

    is_in_dock = False

    def __init__(self, desktop):
        super().__init__(desktop)
        extra = MenuOpener(
            "Backup status", (580, 0, 30, 24), {"Back Up Now": lambda: self.events.append("now")}
        )
        self.given["AXExtrasMenuBar"] = self.show(
            Element("AXMenuBar", "", (580, 0, 30, 24), [extra]), level=STATUS_LEVEL
        )


class Recorded(App):
    """Shows what `computer-runtime observe --raw` has saved."""

    def open(self, file):
        saved = json.loads(file.read_text(encoding="utf-8"))
        assert (saved["version"], saved["system"]) == (1, "macos")
        self.show(self.element(saved["root"]))

    def element(self, saved):
        given = dict(saved["properties"])
        box = (*given.pop("AXPosition"), *given.pop("AXSize")) if "AXSize" in given else None
        actions = given.pop("Actions", [])
        element = Element(
            given.pop("AXRole"), "", box, list(map(self.element, saved.get("children", []))), **given
        )
        element.actions = {name: lambda: None for name in actions}
        if given.get("AXValue") is not None:
            element.setters["AXValue"] = lambda _: None
        return element


KINDS = [TextEdit, Finder, Calculator, Chrome, Terminal, Recorded]
