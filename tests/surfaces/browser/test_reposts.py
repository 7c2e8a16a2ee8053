"""A form is posted a second time only when the browser's question has been accepted."""

import pytest

from tests.harness import connect, until
from tests.session.policy.test_confirmation import DENIED, NO, YES, Person
from tests.surfaces.browser.test_attach import attaching, own  # noqa: F401

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

QUESTION = 'dialog "Send the form again?"'
PAID = """<title>Paid</title><p>Paid</p><button onclick="location.reload()">Refresh</button>"""
WORKER = """<script>navigator.serviceWorker.register("/worker.js");
navigator.serviceWorker.ready.then(() => document.body.append("Ready"))</script>"""


@pytest.fixture
def shop(site):
    """Its events are the posts that it was sent."""

    def taking(status=200, **headers):
        def route(request):
            if request.command == "POST":
                site.note(request.body().decode())
            request.answer(PAID, status, **headers)

        return route

    site.routes |= {
        "/pay": taking(),
        "/cached": taking(Cache_Control="private"),
        "/303": taking(303, Location="/pay"),
        "/307": lambda request: (request.body(), request.answer("", 307, Location="/pay")),
    }
    return site


def form(action="/pay", target="_self", button="Pay now"):
    fields = f"<input name=sum value=40 aria-label=Sum><button>{button}</button>"
    return f"<form method=post action={action} target={target}>{fields}</form>"


async def pay(computer, shop, html):
    await computer.do("browser_navigate", url=shop.page(html), new_page=True)
    await computer.do("click", query="Pay now", expect='text "Paid"')


async def check_it_asks(computer, shop, *steps):
    """The last step meets the question. Cancel sends nothing, and Resend sends it once."""
    for answer, posts in [("Cancel", 0), ("Resend", 1)]:
        before = shop.events.count("sum=40")
        for tool, arguments in steps:
            reply = await computer.do(tool, **arguments)
        assert (reply.effect, QUESTION in reply.text) == ("changed", True)
        assert shop.events.count("sum=40") == before
        await computer.do("click", query=f'button "{answer}"')
        assert QUESTION not in (await computer.do("browser_observe")).text
        await until(lambda: shop.events.count("sum=40") == before + posts)  # noqa: B023


RELOAD, REFRESH = ("browser_navigate", {"url": "reload"}), ("click", {"query": "Refresh"})


@pytest.mark.parametrize(
    ("html", "step"),
    [
        (form(), RELOAD),
        (form(), REFRESH),
        (form("/307"), RELOAD),
        (form("/pay#receipt"), RELOAD),
        (form(target="_blank"), RELOAD),
        (form(target="inner") + "<iframe name=inner></iframe>", REFRESH),
        (form("OTHER/pay", "inner") + "<iframe name=inner></iframe>", REFRESH),
    ],
    ids=["reload", "script", "307", "anchor", "pop-up", "frame", "frame of another site"],
)
async def test_a_reload_asks_first(browser, visit, shop, html, step):
    await pay(browser, shop, html.replace("OTHER", shop.other_url))

    await check_it_asks(browser, shop, step)

    assert (await browser.do(step[0], **step[1])).effect == "changed"
    assert shop.events == ["sum=40"] * 2


@pytest.mark.parametrize("handler", ["event.respondWith(fetch(event.request))", "event.request.url"])
async def test_a_service_worker_does_not_pass_it_on(browser, visit, shop, handler):
    script = f"onfetch = (event) => {handler}"
    shop.routes["/worker.js"] = lambda request: request.answer(script, Content_Type="text/javascript")
    await visit(WORKER, expect='text "Ready"')
    await pay(browser, shop, form())

    for step in (REFRESH, RELOAD, REFRESH):
        await check_it_asks(browser, shop, step)

    assert shop.events == ["sum=40"] * 4


async def test_going_back_or_forward_to_it_asks_first(browser, visit, shop):
    await pay(browser, shop, form())

    for ways in [("back", "forward"), (shop.page("Other", "/other"), "back")]:
        await check_it_asks(browser, shop, *[("browser_navigate", {"url": way}) for way in ways])

    assert shop.events == ["sum=40"] * 3


