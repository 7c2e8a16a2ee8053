"""A few tasks of the MiniWoB++ benchmark, which give their own verdict."""

import pytest

from benchmarks.miniwob.episodes import served_tasks
from benchmarks.miniwob.solvers import SOLVERS

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.fixture
def tasks(visit):
    """`visit` closes the pages afterwards."""
    with served_tasks() as served:
        yield served


@pytest.mark.release
@pytest.mark.parametrize(
    "task", ["book-flight", "click-menu", "drag-items", "email-inbox", "login-user", "use-slider"]
)
async def test_a_task_is_solved_from_the_tools_text(browser, tasks, task):
    episode = await tasks.play(browser.client, task, 1, SOLVERS[task])

    assert episode.is_solved, (episode.trouble, episode.transcript)


async def test_a_wrong_answer_is_not_counted(browser, tasks):
    async def submit_at_once(agent):
        await agent.click("Login")

    episode = await tasks.play(browser.client, "login-user", 1, submit_at_once)

    assert (episode.reward, episode.is_solved) == (-1, False)
