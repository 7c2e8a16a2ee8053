"""Controls for the stand-in's applications, with the patterns that XAML's have."""

from editing import Editable
from uia import NOT_AVAILABLE, Element, Failure, Remote, array

ROW = 28


class Button(Element):
    patterns, takes_focus = ("Invoke",), True

    def __init__(self, name, box, command, **properties):
        super().__init__("Button", name, box, **properties)
        self.clicked = self.Invoke = command


class OldButton(Element):
    """Has only MSAA's default action."""

    patterns = ("LegacyIAccessible",)

    def __init__(self, name, box, command):
        super().__init__("Button", name, box, LegacyIAccessibleDefaultAction="Press", FrameworkId="Win32")
        self.DoDefaultAction = command


class CheckBox(Element):
    patterns, takes_focus, is_on = ("Toggle",), True, False

    def state(self):
        return {"ToggleToggleState": int(self.is_on)}

    def Toggle(self):
        self.is_on = not self.is_on

    clicked = Toggle


class Choice(Element):
    """One of those that share a `group`, which is a dictionary with the chosen one's name."""

    patterns = ("SelectionItem", "ScrollItem")

    def __init__(self, control, name, box, group, children=(), **properties):
        super().__init__(control, name, box, children, **properties)
        self.group, self.value = group, name

    def state(self):
        return {"SelectionItemIsSelected": self.group.get("chosen") == self.value}

    def Select(self):
        self.group["chosen"] = self.value
        self.group.get("then", lambda: None)()

    def clicked(self):
        self.Select()

    def ScrollIntoView(self):
        if isinstance(self.parent, Pane):
            self.parent.scroll_to(self.box[1] - self.parent.box[1])


class Range(Remote):
    def __init__(self, field, start, end):
        super().__init__()
        self.field, self.ends, self.is_alive = field, [start, end], field.is_alive

    def move(self, which, to):
        self.ends[which] = to
        self.ends[1 - which] = (min if which else max)(self.ends) if self.ends[0] <= self.ends[1] else to

    def GetText(self, _):
        return self.field.text[slice(*self.ends)].replace("\n", "\r")

    def MoveEndpointByRange(self, own, other, its):
        self.move(own, other.ends[its])

    def MoveEndpointByUnit(self, own, _, count):
        self.move(own, min(self.ends[own] + count, len(self.field.text)))
        return count

    def Select(self):
        self.field.anchor, self.field.caret = self.ends


class Field(Editable, Element):
    patterns, takes_focus = ("Value", "Text"), True

    def __init__(self, name, box, text="", control="Edit", **properties):
        super().__init__(control, name, box, **properties)
        self.text = self.kept = text
        self.is_multiline, self.is_read_only = box[3] > 2 * ROW, properties.get("ValueIsReadOnly", False)

    def state(self):
        return {"ValueValue": self.CurrentValue()} if "Value" in self.patterns else {}

    def key(self, chord):
        return self.edit(chord, self.window.host.clipboard)

    def character(self, character):
        self.replace_selection(character)

    def CurrentValue(self):
        return "•" * len(self.text) if self.given.get("IsPassword") else self.text.replace("\n", "\r")

    def SetValue(self, text):
        self.replace_all(text)

    def DocumentRange(self):
        return Range(self, 0, len(self.text)).as_("TextRange")

    def GetSelection(self):
        return array([Range(self, *self.selection).as_("TextRange")], "TextRange")


class Number(Element):
    patterns, takes_focus = ("RangeValue",), True

    def __init__(self, control, name, box, value, most):
        super().__init__(control, name, box, RangeValueMinimum=0.0, RangeValueMaximum=float(most))
        self.value = value

    def state(self):
        return {"RangeValueValue": float(self.value)}

    def SetValue(self, value):
        self.value = value

    def pointer(self, event, point):
        x, _, width, _ = self.bounds()
        if event != "hover":
            self.value = round(min(max((point[0] - x) / width, 0), 1) * self.given["RangeValueMaximum"])


class Opener(Element):
    patterns, is_open = ("ExpandCollapse",), False

    def state(self):
        return {"ExpandCollapseExpandCollapseState": int(self.is_open)}


class MenuItem(Element):
    patterns = ("Invoke",)

    def __init__(self, name, box, command, is_ticked=None):
        super().__init__("MenuItem", name, box, ToggleToggleState=is_ticked and (lambda: int(is_ticked())))
        self.command = command

    def Invoke(self):
        self.window.close_popups()
        self.command()

    clicked = Invoke


class Submenu(Opener):
    """`entries` has a function or more entries for each name."""

    def __init__(self, name, box, entries, ticks=()):
        super().__init__("MenuItem", name, box)
        self.entries, self.ticks = entries, dict(ticks)

    def clicked(self):
        x, y, width, height = self.box
        self.is_open = True
        corner = (x + width, y) if self.inherited("floats") else (x, y + height)
        self.window.pop_up(menu(self.entries, *corner, self.ticks), self)


def menu(entries, x, y, ticks=()):
    def item(row, name, entry):
        box = (x, y + row * ROW, 140, ROW)
        return (
            Submenu(name, box, entry)
            if isinstance(entry, dict)
            else MenuItem(name, box, entry, dict(ticks).get(name))
        )

    items = [item(row, *entry) for row, entry in enumerate(entries.items())]
    return Element("Menu", "", (x, y, 140, ROW * len(items)), items, floats=True)


