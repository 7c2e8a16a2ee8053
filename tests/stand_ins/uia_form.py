"""The conformance suite's application, shaped as XAML would give it."""

from recorder import CITIES, COUNTRIES, ITEMS, MENUS, PEOPLE, PRODUCE, TITLE, opened_text
from uia import Element, holds
from uia_controls import (
    ROW,
    Button,
    CheckBox,
    Choice,
    ComboBox,
    Field,
    Number,
    Pane,
    VirtualList,
    menu,
    menu_bar,
)
from uia_host import Host, Window, held
from win32api import GetSystemMetrics
from win32gui import IsIconic


def line(number, x=120, width=400):
    return x, 70 + number * 32, width, ROW


class Pad(Element):
    """Records raw pointer and key events."""

    takes_focus = True

    def pointer(self, event, point):
        super().pointer(event, point)
        kind, _, button = event.partition(" ")
        modifiers = held().replace("mod", "ctrl")
        place = "inside" if holds(self.bounds(), point) else "outside"
        told = {"press": f"press {modifiers}{button}", "release": f"release {modifiers}{place}"}.get(
            kind, kind
        )
        if kind != "move":
            self.window.host.record(f"{self.name} {told}")

    def key(self, chord):
        if len(chord.rpartition("+")[2]) == 1:
            self.window.host.record(f"{self.name} key {chord.replace('mod', 'ctrl')}")


class Command(Button):
    patterns = ("Invoke", "ScrollItem")
    ScrollIntoView = Choice.ScrollIntoView

    def pointer(self, event, point):
        super().pointer(event, point)
        if event == "release right" and self.name == "Idle":
            self.window.pop_up(menu({"Pin": lambda: self.window.host.record("Pin")}, *self.box[:2]), self)


class FieldWithMenu(Field):
    def pointer(self, event, point):
        super().pointer(event, point)
        if event == "release right":
            self.SetFocus()
            self.window.pop_up(menu({"Select All": lambda: self.key("mod+a")}, *self.box[:2]), self)


class Branch(Choice):
    patterns, is_open = (*Choice.patterns, "ExpandCollapse"), False

    def children(self):
        return self.parts if self.is_open else []

    def state(self):
        return super().state() | {"ExpandCollapseExpandCollapseState": int(self.is_open)}

    def Expand(self):
        self.is_open = True

    def Collapse(self):
        self.is_open = False


