"""The accessibility elements of the simulated macOS, from which its applications are built."""

import itertools
from dataclasses import dataclass

from tests.stand_ins.editing import Editable, units

elements = {}
_numbers = itertools.count(1)


class Element:
    """An attribute may be a function. `setters` and `actions` have one for each that it offers."""

    refusals = 0
    """How many more calls it will turn down at once."""

    def __init__(self, role, title="", box=None, children=(), press=None, **attributes):
        self.id, self.box, self.parent, self.parts = next(_numbers), box, None, []
        self.given = {"AXRole": role, "AXTitle": title, **attributes}
        self.setters, self.actions = {}, {"AXPress": press} if press else {}
        elements[self.id] = self
        self.add(*children)

    def add(self, *children):
        for child in children:
            child.parent = self
        self.parts += children
        return children[0] if children else None

    @property
    def app(self):
        return self.parent and self.parent.app

    def below(self):
        for child in self.parts:
            yield child
            yield from child.below()

    def attributes(self):
        place = {"AXPosition": self.box[:2], "AXSize": self.box[2:]} if self.box else {}
        own = {
            "AXChildren": self.parts,
            "AXParent": self.parent,
            "AXFocused": self.app.focus is self,
            **place,
        }
        return own | {name: it() if callable(it) else it for name, it in self.given.items()}

    def clicked(self):
        self.actions.get("AXPress", lambda: None)()

    def key(self, chord):
        return False

    def character(self, character):
        pass


class Field(Editable, Element):
    def __init__(self, title, box, text="", role="AXTextField", **attributes):
        super().__init__(role, title, box, **attributes)
        self.text = self.kept = text
        self.is_multiline = role == "AXTextArea"
        self.setters = {
            "AXFocused": lambda _: self.clicked(),
            "AXValue": lambda text: setattr(self, "text", text),
            "AXSelectedText": lambda text: self.replace_selection(text),
            "AXSelectedTextRange": self.select,
        }

    def select(self, span):
        native = self.text.encode("utf-16-le")
        self.anchor, self.caret = (len(native[: end * 2].decode("utf-16-le")) for end in (span[0], sum(span)))

    def attributes(self):
        span = units(self.text[: self.selection[0]]), units(self.selected)
        return super().attributes() | {
            "AXValue": self.text,
            "AXSelectedText": self.selected,
            "AXSelectedTextRange": span,
        }

    def clicked(self):
        self.app.focus = self

    def key(self, chord):
        return self.edit(chord, self.app.desktop)

    def character(self, character):
        self.replace_selection(character)


@dataclass(eq=False)
class Surface:
    element: Element
    pid: int
    level: int = 0


class App(Element):
    identifier, is_in_dock = "test.app", True

    def __init__(self, desktop):
        super().__init__("AXApplication", type(self).__name__)
        self.desktop, self.pid, self.focus, self.events, self.shortcuts = (
            desktop,
            1000 + self.id,
            None,
            [],
            {},
        )
        self.given |= {"AXWindows": self.windows, "AXFocusedWindow": self.key_window}
        self.setters["AXFrontmost"] = lambda _: desktop.activate(self)
        self.is_frozen = False
        desktop.apps[self.pid] = self

    app = property(lambda self: self)

    def windows(self):
        return [part for part in self.parts if part.given["AXRole"] == "AXWindow"]

    def key_window(self):
        return next(reversed(self.windows()), None)

    def show(self, element, parent=None, level=0, pid=None):
        self.desktop.stack.append(Surface((parent or self).add(element), pid or self.pid, level))
        return element

    def window(self, title, box, children, subrole="AXStandardWindow", level=0):
        close = Element("AXButton", AXSubrole="AXCloseButton", press=lambda: self.hide(window))
        window = Element("AXWindow", title, box, [*children, close], AXSubrole=subrole, AXCloseButton=close)
        window.setters = {
            "AXPosition": lambda corner: setattr(window, "box", (*corner, *window.box[2:])),
            "AXSize": lambda size: setattr(window, "box", (*window.box[:2], *size)),
        }
        return self.show(window, level=level)

    def hide(self, element):
        self.desktop.stack = [each for each in self.desktop.stack if each.element is not element]
        element.parent.parts.remove(element)
        element.parent = None

    def quit(self):
        self.desktop.stack = [each for each in self.desktop.stack if each.element.app is not self]
        del self.desktop.apps[self.pid]

    def open(self, file):
        pass
