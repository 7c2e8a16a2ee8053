"""Tasks about finding the right thing to click."""

import re

from ..agent import Agent, Stuck, named, parse
from .registry import solves


@solves("click-test")
async def the_only_button(agent: Agent) -> None:
    await agent.click("button")


@solves("click-test-2", "click-button-sequence")
async def buttons_in_turn(agent: Agent) -> None:
    await agent.click(*(named("button", name) for name in re.findall("ONE|TWO", agent.task)))


@solves("click-button", "click-link", "unicode-test")
async def the_quoted_button(agent: Agent) -> None:
    await agent.click(agent.first("button", agent.quoted()[0]))


@solves("ascending-numbers")
async def ascending_numbers(agent: Agent) -> None:
    """The first click hides the numbers, so their places are noted beforehand."""
    for line in sorted(parse(await agent.call("resolve", "button")), key=lambda line: int(line.name)):
        x, y, width, height = map(int, re.findall(r"-?\d+", line.key("bounds")))
        await agent.call("click", x=x + width // 2, y=y + height // 2)


@solves("click-checkboxes", "click-checkboxes-large", "click-checkboxes-transfer", "click-option")
async def boxes(agent: Agent) -> None:
    names = agent.asked("Select (.*) and click")[0].split(", ")
    await agent.click(*(line for line in agent.all() if line.name in names))
    await agent.submit()


@solves("click-widget")
async def a_kind_of_widget(agent: Agent) -> None:
    kind = agent.quoted()[0]
    fields = [line for line in agent.all("textbox") if line.has("multiline") == (kind == "textarea")]
    await agent.click(fields[0] if kind.startswith("text") else agent.first(kind))


@solves("click-dialog", "click-dialog-2")
async def a_dialogs_button(agent: Agent) -> None:
    name = agent.quoted()[0]
    await agent.click("dialog > " + named("button", "Close" if name == "x" else name))


@solves("click-tab")
async def a_tab(agent: Agent) -> None:
    await agent.click(named("tab", agent.asked(r"(Tab #\d)")[0]))


@solves("click-tab-2", "click-tab-2-hard", "click-collapsible-2")
async def a_link_in_some_tab(agent: Agent) -> None:
    unseen = [tab for tab in agent.all("tab") if not tab.has("expanded")]
    while not (links := agent.all("button", agent.quoted()[0])):
        await agent.click(unseen.pop(0))
        await agent.look(offscreen=True)
    await agent.click(links[0])


@solves("click-collapsible")
async def a_section(agent: Agent) -> None:
    await agent.click('tab "Section*"')
    await agent.submit()


@solves("click-menu")
async def a_path_of_menus(agent: Agent) -> None:
    names = agent.asked("Select (.*)")[0].split(">")
    await agent.click(" > ".join(named("menuitem", name) for name in names))


@solves("navigate-tree")
async def a_file_in_a_tree(agent: Agent) -> None:
    while not (found := agent.all(name=agent.quoted()[0])):
        await agent.click(agent.first("button", hint="expandable"))
        await agent.look(offscreen=True)
    await agent.click(found[-1])


@solves("focus-text", "focus-text-2")
async def the_nth_field(agent: Agent) -> None:
    await agent.click(agent.nth(agent.all("textbox")))


@solves("odd-or-even")
async def odd_or_even(agent: Agent) -> None:
    for entry in agent.all("listitem"):
        await agent.click(entry.inner[0 if int(entry.name) % 2 else 1])
    await agent.submit()


@solves("generate-number")
async def a_fitting_number(agent: Agent) -> None:
    def fits(number: int) -> bool:
        if bound := re.search(r"(less|greater) than (\d+)", agent.task):
            return number < int(bound[2]) if bound[1] == "less" else number > int(bound[2])
        return number % 2 == ("odd" in agent.task)

    for _ in range(100):
        await agent.click("Generate")
        await agent.look()
        if fits(int(agent.first("text").name)):
            return await agent.submit()
    raise Stuck("no number fitted")


@solves("buy-ticket")
async def the_best_ticket(agent: Agent) -> None:
    buttons = agent.all("button")
    costs = [int(button.name.partition("$")[2]) for button in buttons]
    durations = [minutes(line.name) for line in agent.all("text") if line.name[0].isdigit()]
    await agent.click(buttons[best(agent.task, costs, durations)])


def minutes(text: str) -> int:
    hours, rest = re.findall(r"(\d+)h (\d+)m", text)[0]
    return int(hours) * 60 + int(rest)


def best(task: str, costs: list[int], durations: list[int]) -> int:
    figures = durations if re.search("shortest|longest", task) else costs
    return figures.index(min(figures) if re.search("shortest|cheapest", task) else max(figures))
