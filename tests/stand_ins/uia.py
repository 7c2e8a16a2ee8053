"""The applications' side of the stand-in for UI Automation. It runs under Wine.

An element answers the methods of Microsoft's client interfaces under their own names. The numbers are those
of Microsoft's documentation, and not the runtime's.
"""

import itertools

IDS = {
    "RuntimeId": 30000, "BoundingRectangle": 30001, "ControlType": 30003, "Name": 30005,
    "HasKeyboardFocus": 30008, "IsEnabled": 30010, "AutomationId": 30011, "ClassName": 30012,
    "HelpText": 30013, "IsPassword": 30019, "NativeWindowHandle": 30020, "IsOffscreen": 30022,
    "FrameworkId": 30024, "IsRequiredForForm": 30025, "IsExpandCollapsePatternAvailable": 30028,
    "IsGridItemPatternAvailable": 30029, "IsGridPatternAvailable": 30030, "IsInvokePatternAvailable": 30031,
    "IsScrollPatternAvailable": 30034, "IsScrollItemPatternAvailable": 30035,
    "IsSelectionItemPatternAvailable": 30036, "IsTextPatternAvailable": 30040,
    "IsTogglePatternAvailable": 30041, "IsValuePatternAvailable": 30043, "ValueValue": 30045,
    "ValueIsReadOnly": 30046, "RangeValueValue": 30047, "RangeValueMinimum": 30049,
    "RangeValueMaximum": 30050, "ScrollHorizontalScrollPercent": 30053,
    "ScrollVerticalScrollPercent": 30055, "ScrollVerticalViewSize": 30056, "GridRowCount": 30062,
    "GridColumnCount": 30063, "GridItemRow": 30064, "ExpandCollapseExpandCollapseState": 30070,
    "SelectionItemIsSelected": 30079, "ToggleToggleState": 30086, "LegacyIAccessibleState": 30096,
    "LegacyIAccessibleDefaultAction": 30100, "AriaRole": 30101, "AriaProperties": 30102,
    "IsItemContainerPatternAvailable": 30108, "IsSpreadsheetPatternAvailable": 30128, "HeadingLevel": 30173,
}  # fmt: skip
NAMES = {number: name for name, number in IDS.items()}
PATTERNS = {
    10000: "Invoke", 10002: "Value", 10003: "RangeValue", 10004: "Scroll", 10005: "ExpandCollapse",
    10006: "Grid", 10007: "GridItem", 10010: "SelectionItem", 10012: "Table", 10014: "Text",
    10015: "Toggle", 10017: "ScrollItem", 10018: "LegacyIAccessible", 10019: "ItemContainer",
    10020: "VirtualizedItem",
}  # fmt: skip
_CONTROLS = """
Button Calendar CheckBox ComboBox Edit Hyperlink Image ListItem List Menu MenuBar MenuItem ProgressBar
RadioButton ScrollBar Slider Spinner StatusBar Tab TabItem Text ToolBar ToolTip Tree TreeItem Custom Group
Thumb DataGrid DataItem Document SplitButton Window Pane Header HeaderItem Table TitleBar
"""
CONTROLS = {name: number for number, name in enumerate(_CONTROLS.split(), 50000)}
E_FAIL, NOT_AVAILABLE, TIMEOUT = 0x80004005, 0x80040201, 0x80131505
CHILDREN, DESCENDANTS = 2, 4
DEEPEST = 60

objects = {}
_numbers = itertools.count(1)


class Failure(Exception):
    """With its HRESULT."""


class Remote:
    def __init__(self):
        self.id = next(_numbers)
        objects[self.id] = self

    def as_(self, interface):
        return {"is": f"IUIAutomation{interface}", "id": self.id}


def array(items, of="Element"):
    return {"is": f"IUIAutomation{of}Array", "items": list(items)}


