"""Tasks about reading something and entering it."""

import operator
import re
from datetime import datetime
from itertools import pairwise

from ..agent import Agent, named
from .registry import solves

_OPERATORS = {"+": operator.add, "-": operator.sub, "x": operator.mul}


async def answer(agent: Agent, value: object) -> None:
    await agent.set(agent.all("textbox")[-1], str(value))
    await agent.submit()


@solves("enter-text", "enter-text-dynamic", "enter-text-2")
async def the_quoted_text(agent: Agent) -> None:
    text = agent.quoted()[0]
    await answer(
        agent, text.lower() if "lower" in agent.task else text.upper() if "upper" in agent.task else text
    )


@solves("enter-password")
async def a_password_twice(agent: Agent) -> None:
    await agent.set("Password", agent.quoted()[0])
    await answer(agent, agent.quoted()[0])


@solves("login-user")
async def a_login(agent: Agent) -> None:
    user, password = agent.quoted()
    await agent.set("Username", user)
    await agent.set("Password", password)
    await agent.click("Login")


@solves("enter-date")
async def a_date(agent: Agent) -> None:
    await answer(agent, datetime.strptime(agent.asked(r"([\d/]{10})")[0], "%m/%d/%Y").date())


@solves("enter-time")
async def a_time(agent: Agent) -> None:
    await answer(agent, f"{datetime.strptime(agent.asked('Enter (.*M)')[0], '%I:%M %p'):%H:%M}")


@solves("choose-list", "click-scroll-list")
async def options(agent: Agent) -> None:
    await agent.set(agent.lines[1], agent.asked("Select (.*) from")[0].replace(", ", "\n"))
    await agent.submit()


@solves("copy-paste", "copy-paste-2")
async def a_copy(agent: Agent) -> None:
    sources = [line for line in agent.all("textbox") if line.has("multiline")]
    await agent.call("key", agent.nth(sources), keys="ctrl+a ctrl+c")
    await agent.call("key", 'textbox = ""', keys="ctrl+v")
    await agent.submit()


@solves("scroll-text")
async def a_word_of_a_long_text(agent: Agent) -> None:
    words = re.findall(r"\w+", (await agent.call("read", agent.first("textbox"))).partition("\n")[2])
    await answer(agent, words[-1 if "last" in agent.task else 0])


@solves("find-word")
async def the_nth_word(agent: Agent) -> None:
    place = re.search(r"\d+", agent.task)
    await answer(agent, re.findall(r"\w+", agent.lines[1].name)[int(place[0]) - 1 if place else -1])


@solves("text-transform")
async def scattered_letters(agent: Agent) -> None:
    await answer(agent, "".join(line.name for line in agent.all("text")))


@solves("read-table", "read-table-2")
async def values_of_a_table(agent: Agent) -> None:
    table = dict(row.name.split(" | ") for row in agent.all("row"))
    for field in agent.all("textbox"):
        await agent.set(field, table[field.name or agent.asked("value of (.*) into")[0]])
    await agent.submit()


@solves("simple-arithmetic")
async def arithmetic(agent: Agent) -> None:
    left, sign, right, _ = agent.lines[1].name.split()
    await answer(agent, _OPERATORS[sign](int(left), int(right)))


@solves("simple-algebra")
async def algebra(agent: Agent) -> None:
    left, sign, right, _, total = agent.lines[1].name.split()
    for x in range(-200, 200):
        if _OPERATORS[sign](*(x if term == "x" else int(term) for term in (left, right))) == int(total):
            await answer(agent, x)


@solves("guess-number")
async def guessing(agent: Agent) -> None:
    low, high = 0, 9
    while low <= high:
        await agent.set("spinbutton", str(guess := (low + high) // 2))
        await agent.submit()
        await agent.look()
        feedback = " ".join(line.name for line in agent.all())
        if not re.search("higher|lower", feedback):
            return
        low, high = (guess + 1, high) if "higher" in feedback else (low, guess - 1)


@solves("multi-layouts", "multi-orderings")
async def fields_in_any_layout(agent: Agent) -> None:
    values = agent.asked(r"for (.*) movies directed by (.*) from year (\d+)")
    captions = [
        (line, line.name or below.name) for line, below in pairwise(agent.all()) if line.role == "textbox"
    ]
    for label, value in zip(["genre", "director", "year|date"], values, strict=True):
        (field,) = [field for field, caption in captions if re.search(label, caption, re.I)]
        await agent.set(field, value)
    await agent.click("button")


@solves("form-sequence-2")
async def a_radio_and_a_field(agent: Agent) -> None:
    radio, text, field = agent.asked(r'the (\d).*"(.*)" into the (\d)')
    await agent.click(agent.all("radio")[int(radio) - 1])
    await agent.set(agent.all("textbox")[int(field) - 1], text)
    await agent.submit()


@solves("sign-agreement")
async def an_agreement(agent: Agent) -> None:
    if not agent.quoted():
        await agent.click("Cancel")
        return
    name, button = agent.quoted()
    await agent.call("scroll", agent.first("textbox"), direction="down", amount=100)
    await agent.set("Name", name)
    await agent.click(named("button", button))


@solves("scroll-text-2")
async def scrolling_to_an_end(agent: Agent) -> None:
    await agent.call("scroll", "textbox", direction="up" if " top " in agent.task else "down", amount=100)
    await agent.submit()


@solves("highlight-text", "highlight-text-2")
async def a_paragraph_selected(agent: Agent) -> None:
    await agent.call("select_text", text=agent.nth(agent.all("text")).name)
    await agent.submit()
