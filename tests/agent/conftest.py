import os
import signal

import pytest
from mcp_computer_use.agent.computer import Computer
from mcp_computer_use.agent.options import Options
from mcp_computer_use.agent.report import Progress
from mcp_computer_use.agent.run import Agent

from tests.harness import await_exit, connect, pid_of


class Bench:
    """Runs agents on a server that the test can use too, and records their calls."""

    def __init__(self, server, model, has_vision=False, **options):
        self.server, self.model, self.has_vision, self.options = server, model, has_vision, options
        self.sent = []

    def agent(self, script, goal="Do the task.", **options):
        self.model.follow(script)
        progress = Progress()
        options = Options(**self.model.options | self.options | options)
        agent = Agent(goal, options, lambda: [print(line) for line in progress.news(agent.state)])
        return agent

    async def start(self, agent):
        computer = Computer(self.server.client, self.has_vision)
        call = computer.call

        async def recorded(tool, **arguments):
            self.sent.append(tool)
            return await call(tool, **arguments)

        computer.call = recorded
        return await agent.run(computer)

    async def run(self, script, **options):
        return await self.start(self.agent(script, **options))


@pytest.fixture(scope="session")
async def mock_server(anyio_backend, tmp_path_factory):
    async with connect(
        tmp_path_factory.mktemp("home"), "mock", COMPUTER_TOOL_PROFILE="desktop-vision"
    ) as server:
        yield server


@pytest.fixture
async def on_mock(mock_server, model):
    """A new runtime has a new mock, and starts much sooner than a new server."""
    await mock_server.do("windows")
    os.kill(pid := pid_of("computer-runtime", mock_server.home), signal.SIGKILL)
    await_exit(pid)
    await mock_server.call("windows")
    return Bench(mock_server, model)


@pytest.fixture(scope="session")
async def browser_server(anyio_backend, tmp_path_factory):
    async with connect(tmp_path_factory.mktemp("home"), COMPUTER_TOOL_PROFILE="browser") as server:
        yield server


@pytest.fixture
def on_pages(browser_server, model):
    return Bench(browser_server, model, surface="browser")