class Element(Remote):
    """`box` is counted from its window's client area. A property may be a function."""

    patterns = ()
    takes_focus = False
    failures = 0
    """How many more reads of it will fail."""

    def __init__(self, control, name="", box=None, children=(), **properties):
        super().__init__()
        self.name, self.box, self.parent, self.is_shown = name, box, None, True
        self.given = {"ControlType": CONTROLS.get(control, control), **properties}
        self.parts = []
        self.add(*children)

    def add(self, *children):
        for child in children:
            child.parent = self
        self.parts += children
        return children[0] if children else None

    def children(self):
        return [part for part in self.parts if part.is_shown]

    def below(self, depth=DEEPEST):
        for child in self.children() if depth else ():
            yield child
            yield from child.below(depth - 1)

    @property
    def window(self):
        return self.parent.window

    def inherited(self, name):
        return self.given.get(name) or (self.parent and self.parent.inherited(name))

    def inner_origin(self):
        return self.parent.inner_origin()

    def bounds(self):
        if self.box:
            x, y = self.parent.inner_origin()
            return [x + self.box[0], y + self.box[1], *self.box[2:]]
        return None

    def shows(self, bounds):
        return self.parent.shows(bounds)

    def state(self):
        return {}

    def properties(self):
        bounds = self.bounds()
        own = {
            "RuntimeId": [42, self.window.handle, self.id],
            "Name": self.name,
            "FrameworkId": self.inherited("FrameworkId"),
            "BoundingRectangle": bounds,
            "IsOffscreen": bool(bounds and self.parent and not self.parent.shows(bounds)),
            "HasKeyboardFocus": self.window.focus is self and self.window.is_active,
            **{f"Is{pattern}PatternAvailable": True for pattern in self.patterns},
        }
        return own | self.state() | {name: it() if callable(it) else it for name, it in self.given.items()}

    def cached(self, request, scope=None, depth=0):
        scope = request["scope"] if scope is None else scope
        if depth > DEEPEST:
            raise Failure(TIMEOUT)
        if self.failures:
            self.failures -= 1
            raise Failure(E_FAIL)
        properties = {IDS.get(name): value for name, value in self.properties().items() if value is not None}
        own = self.as_("Element") | {
            "cache": {key: properties[key] for key in request["properties"] & properties.keys()}
        }
        if scope & (CHILDREN | DESCENDANTS) and (children := self.children()):
            own["children"] = array(
                child.cached(request, scope & DESCENDANTS, depth + 1) for child in children
            )
        return own

    def is_alive(self):
        return self.parent is not None and self in self.parent.parts and self.parent.is_alive()

    def clicked(self):
        pass

    def pointer(self, event, point):
        """Gets events such as `press left` from the press on it until the release."""
        if event == "press left" and self.takes_focus:
            self.SetFocus()
        if event == "release left" and holds(self.bounds(), point) and self.given.get("IsEnabled", True):
            self.clicked()

    def key(self, chord):
        return False

    def character(self, character):
        pass

    def BuildUpdatedCache(self, request):
        return self.cached(request)

    def CurrentName(self):
        return self.properties()["Name"]

    def CurrentIsPassword(self):
        return self.properties().get("IsPassword", False)

    def CurrentBoundingRectangle(self):
        return self.bounds()

    def GetCurrentPattern(self, number):
        return self.as_(f"{PATTERNS[number]}Pattern") if PATTERNS.get(number) in self.patterns else None

    def FindAll(self, scope, condition):
        number, wanted = condition["holds"]
        among = self.below() if scope & DESCENDANTS else self.children()
        return array(each.as_("Element") for each in among if each.properties().get(NAMES[number]) == wanted)

    def FindFirst(self, scope, condition):
        return next(iter(self.FindAll(scope, condition)["items"]), None)

    def SetFocus(self):
        self.window.focus = self


def holds(bounds, point):
    return bool(bounds) and all(
        bounds[axis] <= point[axis] < bounds[axis] + bounds[axis + 2] for axis in (0, 1)
    )


class Client:
    """The methods of IUIAutomation and of its walker."""

    def __init__(self, windows):
        self.windows = windows

    def ElementFromHandle(self, handle):
        return self.ElementFromHandleBuildCache(handle, {"scope": 1, "properties": []})

    def ElementFromHandleBuildCache(self, handle, request):
        if handle not in self.windows:
            raise Failure(NOT_AVAILABLE)
        return self.windows[handle].cached(request)

    def GetParentElement(self, element):
        return element.parent and element.parent.as_("Element")

    def GetParentElementBuildCache(self, element, request):
        return element.parent and element.parent.cached(request)

    def answer(self, this, method, arguments):
        def resolved(given):
            if not (isinstance(given, dict) and "id" in given):
                return given
            if not objects[given["id"]].is_alive():
                raise Failure(NOT_AVAILABLE)
            return objects[given["id"]]

        try:
            return {
                "value": getattr(resolved(this) if "id" in this else self, method)(*map(resolved, arguments))
            }
        except Failure as failure:
            return {"error": failure.args[0]}
