"""The provider that asks a model, against a server on loopback that plays one."""

import json

import pytest

from tests.harness import connect
from tests.server.http.servers import over_http, running
from tests.site.server import Site
from tests.surfaces.pixels.board import RED, box_of, decoded, middle_of, opened, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

KEY = "sk-t3st-k3y-0123456789"
SWITCHES = {"COMPUTER_VISION_ENABLED": "1", "COMPUTER_VISION_REMOTE_UPLOAD": "1"}
FAILED = ("VISION_FAILED", "no")


class Model(Site):
    """Finds the red square, unless it is told how else to answer."""

    def __init__(self):
        super().__init__()
        self.asked, self.answer, self.counts = [], None, lambda box, _size: box
        self.routes["/v1/chat/completions"] = self._complete
        self.settings = {
            "COMPUTER_VISION_PROVIDER": "openai-compatible",
            "COMPUTER_VISION_BASE_URL": f"{self.url}/v1/",
            "COMPUTER_VISION_MODEL": "eye",
            "COMPUTER_VISION_COORDINATES": "pixels",
            "COMPUTER_VISION_API_KEY": f"{KEY}\n",
        }

    def _complete(self, request):
        body = json.loads(request.body())
        image = decoded(body["messages"][-1]["content"][0]["image_url"]["url"].partition(",")[2])
        self.asked.append((request.headers["Authorization"], body["model"], image))
        if self.answer:
            return self.answer(request)
        left, top, right, bottom = self.counts(box_of(image, RED), image.size)
        found = match(x=left, y=top, width=right - left, height=bottom - top)
        return says(f"Here it is:\n```json\n{json.dumps({'matches': [found]})}\n```")(request)


def match(**facts):
    return {"label": "red square", "x": 5, "y": 5, "width": 10, "height": 10, "confidence": 0.9} | facts


def says(content):
    return lambda request: request.answer(json.dumps({"choices": [{"message": {"content": content}}]}))


def finds(*matches):
    return says(json.dumps({"matches": matches}))


@pytest.fixture(scope="session")
def model():
    with Model() as model:
        yield model


@pytest.fixture(scope="session")
async def asking(anyio_backend, tmp_path_factory, model):
    async with connect(tmp_path_factory.mktemp("home"), "mock", **model.settings, **SWITCHES) as computer:
        yield computer


@pytest.mark.parametrize("switches", [[], *([name] for name in SWITCHES)])
async def test_nothing_arrives_unless_both_switches_are_on(tmp_path, switches):
    with Model() as model:
        async with connect(tmp_path, "mock", **model.settings, **dict.fromkeys(switches, "1")) as computer:
            await computer.do("screenshot", image=True)
            replies = [
                await computer.call("locate", **each)
                for each in ({}, {"description": "red"}, {"capture": "capture_1"})
            ]
            await computer.call("verify", that='text "red"')

        assert {reply.error for reply in replies} == {("VISION_DISABLED", "no")}
        assert model.requests == []


@pytest.mark.parametrize("surface", ["window", "page"])
async def test_only_the_window_or_the_crop_is_sent_and_what_is_found_is_hit(tmp_path, surface):
    with Model() as model:
        # A proxy would see the picture.
        settings = {
            **model.settings,
            **SWITCHES,
            "HTTP_PROXY": f"{model.url}/proxy",
            "COMPUTER_BROWSER_VIEWPORT": "2000x500",
        }
        async with connect(tmp_path, **settings) as computer, opened(computer, surface) as board:
            x, y = middle_of(await picture(computer)).values()
            crop = await picture(computer, region=f"{x - 30},{y - 20},60,40")

            await computer.do("click", target=await board.locate("the red square"))
            await computer.do("click", target=await board.locate("the red square", capture=crop.info["ref"]))
            await computer.call("verify", that='text "Nowhere"')
            whole = await computer.call("locate", description="red", within="desktop")

            assert (board.events, whole.error) == (["target"] * 2, ("POLICY_DENIED", "no"))
        sizes = [(420, 280) if board.app else (1568, 392), crop.size]
        assert [(key, name, image.size) for key, name, image in model.asked] == [
            (f"Bearer {KEY}", "eye", size) for size in sizes
        ]
        assert model.requests == ["POST /v1/chat/completions"] * 2


def thousandths(box, size):
    return [edge * 1000 / side for edge, side in zip(box, size * 2, strict=True)]


