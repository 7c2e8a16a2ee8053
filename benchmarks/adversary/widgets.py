"""Well-behaved widgets with varied labels and markup."""

import random

from .spec import Case, Widget

CHOICES = {
    "Colour": ["Red", "Teal", "Amber", "Violet"],
    "Country": ["France", "Japan", "Côte d'Ivoire", "Peru"],
    "Repeat": ["Never", "Daily", "Weekly", "Monthly"],
    "Paper size": ["A4", "A5", "Letter", "Legal"],
    "Delivery": ["Courier", "Pick up", "Post", "Locker"],
    "Priority": ["Low", "Normal", "High", "Urgent"],
}
_LABELS = {
    "text": ["Full name", "Street", "Project title", "Référence", "Nickname", "Account no. 2", "Subject"],
    "checkbox": ["Email alerts", "Remember me", "Dark theme", "Share usage data", "Gift wrap", "Auto-renew"],
    "radio": list(CHOICES),
    "select": list(CHOICES),
    "slider": ["Volume", "Brightness", "Zoom level", "Opacity", "Quality", "Contrast"],
    "button": ["Save", "Send", "Publish", "Apply changes", "Archive", "Sync now", "Delete account"],
    "list": ["Orders", "Jobs", "Threads", "Invoices"],
    "clock": ["Elapsed", "Uptime", "Received"],
}
_PAGE_MARKUP = {
    "text": ["input", "input", "search", "textarea", "editable"],
    "checkbox": ["native", "native", "aria", "switch"],
    "radio": ["native", "aria"],
    "select": ["native", "combobox", "listbox"],
    "button": ["native", "native", "aria", "input"],
    "list": ["table", "grid", "list"],
}
_DESKTOP_MARKUP = {"gtk": {"checkbox": ["native", "native", "switch"]}, "qt": {}}
_ROLES = {"text": "textbox", "checkbox": "checkbox", "slider": "slider", "select": "combobox"}
_THINGS = ["Draft", "Report", "Profile", "Letter", "Budget", "Album", "Ticket", "Survey", "Agenda", "Recipe"]
TEXTS = ["Ada", "plan b", "héllo 世界", "12", "O'Neil & Sons", "x-9/4", "Quarterly figures"]


def add(case: Case, chance: random.Random, kind: str) -> Widget:
    """Labels and lines are unique in a case, so that only a behaviour makes a query ambiguous."""
    taken = [widget["label"] for widget in case.widgets]
    markups = _PAGE_MARKUP if case.surface == "page" else _DESKTOP_MARKUP[case.surface]
    label = chance.choice([each for each in _LABELS[kind] if each not in taken])
    thing = f"{chance.choice(_THINGS)} {'ABCDEFGHIJKLMNOP'[len(taken)]}"
    widget: Widget = {
        "id": f"{kind}{len(taken)}",
        "kind": kind,
        "label": label,
        "markup": chance.choice(markups.get(kind, ["native"])),
        "naming": chance.choice(["for", "wrapped", "aria-label", "aria-labelledby"]),
        "value": None,
        "idle": "",
        "done": "",
        "behaviours": {},
    }
    if kind == "text":
        widget |= {"value": chance.choice(["", "old text"]), "submitted": f"{thing} was submitted"}
    elif kind == "checkbox":
        widget["value"] = chance.random() < 0.3
    elif kind in ("radio", "select"):
        widget |= {"options": CHOICES[label], "value": chance.choice(CHOICES[label])}
    elif kind == "slider":
        widget["value"] = chance.randrange(0, 101, 5)
    elif kind == "button":
        widget |= {"value": False, "idle": f"{thing} is waiting", "done": f"{thing} was handled"}
    elif kind == "list":
        widget |= {"noun": label[:-1], "first": chance.randrange(1000, 3000), "count": chance.randint(3, 7)}
        widget["verb"] = chance.choice(["Open", "Cancel", "Retry"])
    case.widgets.append(widget)
    return widget


def another_value(widget: Widget, chance: random.Random) -> object:
    if widget["kind"] == "checkbox":
        return not widget["value"]
    values = {"text": TEXTS, "slider": range(0, 101, 5)}.get(widget["kind"]) or widget["options"]
    return chance.choice([value for value in values if value != widget["value"]])


def query_for(widget: Widget, chance: random.Random) -> str:
    """By role only where the markup leaves no doubt about it."""
    if widget["kind"] == "button":
        return f'button "{widget["label"]}"'
    if widget["markup"] in ("switch", "search", "listbox") or chance.random() < 0.4:
        return f'"{widget["label"]}"'
    return f'{_ROLES[widget["kind"]]} "{widget["label"]}"'


def entry(widget: Widget, index: int) -> str:
    """Numbers start at 1000, so that no entry of a list that is queried by name begins with another."""
    return f"{widget['noun']} {widget['first'] + index}"
