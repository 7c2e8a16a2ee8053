"""The page on a server that another program has started."""

import asyncio
import base64
import contextlib
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from typing import Any, Self

from ...model.lines import cut, quote
from ...server.watch.channel import Link, Refused
from ...server.watch.messages import About, Entry, News, Request
from ...server.watch.steps import PICTURES_KEPT, STEPS_KEPT
from .page import Known, Page
from .transcript import Transcript, step_view

_RUN = "live"
_ANSWERING_S = 5


async def caption(link: Link) -> str:
    try:
        about = About.model_validate(await asyncio.wait_for(link.ask(Request(do="about")), _ANSWERING_S))
    except TimeoutError:
        raise Refused("the server does not answer") from None
    host = f" of {quote(cut(about.host, 60))}" * bool(about.host)
    return f"The server{host} since {_started(link).astimezone():%H:%M}, with {about.calls} calls"


async def transcript(link: Link) -> Transcript:
    title, steps = await caption(link), News.model_validate(await link.ask(Request(do="news"))).steps
    pictures = {step.number: jpeg for step in steps if (jpeg := await _picture(link, step))}
    return Transcript(title, _started(link), steps, pictures)


def _started(link: Link) -> datetime:
    return datetime.fromtimestamp(link.started, UTC)


async def _picture(link: Link, step: Entry) -> bytes | None:
    with contextlib.suppress(Refused):
        if step.has_picture and (jpeg := await link.ask(Request(do="picture", step=step.number))):
            return base64.b64decode(jpeg)
    return None


class Watch(Page):
    """It keeps what it has seen, since a host may end its server before the person has saved the run."""

    kind = "watch"

    def __init__(self, link: Link, title: str, following: Connection) -> None:
        super().__init__()
        self._link = self.stage.link = link
        self._title = title
        self._steps: list[Entry] = []
        self._pictures: dict[int, bytes] = {}
        self._doing: list[str] = []
        self._task = asyncio.create_task(self._follow(following))

    @classmethod
    async def of(cls, link: Link) -> Self:
        title = (await caption(link)).rpartition(",")[0]
        return cls(link, title, await link.keep(Request(do="follow")))

    def news(self, known: Known) -> dict[str, Any]:
        run = {
            "id": _RUN,
            "goal": self._title,
            "mode": "running" if self.stage.link else "ended",
            "doing": f"Under way: {', '.join(self._doing)}" if self._doing else "Waiting for the next call…",
            "steps": [step_view(step) for step in self._steps if step.number > known.step],
            "pictured": list(self._pictures),
            "recoveries": [],
        }
        return {"runs": [_RUN], "run": run}

    async def transcript(self, run: str) -> Transcript:
        steps = self._steps
        # As the server masks them now.
        with contextlib.suppress(Refused):
            steps = News.model_validate(await self._link.ask(Request(do="news"))).steps
        return Transcript(self._title, _started(self._link), steps, self._pictures)

    async def picture(self, run: str, step: int) -> bytes | None:
        return self._pictures.get(step)

    async def close(self) -> None:
        self._task.cancel()
        await super().close()

    async def _follow(self, following: Connection) -> None:
        version = -1
        with following, contextlib.suppress(Refused):
            while True:
                request = Request(
                    do="news", version=version, step=self._steps[-1].number if self._steps else 0
                )
                news = News.model_validate(await self._link.ask(request))
                version, self._doing = news.version, news.doing
                self._steps = [*self._steps, *news.steps][-STEPS_KEPT:]
                self.tell()
                for step in news.steps:
                    if jpeg := await _picture(self._link, step):
                        self._pictures = dict([*self._pictures.items(), (step.number, jpeg)][-PICTURES_KEPT:])
                        self.tell()
        self.stage.leave()
