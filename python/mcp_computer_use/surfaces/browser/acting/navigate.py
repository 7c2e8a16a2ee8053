"""Opening an address, and moving through a page's history."""

import contextlib
from typing import Any

from ....model.elements import Outcome, Readback
from ....model.errors import ComputerError
from ....model.patterns import Pattern
from ..lifecycle.urls import is_same_address
from ..pages.connection import TIMEOUT_S, Gone, Interrupted
from ..pages.loading import once_active
from ..pages.tab import Tab
from ..reading.snapshot import Line
from ..reading.target import ResolvedScope
from .aftermath import check_certificates, conclude
from .context import ActionContext
from .goal import Goal

HISTORY = {"back": -1, "forward": 1, "reload": 0}


async def navigate(scope: ResolvedScope, url: str, expect: Pattern | None, timeout_ms: int) -> Outcome:
    tab, context = scope.tab, ActionContext(scope, expect, timeout_ms)
    if tab.prompt and tab.prompt.dialog:
        raise ComputerError("NOT_ACTIONABLE", f"{tab.ref} has a dialog open", "observe, then answer it")
    method, parameters, entry = await _plan(tab, url)
    tab.prompt, wanted = None, entry["url"]
    await tab.stop_script()
    # A new page that leaves before it has agreed to report its requests keeps the first ones to itself.
    await tab.events.until(lambda: tab.traffic.is_listening or tab.is_halted(), TIMEOUT_S)
    document, before = tab.document, None
    with contextlib.suppress(ComputerError):
        if tab.page.url == "about:blank":
            await tab.hear_work()
        before = await context.watch().search_before(expect) if expect else None
    context.note_sent("system")
    try:
        with (
            tab.reposts.acting([]),
            tab.reposts.reloading(entry) if url == "reload" else contextlib.nullcontext(),
        ):
            with contextlib.suppress(Gone, Interrupted):
                await _load(context, method, parameters, wanted)
            outcome = await conclude(
                context, Goal(None, lambda page: _arrival(context, page, wanted), is_firm=False), before
            )
    except ComputerError as error:
        raise error.amend(sent="yes") from None
    # A download or a jump to an anchor leaves the document in place, with all that held in it.
    has_left = tab.document is not document and not (expect and expect.gone)
    return outcome.model_copy(update={"expected_before": None}) if has_left else outcome


async def _plan(tab: Tab, url: str) -> tuple[str, dict[str, object], dict[str, Any]]:
    """The command, and the entry of the history that it should lead to."""
    if url not in HISTORY:
        return "Page.navigate", {"url": url}, {"url": url}
    history = await tab.send("Page.getNavigationHistory")
    at, entries = history["currentIndex"] + HISTORY[url], history["entries"]
    if url == "reload":
        return "Page.reload", {}, entries[at]
    if not 0 <= at < len(entries) or (at, entries[at]["url"]) == (0, "about:blank"):
        raise ComputerError("NAVIGATION_FAILED", f"{tab.ref} has no page to go {url} to", "pass a URL")
    return "Page.navigateToHistoryEntry", {"entryId": entries[at]["id"]}, entries[at]


async def _load(context: ActionContext, method: str, parameters: dict[str, object], url: str) -> None:
    tab, seconds = context.tab, max(context.timeout_s, 1)
    try:
        session = await tab.session()
        answer = await tab.ask(once_active(lambda: session.send(method, parameters)), seconds)
    except ComputerError:
        await tab.send("Page.stopLoading")
        raise tab.failed_load(f"no answer within {seconds:g} s", url) from None
    cause = answer.get("errorText", "")
    if context.baseline.has_stopped_a_page():
        raise context.tabs.request_filter.refusal()
    if answer.get("isDownload"):
        await tab.events.until(context.baseline.has_downloaded, seconds)
    elif cause and "RESPONSE_CODE" not in cause and not url.startswith("javascript:"):
        await tab.loading.finish(1, tab.is_halted)
        check_certificates(context.tabs, tab, context.baseline.at)
        raise tab.failed_load(cause, url)
    elif method != "Page.navigate":
        await tab.events.until(lambda: context.baseline.has_begun_loading() or tab.is_halted(), 1)


async def _arrival(context: ActionContext, page: Line, wanted: str) -> Readback:
    """A redirect to a login, or an error page, is a change but confirms nothing."""
    found, tab = page.attributes.get("url", ""), context.tab
    is_there = is_same_address(found, wanted) and "status" not in page.attributes
    is_loaded = context.baseline.has_begun_loading() and not (
        tab.loading.is_pending or context.baseline.has_downloaded()
    )
    is_held_back = tab.prompt and tab.prompt.kind == "repost"
    has_arrived = is_there and is_loaded and not is_held_back
    return Readback(kind="usual", wanted=wanted, found=wanted if has_arrived else "")
