"""Tasks about widgets that are built from plain elements."""

import re
from datetime import datetime

from ..agent import Agent, Line, first, named
from .registry import solves


async def pick_date(agent: Agent, field: str) -> None:
    wanted = datetime.strptime(agent.asked(r"([\d/]{10})")[0], "%m/%d/%Y")
    await agent.click(named("textbox", field))
    while True:
        await agent.look()
        (title,) = [line.name for line in agent.all("text") if re.fullmatch(r"\w+ \d{4}", line.name)]
        shown = datetime.strptime(title, "%B %Y")
        if shown == wanted.replace(day=1):
            return await agent.click(named("link", str(wanted.day)))
        await agent.click("Prev" if wanted < shown else "Next")


@solves("choose-date")
async def a_date_picker(agent: Agent) -> None:
    await pick_date(agent, "Date")
    await agent.submit()


async def suggestions(agent: Agent, field: str, text: str) -> list[Line]:
    await agent.call("type", named("textbox", field), text=text, expect=named("listitem", f"*{text}*"))
    await agent.look(offscreen=True)
    return agent.all("listitem")


@solves("use-autocomplete")
async def an_autocomplete(agent: Agent) -> None:
    start, end, *_ = *agent.quoted(), ""
    offered = await suggestions(agent, "Tags", start)
    await agent.click(
        first(line for line in offered if line.name.startswith(start) and line.name.endswith(end))
    )
    await agent.submit()


async def slide(agent: Agent, place: int, wanted: int) -> None:
    """The handle takes arrow keys, and a text beside it tells its value. An upright one is a button."""
    handle = (agent.all("slider") or agent.all("button", hint="slider"))[place]
    while steps := wanted - int(agent.all("text")[place].name):
        await agent.call(
            "key", handle, keys=" ".join(["right" if steps > 0 else "left"] * min(abs(steps), 50))
        )
        await agent.look()


@solves("use-slider", "use-slider-2")
async def sliders(agent: Agent) -> None:
    for place, value in enumerate(re.findall(r"-?\d+", agent.task)):
        await slide(agent, place, int(value))
    await agent.submit()


@solves("form-sequence")
async def a_slider_and_a_box(agent: Agent) -> None:
    value, box = agent.asked(r"Select (-?\d+) .* the (\d)")
    await slide(agent, 0, int(value))
    await agent.click(agent.all("checkbox")[int(box) - 1])
    await agent.submit()


@solves("use-spinner")
async def a_spinner(agent: Agent) -> None:
    value = int(agent.asked(r"(-?\d+)")[0])
    await agent.click(*[agent.first("button", hint=" up" if value > 0 else " down")] * abs(value))
    await agent.submit()


@solves("form-sequence-3")
async def a_hand_made_drop_down(agent: Agent) -> None:
    await agent.click(agent.first("button"), agent.asked("Choose (.*) from")[0])
    await agent.click(named("button", agent.quoted()[0]))


@solves("click-menu-2")
async def a_menu_with_icons(agent: Agent) -> None:
    await agent.click('button "Menu"')
    wanted = agent.asked(r'labeled "(.*)"')[0]
    path = ["Playback"] * (wanted in ("Prev", "Stop", "Play", "Next")) + [wanted]
    await agent.click(" > ".join(named("menuitem", name) for name in path))


@solves("drag-items", "drag-items-grid")
async def an_item_dragged(agent: Agent) -> None:
    items = agent.all("listitem")
    name, way = agent.asked(r"Drag (\S+) (.*)\.")
    start = [item.name for item in items].index(name)
    width = 3 if len(items) == 9 else 1
    if place := re.search(r"\d", way):
        end = int(place[0]) - 1
    elif "by one" in way:
        end = start + {"up": -width, "down": width, "left": -1, "right": 1}[way.split()[0]]
    else:
        row = 0 if "top" in way else len(items) // width - 1 if "bottom" in way else 1
        end = row * width + (0 if "left" in way else width - 1 if "right" in way else width // 2)
    await agent.call("drag", items[start], to=items[end].ref)


@solves("drag-sort-numbers")
async def numbers_sorted_by_dragging(agent: Agent) -> None:
    for place in range(len(agent.all("listitem"))):
        rest = agent.all("listitem")[place:]
        if (least := min(rest, key=lambda line: int(line.name))) is not rest[0]:
            await agent.call("drag", least, to=rest[0].ref)
            await agent.look()
    await agent.submit()


@solves("text-editor")
async def styled_text(agent: Agent) -> None:
    if part := re.search(r"give the text (.*) the (style|color)", agent.task):
        await agent.call("select_text", "textbox", text=part[1], occurrence=1)
    else:
        await agent.call("key", "textbox", keys="ctrl+a")
    kind, style = agent.asked(r"the (style|color) (\w+)")
    if kind == "color":
        await agent.click(agent.first("button", hint="picker"))
        await agent.look()
        await agent.click(agent.first("button", hint=style))
    else:
        await agent.call("key", keys=f"ctrl+{style[0]}")
    await agent.submit()
