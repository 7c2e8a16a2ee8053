"""Each scene adds widgets to a case, with that many behaviours, and the calls that use them."""

import random
from typing import Any

from . import behaviours, widgets
from .masks import masked
from .spec import Call, Case, Condition, Widget

_VALUE_KINDS = ["text", "text", "checkbox", "radio", "select", "slider"]
_PATIENT_MS = 3000
_BRIEF_MS = 400
"""For a condition that is meant to fail."""


def set_one(case: Case, chance: random.Random, count: int) -> None:
    widget = _control(case, chance, chance.choice(_VALUE_KINDS), count)
    call = _setting(widget, chance)
    if chance.random() < 0.2:
        widget["done"] = f"{widget['label']} was stored"
        _expect(call, widget, Condition(widget["done"]))
    call.by_ref = chance.random() < 0.2
    case.calls.append(call)


def type_text(case: Case, chance: random.Random, count: int) -> None:
    widget = _control(case, chance, "text", count)
    # With nothing in the field, the result does not depend on where the caret is.
    widget["value"] = ""
    setting = _setting(widget, chance)
    arguments = {"query": setting.arguments["query"], "text": setting.arguments["value"]}
    call = Call("type", arguments, setting.asked, setting.wanted, confirmable=True)
    if chance.random() < (0.75 if count else 0.5):
        widget["markup"] = "input" if widget["markup"] in ("textarea", "editable") else widget["markup"]
        call.arguments["submit"], call.confirmable = True, False
        if chance.random() < 0.6:
            _expect(call, widget, Condition(widget["submitted"]))
    case.calls.append(call)


def fill_form(case: Case, chance: random.Random, count: int) -> None:
    fields = [_control(case, chance, chance.choice(_VALUE_KINDS), 0) for _ in range(chance.randint(2, 3))]
    if count and chance.random() < 0.25:
        fields[-1]["behaviours"]["resets"] = {"other": fields[0]["id"]}
        count -= 1
    _misbehave(case, chance, chance.choice(fields), count)
    calls = [_setting(widget, chance) for widget in fields]
    steps = [{"do": call.tool, "timeout_ms": 1500, **call.arguments} for call in calls]
    wanted = {name: value for call in calls for name, value in call.wanted.items()}
    case.calls.append(Call("batch", {"steps": steps}, list(wanted), wanted, confirmable=True))


def press(case: Case, chance: random.Random, count: int) -> None:
    widget = _control(case, chance, "button", count)
    call = Call("click", {"query": widgets.query_for(widget, chance)}, [widget["id"]])
    gone = Condition(widget["idle"], gone=True)
    # The third holds already, and so confirms nothing.
    conditions = [Condition(widget["done"]), gone, Condition(case.title), None]
    if condition := chance.choices(conditions, [4, 3, 0.5, 5 if count else 1])[0]:
        _expect(call, widget, condition)
        call.confirmable = condition.text != case.title
    call.by_ref = chance.random() < 0.2
    case.calls.append(call)
    if len(case.calls) < 3 and chance.random() < 0.3:
        case.calls.append(_asking(f'text "{gone.text}" gone', gone, chance))


def look_at_list(case: Case, chance: random.Random, count: int) -> None:
    widget = widgets.add(case, chance, "list")
    if count and case.surface != "page":
        widget["behaviours"]["virtualised"] = {}
        widget["count"] = chance.choices([150, 2800], [9, 1])[0]
    elif count and chance.random() < 0.15:
        widget["behaviours"]["deep"] = {"levels": chance.choice([80, 700])}
    elif count:
        widget["markup"] = chance.choice(["grid", "list", "plain"])
        widget["behaviours"]["virtualised"] = {"counted": chance.random() < 0.5}
        widget["count"] = chance.choice([200, 1000])
    if chance.random() < 0.4:
        where = {} if case.surface == "page" else {"query": "table"}
        case.calls.append(Call("read", {"max_chars": 200_000, **where}))
    else:
        # The last of these is not in the list, and so is truly gone.
        name = widgets.entry(widget, widget["count"] + chance.choice([-1, -2, -3, 5]))
        case.calls.append(_asking(f'"{name}*" gone', Condition(name, gone=True), chance))


