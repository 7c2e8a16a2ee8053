"""What a page's picture lacks, and a person who sees only that needs: a dialog, or a drop-down's list."""

from playwright.async_api import FilePayload

from ...model.elements import Element
from ...model.errors import ComputerError, invalid
from ...model.surface import BROWSER
from .pages.tabs import Tabs, is_visible
from .reading.request import Want
from .reading.target import ResolvedScope

_GIVING_S = 30


async def overlay(tabs: Tabs) -> tuple[str, list[Element]]:
    """Its kind, which is a prompt's or `options`, and its lines. There are none if nothing is open."""
    scope = ResolvedScope.of(tabs, BROWSER)
    snapshot = await scope.look()
    if snapshot.prompt:
        return snapshot.prompt.kind, snapshot.view(snapshot.modal(), offscreen=True).elements
    focus = snapshot.focus
    if not (focus and focus.place and focus.kind == "select" and "expanded" in focus.states):
        return "", []
    snapshot = await scope.look(Want(roots=(focus.place,), options=True))
    select = snapshot.at(focus.place)
    return "options", [snapshot.export(line) for line in [select, *select.descendants()]] if select else []


async def check_in_front(tabs: Tabs) -> None:
    """Taking a picture brings its tab forward, and in the person's own browser they choose the tab."""
    if tabs.is_attached and not await is_visible(tabs.named(BROWSER)):
        raise ComputerError("NOT_ACTIONABLE", "the agent's tab is not in front", "")


async def give_files(tabs: Tabs, files: list[FilePayload]) -> None:
    """By their content, so that no folder has to be opened to the agent."""
    tab = tabs.named(BROWSER)
    if not (chooser := tab.prompt and tab.prompt.chooser):
        raise ComputerError("NOT_ACTIONABLE", "the page asks for no file", "")
    if len(files) > 1 and not chooser.is_multiple():
        raise invalid(f"it takes one file, not {len(files)}")
    if tabs.responses:
        await tabs.responses.expect_upload(sum(len(file["buffer"]) for file in files))
    tab.prompt = None
    await tab.ask(chooser.set_files(files), _GIVING_S)