def menu_bar(menus, ticks=()):
    items = [
        Submenu(name, (at * 60, 0, 60, ROW), entries, ticks)
        for at, (name, entries) in enumerate(menus.items())
    ]
    return Element("MenuBar", "", (0, 0, 300, ROW), items)


class ComboBox(Opener):
    """While it is closed, its options are only placeholders."""

    patterns, takes_focus = ("ExpandCollapse", "Value", "ItemContainer"), True

    def __init__(self, name, box, options, chosen=None):
        super().__init__("ComboBox", name, box)
        x, y, width, height = box
        self.group = {"chosen": chosen, "then": self.chose}
        self.field = None if chosen else self.add(Field("", (x, y, width - 20, height)))
        places = [(x, y + height + row * ROW, width, ROW) for row in range(len(options))]
        self.options = [
            Choice("ListItem", *own, self.group, floats=True) for own in zip(options, places, strict=True)
        ]
        self.add(*self.options)

    value = property(lambda self: self.field.text if self.field else self.group["chosen"])

    def children(self):
        return [part for part in self.parts if self.is_open or part is self.field]

    def state(self):
        return super().state() | {"ValueValue": self.value}

    def clicked(self):
        self.is_open = True
        self.window.popups.append((None, self))

    def chose(self):
        self.window.close_popups()
        if self.field:
            self.field.replace_all(self.group["chosen"])

    def FindItemByProperty(self, _after, _property, name):
        return next((each.as_("Element") for each in self.options if each.name == name), None)


class Pane(Element):
    patterns, offset = ("Scroll",), 0

    def length(self):
        return max(part.box[1] + part.box[3] for part in self.parts) - self.box[1]

    def inner_origin(self):
        x, y = self.parent.inner_origin()
        return x, y - self.offset

    def shows(self, bounds):
        _, top, _, height = self.bounds()
        return top - bounds[3] < bounds[1] < top + height

    def scroll_to(self, offset):
        self.offset = max(0, min(round(offset), self.length() - self.box[3]))

    def state(self):
        return {
            "ScrollHorizontalScrollPercent": -1.0,
            "ScrollVerticalScrollPercent": self.CurrentVerticalScrollPercent(),
            "ScrollVerticalViewSize": self.CurrentVerticalViewSize(),
        }

    def CurrentHorizontalScrollPercent(self):
        return -1

    def CurrentHorizontalViewSize(self):
        return 100

    def CurrentVerticalScrollPercent(self):
        hidden = self.length() - self.box[3]
        return self.offset * 100 / hidden if hidden > 0 else -1.0

    def CurrentVerticalViewSize(self):
        return min(self.box[3] * 100 / self.length(), 100.0)

    def SetScrollPercent(self, _, down):
        self.scroll_to((self.length() - self.box[3]) * down / 100)


class Row(Choice):
    patterns = (*Choice.patterns, "VirtualizedItem")
    is_real = False

    def Realize(self):
        self.is_real = True
        self.window.host.record(self.name)

    def ScrollIntoView(self):
        if not (self.is_real or self in self.parent.children()):
            raise Failure(NOT_AVAILABLE)
        super().ScrollIntoView()


class Cell(Element):
    patterns = ("GridItem",)

    def pointer(self, event, point):
        self.parent.pointer(event, point)


class VirtualList(Pane):
    """Has elements only for its rows in view, and for those that have been searched for."""

    patterns = ("Scroll", "Grid", "ItemContainer")

    def __init__(self, control, name, box, rows, row_control, headers=(), **properties):
        super().__init__(control, name, box, GridRowCount=lambda: len(self.rows), **properties)
        self.rows, self.row_control, self.group, self.made = rows, row_control, {}, {}
        self.given["GridColumnCount"] = len(rows[0])
        x, y, width, _ = box
        items = [
            Element("HeaderItem", name, (x + at * width // 2, y, width // 2, ROW))
            for at, name in enumerate(headers)
        ]
        self.head = [self.add(Element("Header", "", (x, y, width, ROW), items))] if headers else []

    def length(self):
        return len(self.head + self.rows) * ROW

    def row(self, number):
        if number not in self.made:
            x, y, width = (
                self.box[0],
                self.box[1] + (len(self.head) + number) * ROW,
                self.box[2] // len(self.rows[0]),
            )
            cells = [
                Cell("Text", text, (x + at * width, y, width, ROW), GridItemRow=number)
                for at, text in enumerate(self.rows[number])
            ]
            name = self.rows[number][0]
            row = Row(self.row_control, name, (x, y, self.box[2], ROW), self.group, cells)
            row.name = name if self.row_control == "ListItem" else ""
            self.made[number] = self.add(row)
        return self.made[number]

    def children(self):
        first, last = ((self.offset + edge) // ROW - len(self.head) for edge in (0, self.box[3] - 1))
        rows = [self.row(number) for number in range(max(first, 0), min(last + 1, len(self.rows)))]
        return self.head * (first < 0) + rows

    def FindItemByProperty(self, _after, _property, name):
        found = [
            number
            for number, row in enumerate(self.rows)
            if row[0] == name and self.row_control == "ListItem"
        ]
        return self.row(found[0]).as_("Element") if found else None