def use_row(case: Case, chance: random.Random, count: int) -> None:
    widget = widgets.add(case, chance, "list")
    name = widgets.entry(widget, chance.randrange(3))
    query = f'{"listitem" if widget["markup"] == "list" else "row"} "{name}*"'
    query += f' > button "{widget["verb"]}"' * (case.surface == "page")
    call = Call("click", {"query": query}, [f"{widget['id']}/{name}"], by_ref=True)
    if count and chance.random() < 0.3:
        call = _among_duplicates(case, chance, widget)
    elif count:
        widget["behaviours"]["recycled"] = {}
        if count > 1 and chance.random() < 0.7:
            widget["behaviours"]["ticking"] = {"ms": chance.choice([50, 100])}
        if count > 1 and case.surface == "page" and chance.random() < 0.4:
            widget["behaviours"]["virtualised"] = {"counted": chance.random() < 0.5}
            widget |= {"count": 200, "markup": "list" if widget["markup"] == "list" else "grid"}
    case.calls.append(call)


def _among_duplicates(case: Case, chance: random.Random, widget: Widget) -> Call:
    """Two rows answer to the query, so it asks for neither."""
    is_page = case.surface == "page"
    widget["count"] = chance.choices([80, 600, 6500], [4, 4, 1])[0] if is_page else 150
    widget["behaviours"]["duplicates"] = {"rows": [1, widget["count"] - 2], "name": "Approve"}
    # Then every row has that button, and only those two are enabled.
    widget["behaviours"]["duplicates"]["among_disabled"] = is_page and chance.random() < 0.6
    return Call("click", {"query": 'button "Approve"' if is_page else 'row "Approve*"'})


def _control(case: Case, chance: random.Random, kind: str, count: int) -> Widget:
    widget = widgets.add(case, chance, kind)
    _misbehave(case, chance, widget, count)
    return widget


def _misbehave(case: Case, chance: random.Random, widget: Widget, count: int) -> None:
    behaviours.give(widget, case.surface, chance, count)
    if "moves_focus" in widget["behaviours"]:
        widget["behaviours"]["moves_focus"]["to"] = widgets.add(case, chance, "button")["id"]
    if "commit" in widget["behaviours"] and case.surface == "page":
        widget["markup"] = "input"


def _setting(widget: Widget, chance: random.Random) -> Call:
    its = widget["behaviours"]
    value = wanted = widgets.another_value(widget, chance)
    if "mask" in its:
        template = its["mask"]["template"]
        value = "ab-12 cd" if template == "upper" else str(chance.randrange(2 * 10**9, 10**10))
        wanted = masked(template, value)
    if "highlight" in its:
        its["highlight"]["option"], widget["value"] = value, None
    # A field interrupts only once its text is complete, as a PIN does.
    widget["complete"] = wanted
    arguments: dict[str, Any]
    if widget["kind"] == "radio":
        tool, arguments = "click", {"query": f'radio "{value}"'}
    elif widget["kind"] == "checkbox" and chance.random() < 0.5:
        tool, arguments = "click", {"query": widgets.query_for(widget, chance)}
    else:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        tool, arguments = "set_value", {"query": widgets.query_for(widget, chance), "value": text}
    return Call(tool, arguments, [widget["id"]], {widget["id"]: wanted}, confirmable=True)


def _expect(call: Call, widget: Widget, condition: Condition) -> None:
    its = widget["behaviours"]
    is_doomed = bool({"dead", "stranger", "dialog", "commit", "moves_focus", "redrawn"} & set(its))
    is_doomed |= its.get("optimistic", {}).get("fails", False)
    delays = sum(settings.get("ms", 0) for settings in its.values())
    call.arguments["expect"] = f'text "{condition.text}"' + " gone" * condition.gone
    call.arguments["timeout_ms"] = _BRIEF_MS + delays if is_doomed else _PATIENT_MS
    call.condition, call.confirmable = condition, True


def _asking(pattern: str, condition: Condition, chance: random.Random) -> Call:
    if chance.random() < 0.6:
        return Call("verify", {"that": pattern}, condition=condition)
    return Call("wait", {"until": pattern, "timeout_ms": 150}, condition=condition)
