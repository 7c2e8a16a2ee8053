"""Serving a task with a seed, and hearing its verdict past the MCP server."""

import contextlib
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mcp import Client

from ..harness import Files, miniwob_pages, serving
from .agent import Agent, Stuck

Solver = Callable[[Agent], Awaitable[None]]

# The scoreboard is kept from the solver. The report is synchronous, so that it precedes the last reply.
_START = b"""<style>#reward-display, #click-canvas { display: none !important }</style>
<script>addEventListener("load", () => {
  const end = core.endEpisode;
  core.endEpisode = (...verdict) => {
    end(...verdict);
    const report = new XMLHttpRequest();
    report.open("POST", location.href, false);
    report.send(JSON.stringify(WOB_RAW_REWARD_GLOBAL));
  };
  core.EPISODE_MAX_TIME = 60000;
  Math.seedrandom(Number(location.search.slice(1)));
  core.setDataMode("train");
  core.startEpisodeReal();
})</script>"""


@dataclass(frozen=True)
class Episode:
    reward: float | None
    """The task's own, before its discount for time. None if it never ended."""
    seconds: float
    transcript: list[tuple[str, str]]
    trouble: str | None

    @property
    def is_solved(self) -> bool:
        return self.reward == 1


class Tasks:
    def __init__(self, url: str, rewards: dict[str, float]) -> None:
        self._url, self._rewards = url, rewards

    async def play(self, client: Client, task: str, seed: int, solver: Solver) -> Episode:
        agent, path = Agent(client), f"/miniwob/{task}.html?{seed}"
        start, trouble = time.monotonic(), None
        try:
            await agent.begin(self._url + path)
            await solver(agent)
        except (Stuck, LookupError, ValueError) as error:
            trouble = repr(error)
        return Episode(self._rewards.pop(path, None), time.monotonic() - start, agent.transcript, trouble)


@contextlib.contextmanager
def served_tasks() -> Iterator[Tasks]:
    rewards: dict[str, float] = {}

    class Pages(Files):
        def do_GET(self) -> None:
            if ".html?" in self.path:
                self._answer(Path(self.translate_path(self.path)).read_bytes() + _START)
            else:
                super().do_GET()

        def do_POST(self) -> None:
            rewards[self.path] = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self._answer(b"")

        def _answer(self, body: bytes) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)

    with serving(miniwob_pages(), Pages) as url:
        yield Tasks(url, rewards)