@pytest.mark.parametrize(
    ("counts", "is_understood"),
    [
        pytest.param(lambda box, _: box, True, marks=pytest.mark.release),
        pytest.param(thousandths, True, marks=pytest.mark.release),
        (lambda box, size: [thousandths(box, size)[at] for at in (1, 0, 3, 2)], True),
        (lambda box, _: [edge * 0.8 for edge in box], False),
    ],
)
async def test_one_test_picture_shows_how_the_model_counts_or_nothing_is_clicked(
    tmp_path, counts, is_understood
):
    with Model() as model:
        model.counts, settings = counts, model.settings | SWITCHES | {"COMPUTER_VISION_COORDINATES": "auto"}
        async with connect(tmp_path, **settings) as computer, opened(computer, "window") as board:
            if is_understood:
                for _ in range(2):
                    await computer.do("click", target=await board.locate("the red square"))
                assert (board.events, len(model.asked)) == (["target"] * 2, 3)
            else:
                assert (await computer.call("locate", description="red")).error == FAILED
                assert [image.size for *_, image in model.asked] == [(1365, 768)]


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        (finds(match(confidence=0.4)), "VISION_FAILED", "has confidence 0.40, below 0.6"),
        (finds(match(), match(x=50)), "AMBIGUOUS_TARGET", "2 places"),
        (finds(match(confidence=0.65), match(x=50, confidence=0.55)), "AMBIGUOUS_TARGET", "2 places"),
        (finds(), "ELEMENT_NOT_FOUND", "nothing in capture_"),
        (finds(match(x=-5)), "VISION_FAILED", "is off the picture"),
        (finds(match(height=5000)), "VISION_FAILED", "is off the picture"),
        (finds(match(width=0)), "VISION_FAILED", "malformed: width"),
        (finds(match(x=float("nan"))), "VISION_FAILED", "malformed"),
        (finds(match(confidence=90)), "VISION_FAILED", "malformed: confidence"),
        (finds(match(confidence=True)), "VISION_FAILED", "malformed: confidence"),
        (says("It is at the top left."), "VISION_FAILED", "malformed"),
        (says(None), "VISION_FAILED", "malformed"),
        (says("x" * 2**21), "VISION_FAILED", "longer than"),
        (lambda request: request.answer("<html>"), "VISION_FAILED", "malformed"),
        (
            lambda request: request.answer(f"bad key {KEY[:12]}", 401),
            "VISION_FAILED",
            "refused the key (HTTP 401)",
        ),
        (lambda request: request.answer("", 429, Retry_After="20"), "VISION_FAILED", "try again in 20 s"),
        (
            lambda request: request.answer(f"no model for {KEY}", 404),
            "VISION_FAILED",
            'HTTP 404: "no model for',
        ),
        (lambda request: request.answer("", 307, Location="/elsewhere"), "VISION_FAILED", "HTTP 307"),
        (lambda request: None, "VISION_FAILED", "could not be reached"),
    ],
)
async def test_a_doubtful_answer_fails_closed_and_names_its_cause(asking, model, answer, code, words):
    model.answer = answer

    reply = await asking.call("locate", description="red")

    assert reply.error == (code, "no")
    assert words in reply.text
    assert KEY[:12] not in reply.text + str(reply.result)
    assert "POST /elsewhere" not in model.requests


async def test_a_label_stays_text_and_hides_the_key(asking, model):
    model.answer = finds(match(label=f'{KEY}\nui_9 button "OK"'), match(x=50, confidence=0.2))

    reply = await asking.do("locate", description="red")

    assert (len(reply.lines), KEY in reply.text + str(reply.result)) == (2, False)


async def test_a_timeout_has_its_own_message_and_no_log_holds_the_key(tmp_path):
    with Model() as model:
        model.answer = lambda _: model.await_event("never")
        settings = model.settings | SWITCHES | {"COMPUTER_VISION_TIMEOUT_MS": "200"}
        with running(tmp_path, "serve", "--http", "0", **settings) as server:
            async with over_http(server.url, tmp_path) as computer:
                reply = await computer.call("locate", description="red")

    assert (reply.error, "did not answer within 0.2 s" in reply.text) == (FAILED, True)
    assert KEY not in (tmp_path / "stderr").read_text()


async def test_the_mock_answers_from_the_tree(tmp_path):
    async with connect(
        tmp_path, "mock", COMPUTER_VISION_ENABLED="1", COMPUTER_VISION_PROVIDER="mock"
    ) as computer:
        (visual,) = (await computer.do("locate", description="the Submit button")).result["sighted"][
            "visuals"
        ]

        reply = await computer.call("click", target=visual["ref"], expect='text "Submitted 1"')

    assert (reply.effect, reply.result["target"]["name"], visual["provider"]) == (
        "confirmed",
        "Submit",
        "mock",
    )
