"""Tasks that are small applications, and take several views."""

import re

from ..agent import Agent, Line, Stuck, first, named
from .clicks import best, minutes
from .registry import solves
from .widgets import pick_date, suggestions


def icon(entry: Line, hint: str) -> Line:
    return first(line for line in entry.inner if hint in line.key("hint"))


@solves(
    "email-inbox", "email-inbox-delete", "email-inbox-forward", "email-inbox-important", "email-inbox-reply"
)
async def an_inbox(agent: Agent) -> None:
    mail = named("listitem", agent.asked(r"email by (\w+)")[0] + " *")
    if "icon" in agent.task:
        await agent.click(f'{mail} > button hint="*{"star" if "star icon" in agent.task else "trash"}*"')
        return
    is_reply = "reply" in agent.task
    await agent.click(mail, "Reply" if is_reply else "Forward")
    await agent.look(offscreen=True)
    await agent.set(agent.first("textbox"), agent.quoted()[0] if is_reply else agent.asked(r"to (\w+)\.$")[0])
    await agent.click(agent.first("button", hint="send"))


@solves("social-media")
async def a_post(agent: Agent) -> None:
    user, action = agent.asked(r'user (@\w+), click on the "(.*)"')
    await agent.look(offscreen=True)
    post = first(line for line in agent.all("listitem") if f" {user} " in line.name)
    if action in ("Reply", "Retweet", "Like"):
        await agent.click(icon(post, action.lower()))
    else:
        await agent.click(icon(post, "more"), named("", f"{action}*").strip())


@solves("social-media-all", "social-media-some")
async def several_posts(agent: Agent) -> None:
    action, count, user = agent.asked(r'"(.*)" button on (\w+) posts? by (@\w+)')
    await agent.look(offscreen=True)
    posts = [line for line in agent.all("listitem") if f" {user} " in line.name]
    await agent.click(
        *(icon(post, action.lower()) for post in posts[: None if count == "all" else int(count)])
    )
    await agent.submit()


@solves("search-engine")
async def the_nth_result(agent: Agent) -> None:
    page, place = divmod(int(agent.asked(r"the (\d+)\w\w search")[0]) - 1, 3)
    await agent.set("textbox", agent.quoted()[0])
    await agent.click("Search", *[named("link", str(page + 1))] * bool(page))
    await agent.look(offscreen=True)
    await agent.click(agent.all("link")[place])


@solves("phone-book")
async def a_contact(agent: Agent) -> None:
    name, detail = agent.asked(r"Find (\w+) .* their (\w+)")
    while agent.first("heading").name != name:
        await agent.click('link ">"')
        await agent.look()
    await agent.click(f'text "{detail}*" > button')


@solves("order-food")
async def an_order(agent: Agent) -> None:
    await agent.look(offscreen=True)
    dishes = agent.all("listitem")
    if wanted := re.search(r"Order (\d+) items that are ([\w-]+)", agent.task):
        fitting = [dish for dish in dishes if any(line.name == wanted[2] for line in dish.inner)]
        chosen = fitting[:1] * int(wanted[1])
    else:
        chosen = [dish for dish in dishes if dish.name.removesuffix(" - +") in agent.task]
    await agent.click(*(dish.inner[-1] for dish in chosen), 'button "Order*"')


@solves("book-flight")
async def a_flight(agent: Agent) -> None:
    for field, place in zip(["From", "To"], agent.asked("from: (.*) to: (.*) on "), strict=True):
        offered = await suggestions(agent, field, place)
        await agent.click(first(line for line in offered if place in line.name))
    await pick_date(agent, "Departure Date")
    await agent.click("Search")
    await agent.look(offscreen=True)
    buttons = [line for line in agent.all("button") if "$" in line.name]
    costs = [int(button.name.partition("$")[2]) for button in buttons]
    durations = [minutes(line.name) for line in agent.all() if re.search(r"\d+h \d+m", line.name)]
    await agent.click(buttons[best(agent.task, costs, durations)])


@solves("login-user-popup")
async def a_login_that_is_interrupted(agent: Agent) -> None:
    for field, value in zip(["Username", "Password"], agent.quoted(), strict=True):
        await agent.click(named("textbox", field))
        await agent.look()
        await agent.click(*agent.all("button", "Cancel"))
        await agent.set(named("textbox", field), value)
    await agent.click("OK")


@solves("terminal")
async def a_file_removed(agent: Agent) -> None:
    async def run(command: str) -> None:
        keys = ["space" if character == " " else character for character in command]
        await agent.call("key", "textbox", keys=" ".join([*keys, "enter"]))

    await run("ls")
    listing = (await agent.call("read")).rpartition("user$ ls")[2].partition("user$")[0].split()
    ending = re.search(r"\.[\w.]+", agent.task)
    for file in listing:
        if file.endswith(ending[0]) if ending else "." not in file:
            return await run(f"rm {file}")
    raise Stuck("no such file is listed")