@pytest.mark.parametrize(
    ("html", "urls"),
    [
        (form("/303"), ["reload", "back", "forward"]),
        (form("/cached"), ["back", "forward"]),
        (form(), ["SITE/pay", "reload"]),
        (form(target="inner") + "<iframe name=inner></iframe>", ["SITE/pay", "back", "reload"]),
    ],
    ids=["redirected", "cached", "same address", "around a frame"],
)
async def test_what_posts_nothing_asks_nothing(browser, visit, shop, html, urls):
    await pay(browser, shop, html)

    for url in urls:
        reply = await browser.do("browser_navigate", url=url.replace("SITE", shop.url))
        assert (reply.effect, QUESTION in reply.text) == ("confirmed", False)

    assert shop.events == ["sum=40"]


async def test_a_yes_outlasts_the_pages_own_question_but_not_a_change_of_mind(browser, visit, shop):
    await pay(browser, shop, form())
    await browser.do("browser_evaluate", script="void (onbeforeunload = (event) => event.preventDefault())")

    for answer, posts in [("Stay", 1), ("Leave", 2)]:
        await browser.do("browser_navigate", url="reload")
        for button in ("Leave", "Resend", answer):
            assert len(shop.events) == 1
            await browser.do("click", query=f'button "{button}"')
        await until(lambda: len(shop.events) == posts)  # noqa: B023


async def test_the_form_itself_may_be_sent_twice(browser, visit, shop):
    await pay(browser, shop, form(target="inner") + "<iframe name=inner></iframe>")
    await browser.do("click", query="Pay now")

    await until(lambda: shop.events == ["sum=40"] * 2)


@pytest.mark.parametrize("headed", [False, True], ids=["headless", "headed"])
async def test_it_is_guarded_as_its_button_was(tmp_path, shop, headed):
    person = Person()
    async with connect(
        tmp_path, "private", {"elicitation_callback": person}, COMPUTER_CONFIRM="Pay*"
    ) as computer:
        await computer.do("browser_launch", headed=headed)
        for tool, arguments in [("click", {"query": "Pay now"}), ("key", {"query": "Sum", "keys": "enter"})]:
            shop.events.clear()
            await computer.do("browser_navigate", url=shop.page(form("/307")), new_page=True)
            person.answer = YES
            await computer.do(tool, **arguments, expect='text "Paid"')
            await computer.do("key", keys="f5 ctrl+r")
            await computer.do("browser_navigate", url="reload")
            person.answer = NO
            assert (await computer.call("click", query="Resend")).error == DENIED
            assert (await computer.call("key", keys="enter")).error == DENIED
            assert person.questions[-1].count('which repeats button "Pay now"') == len(shop.events) == 1
            person.answer = YES
            await computer.do("click", query="Resend")
            await until(lambda: len(shop.events) == 2)

        person.questions.clear()
        await computer.do("browser_navigate", url=shop.page(form("/cached", button="Search")))
        await computer.do("click", query="Search", expect='text "Paid"')
        await check_it_asks(computer, shop, RELOAD)
        assert person.questions == []


async def test_f5_on_the_browsers_window_does_not_get_around_it(tmp_path, shop):
    async with connect(tmp_path) as computer:
        await computer.do("browser_launch", headed=True)
        await pay(computer, shop, form())
        await computer.do("key", keys="f5", within="desktop")
        await computer.do("key", keys="tab enter", within="desktop")
        await computer.do("wait", until=QUESTION, within="Paid")

    assert shop.events == ["sum=40"]


async def test_read_only_mode_cannot_accept_it(tmp_path, shop):
    posting = shop.page(form() + "<script>document.forms[0].submit()</script>")
    async with connect(tmp_path, COMPUTER_READ_ONLY="1") as computer:
        await computer.do("browser_navigate", url=posting, expect='text "Paid"')
        asked = await computer.do("browser_navigate", url="reload")
        refused = await computer.call("click", query="Resend")
        await computer.do("browser_navigate", url="reload")
        await computer.do("browser_navigate", url=shop.page("Other", "/other"))

    assert (QUESTION in asked.text, refused.error, shop.events) == (True, DENIED, ["sum=40"])


async def test_in_the_users_browser_a_post_from_before_is_guarded_and_leaving_sends_none(tmp_path, shop, own):  # noqa: F811
    async with attaching(tmp_path) as computer:
        await computer.do("browser_launch", attach=True)
        await pay(computer, shop, form())
        await check_it_asks(computer, shop, RELOAD)
        await computer.do("browser_navigate", url="reload")
    async with attaching(tmp_path, COMPUTER_CONFIRM="Pay*") as computer:
        await computer.do("browser_launch", attach=True)
        asked = await computer.do("browser_navigate", url="reload", within="Paid")
        refused = await computer.call("click", query="Resend")

    assert (QUESTION in asked.text, refused.error, shop.events.count("sum=40")) == (True, DENIED, 2)