class OrderForm(Host):
    def __init__(self, port, *files):
        super().__init__(port)
        self.opened = opened_text(files)
        self.build()

    def build(self):
        self.buttons, self.has_tips = {}, False
        pads = [Pad("Text", f"{side} pad", (20, y, 200, 100)) for side, y in [("Left", 80), ("Right", 300)]]
        self.pane = Pane(
            "Pane", "", (0, 70, 740, 540), [self.button(name, line(at)) for at, name in enumerate(ITEMS)]
        )
        pages = {"Form": self.form(), "Tree": self.trees(), "Items": [self.pane], "Pads": pads}
        self.pages = {name: Element("Group", "", (0, 70, 740, 540), parts) for name, parts in pages.items()}
        self.tab = {"chosen": "Form", "then": self.turn}
        tabs = [Choice("TabItem", name, (at * 80, 32, 80, ROW), self.tab) for at, name in enumerate(pages)]
        self.status, self.clock = (
            Element("Text", "Ready", (10, 630, 300, 20)),
            Element("Text", "Clock 0", (400, 630, 200, 20)),
        )
        bar = menu_bar(self.commands(MENUS), {"Tips": lambda: self.has_tips})
        parts = [
            bar,
            Element("Tab", "", (0, 32, 400, ROW), tabs),
            *self.pages.values(),
            self.status,
            self.clock,
        ]
        self.turn()
        self.window = Window(self, TITLE, parts, FrameworkId="XAML")

    def turn(self):
        for name, page in self.pages.items():
            page.is_shown = name == self.tab["chosen"]

    def commands(self, entries):
        def run(name):
            self.has_tips ^= name == "Tips"
            self.record(name)

        return {
            name: self.commands(inner) if inner else lambda name=name: run(name)
            for name, inner in entries.items()
        }

    def button(self, name, box):
        self.buttons[name] = Command(name, box, lambda: self.press(name), IsEnabled=name != "Locked")
        return self.buttons[name]

    def form(self):
        self.fields = {
            "Name": FieldWithMenu("Name", line(0)),
            "Password": Field("Password", line(1), IsPassword=True),
            "Code": Field("Code", line(2)),
            "Shout": Field("Shout", line(3)),
            "Serial": Field("Serial", line(4), "SN-1", ValueIsReadOnly=True),
            "Coupon": Field("Coupon", line(5), "none", IsEnabled=False),
            "Notes": Field("Notes", (*line(6)[:3], 90), self.opened),
        }
        self.fields["Password"].patterns = ("Value",)
        self.fields["Code"].accepted, self.fields["Shout"].accepted = (lambda text: text[:4]), str.upper
        self.fields["Name"].entered = lambda: self.record("Name entered")
        self.size = {"chosen": "Small"}
        self.others = {
            "Country": ComboBox("Country", line(9), COUNTRIES, COUNTRIES[0]),
            "City": ComboBox("City", line(10), CITIES),
            "Volume": Number("Slider", "Volume", line(11), 20, 100),
            "Quantity": Number("Spinner", "Quantity", line(12), 1, 99),
        }
        self.subscribe = CheckBox("CheckBox", "Subscribe", line(13, width=100))
        sizes = [
            Choice("RadioButton", name, line(13, x, 100), self.size)
            for name, x in [("Small", 240), ("Large", 360)]
        ]
        names = ["Submit", "Idle", "Locked", "Preview", "Later", "Ask", "Choose file", "Resend"]
        buttons = [
            self.button(name, line(14 + at // 4, 20 + at % 4 * 170, 160)) for at, name in enumerate(names)
        ]
        return [*self.fields.values(), *self.others.values(), self.subscribe, *sizes, *buttons]

    def trees(self):
        self.produce, self.branches = {}, []
        for at, (kind, names) in enumerate(PRODUCE.items()):
            leaves = [
                Choice("TreeItem", name, line(at * 3 + 1 + n, 40, 200), self.produce)
                for n, name in enumerate(names)
            ]
            self.branches.append(Branch("TreeItem", kind, line(at * 3, 20, 220), self.produce, leaves))
        self.table = VirtualList(
            "DataGrid", "People", (320, 70, 400, 500), PEOPLE, "DataItem", ["Who", "Where"]
        )
        return [Element("Tree", "Produce", (10, 70, 300, 500), self.branches), self.table]

    def dialog(self, title, parts, answers):
        def answer(name):
            dialog.close()
            self.record(answers[name]())

        buttons = [
            Button(name, (10 + at * 150, 80, 140, ROW), lambda name=name: answer(name))
            for at, name in enumerate(answers)
        ]
        dialog = Window(self, title, parts + buttons, (400, 200), self.window, FrameworkId="XAML")

    def ask(self):
        question = Element("Text", "Keep the changes?", (10, 10, 300, ROW))
        self.dialog("Question", [question], {name: lambda name=name: name for name in ("Save", "Don't Save")})

    def choose_file(self):
        name = Field("File name", (10, 10, 300, ROW))
        self.dialog("Pick a file", [name], {"Save": lambda: f"chose {name.kept}"})

    def values(self):
        if not IsIconic(self.window.handle):
            width, height = self.window.bounds()[2:]
            self.last_size = [min(width, GetSystemMetrics(0)), height]
        return {name: field.kept for name, field in self.fields.items()} | {
            **{name: control.value for name, control in self.others.items()},
            "selection": self.fields["Notes"].selected,
            "Subscribe": self.subscribe.is_on,
            "Large": self.size["chosen"] == "Large",
            "tab": self.tab["chosen"],
            "Produce": self.produce.get("chosen"),
            "People": self.table.group.get("chosen"),
            "expanded": self.branches[0].is_open,
            "scrolled": self.pane.offset,
            "status": self.status.name,
            "size": self.last_size,
        }

    def fill(self, name, text):
        self.fields[name].replace_all(text)

    def set_status(self, text):
        self.status.name = text

    def set_clock(self, text):
        self.clock.name = text

    def relabel(self, name, label):
        self.buttons[name].name = label

    def rename_person(self, number, name):
        self.table.row(number).parts[0].name = name

    def remove(self, name):
        self.buttons[name].is_shown = False

    def redraw(self, name):
        old = self.buttons[name]
        new = old.parent.parts[old.parent.parts.index(old)] = self.button(name, old.box)
        new.parent = old.parent

    def cover(self, name):
        self.buttons[name].parent.add(self.button("Banner", self.buttons[name].box))
