"""What is asked of each kind of widget, in the words that a model would use."""

from dataclasses import dataclass, field
from typing import Any

Call = tuple[str, dict[str, Any]]
UPLOAD = "notes.txt"


@dataclass(frozen=True)
class Task:
    name: str
    initial: Any
    calls: list[Call]
    wanted: Any
    """The page's state afterwards."""
    shows: list[str] = field(default_factory=list)
    """What an observation must then hold."""
    reads: str | None = None
    """What the last call, a read, must give."""
    is_refused: bool = False


def _set(name: str, label: str, initial: Any, value: str, wanted: Any, *shows: str) -> Task:
    query = label if " " in label else f'"{label}"'
    return Task(name, initial, [("set_value", {"query": query, "value": value})], wanted, list(shows))


def _absent(label: str, initial: Any) -> Task:
    call = "set_value", {"query": f'"{label}"', "value": "Durian"}
    return Task("absent", initial, [call], initial, is_refused=True)


def _click(name: str, query: str, wanted: str) -> Task:
    return Task(name, None, [("click", {"query": query})], wanted)


def _read(name: str, query: str, initial: Any, text: str) -> Task:
    return Task(name, initial, [("read", {"query": query})], initial, reads=text)


_CODE = 'def area(shape):\n    if shape:\n        return (side\n\t* side)  \n\n    return {"a": [1]}\n'
_LONG = "\n".join(f"{'    ' * (number % 3)}value_{number} = call({number})" for number in range(1, 5_001))
_OUTPUT = "\n".join(f"line {number} of the output" for number in range(1, 201))
_GRID = "\n".join(f"Person {number}\tCity {number}\t{1000 + number}" for number in range(1, 501))
_SOURCE = 'textbox "Source"'
_OLD = "value_4321 = call(4321)"
_EDITING = [
    _set("set", _SOURCE, "old = 1\nolder = 2", _CODE, _CODE),
    _set("set long", _SOURCE, "old = 1", _LONG, _LONG),
    _set("clear", _SOURCE, _CODE, "", ""),
    _read("read long", _SOURCE, _LONG, _LONG),
    Task("type", "", [("type", {"query": _SOURCE, "text": _CODE})], _CODE),
    Task(
        "select and type",
        _LONG,
        [("select_text", {"query": _SOURCE, "text": _OLD}), ("type", {"text": "if (a):\n  b = '['"})],
        _LONG.replace(_OLD, "if (a):\n  b = '['"),
    ),
]

TASKS = {
    "select": [
        _set("first", "Fruit", None, "Cherry", "cherry", "Cherry"),
        _set("other", "Fruit", "apple", "Mango", "mango", "Mango"),
        _absent("Fruit", "apple"),
    ],
    "search": [
        _set("first", "Country", None, "Norway", "norway", "Norway"),
        _set("part of others", "Country", "norway", "Guinea", "guinea", "Guinea"),
        _absent("Country", "norway"),
    ],
    "remote": [_set("first", "Country", None, "Niger", "niger", "Niger")],
    "long": [_set("far", "Item", None, "Item 431", "item 431", "Item 431")],
    "multiple": [
        _set("first", "Fruit", [], "Banana\nLemon", ["banana", "lemon"], "Banana", "Lemon"),
        _set("others", "Fruit", ["apple", "cherry"], "Cherry\nMango", ["cherry", "mango"], "Cherry", "Mango"),
    ],
    "tags": [_set("new", "Tags", [], "green\nred", ["green", "red"], "green", "red")],
    "suggest": [
        _set("offered", "Fruit", "", "Cherry", "Cherry", "Cherry"),
        _set("free", "Fruit", "", "Kiwi", "Kiwi", "Kiwi"),
    ],
    "nested": [_set("path", "Place", None, "Europe > Norway > Oslo", "oslo", "Oslo")],
    "date": [
        _set("first", "Date", None, "2027-03-15", "2027-03-15", "15"),
        _set("other", "Date", "2026-05-20", "2024-02-09", "2024-02-09", "9"),
    ],
    "time": [_set("first", "Time", None, "14:30", "14:30", "30")],
    "datetime": [_set("first", "Start", None, "2027-03-15T14:30", "2027-03-15T14:30", "15", "30")],
    "range": [_set("first", "Stay", None, "2027-03-15/2027-04-02", ["2027-03-15", "2027-04-02"], "15")],
    "slider": [_set("up", "Volume", 10, "73", 73, '= "73"')],
    "rating": [_set("up", "Stars", 2, "4", 4)],
    "number": [_set("other", "Amount", 7, "1250", 1250, "250")],
    "switch": [_set("on", "Alerts", False, "true", True, " checked")],
    "radio": [_set("other", "Size", "small", "Large", "large", "Large")],
    "phone": [_set("first", "Phone", None, "5551234567", "5551234567", "4567")],
    "code": [_set("first", "Code", None, "482913", "482913")],
    "upload": [_set("first", "Upload", None, UPLOAD, UPLOAD)],
    "tree": [_click("closed", 'treeitem "Europe" > treeitem "Norway" > treeitem "Oslo"', "oslo")],
    "grid": [_read("read", "table", None, _GRID), _click("far", '"Person 431"', "Person 431")],
    "cell": [
        _set("near", 'cell "City 3"', None, "Oslo", ["Person 3", "Oslo"], "Oslo"),
        _set("far", 'row "Person 87 *" > cell "City 87"', None, "Oslo", ["Person 87", "Oslo"], "Oslo"),
    ],
    "editor": _EDITING,
    "rich": _EDITING,
    "terminal": [
        _read("read", "textbox", _OUTPUT, _OUTPUT),
        Task(
            "type",
            "",
            [("type", {"query": "textbox", "text": "ls -l", "submit": True})],
            "ls -l",
            ["ran ls -l"],
        ),
    ],
}
