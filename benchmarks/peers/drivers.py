"""How each product is best asked to look, click and fill in. An action lasts until it has told its effect."""

import contextlib
import json
import os
import re
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from typing import Any, ClassVar, Self

from .products import PEERS, ROOT, US, Server, started

_NODE = ROOT / ".tools/node/bin"
_PROGRAMS = PEERS / "node_modules/.bin"
_CHROMIUM = shutil.which("chromium") or "chromium"


class Driver(ABC):
    name: ClassVar[str]
    command: ClassVar[list[str]]
    variables: ClassVar[dict[str, str]] = {}
    line: ClassVar[str]
    """Finds the ref of the control with that role and name."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.shown = ""

    @classmethod
    @contextlib.asynccontextmanager
    async def start(cls, environment: dict[str, str]) -> AsyncIterator[Self]:
        path = {"PATH": f"{_NODE}{os.pathsep}{environment['PATH']}", "DO_NOT_TRACK": "1"}
        async with started(cls.command, cls.variables | environment | path) as server:
            await (driver := cls(server)).prepare()
            try:
                yield driver
            finally:
                await driver.close()

    def ref(self, role: str, name: str) -> str | None:
        # Chromium's own names have a space where a word may break.
        found = re.search(self.line.format(role=role, name=re.escape(name).replace("_", "_ ?")), self.shown)
        return found and found[1]

    @abstractmethod
    async def open(self, place: str) -> str:
        """Turns to a window by its title, or loads a page."""

    @abstractmethod
    async def observe(self) -> str: ...

    @abstractmethod
    async def click(self, name: str, role: str = "button") -> str: ...

    @abstractmethod
    async def fill(self, values: dict[str, str]) -> str: ...

    async def prepare(self) -> None:  # noqa: B027
        """For one that takes settings by a call."""

    async def close(self) -> None:  # noqa: B027
        """For one that leaves processes behind."""


class Ours(Driver):
    name = US
    command = [sys.executable, "-m", "mcp_computer_use"]
    line = r'(\w+_\d+) {role} "{name}"'
    within: str | None = None

    async def open(self, place: str) -> str:
        if "://" not in place:
            self.within = place
            return await self.server("computer_windows")
        self.shown = await self.server("browser_navigate", url=place)
        return self.shown

    async def observe(self, **options: object) -> str:
        self.shown = await self.server("computer_observe", within=self.within, **options)
        return self.shown

    @property
    def view(self) -> Any:
        """The last observation, typed."""
        return self.server.data["mcp-computer-use/result"]["observations"][0]

    async def observe_again(self) -> str:
        return await self.server("computer_observe", changes=True)

    def _where(self, role: str, name: str) -> dict[str, str]:
        return {"target": ref} if (ref := self.ref(role, name)) else {"query": f"{role} {json.dumps(name)}"}

    async def click(self, name: str, role: str = "button") -> str:
        text = await self.server("computer_click", **self._where(role, name))
        self.shown = text if re.search(r"^page_\d", text, re.M) else self.shown
        return text

    async def fill(self, values: dict[str, str]) -> str:
        steps = [
            {"do": "set_value", "value": value, **self._where("textbox", name)}
            for name, value in values.items()
        ]
        return await self.server("computer_batch", steps=steps)

    async def clicks(self, names: list[str]) -> str:
        steps = [{"do": "click", **self._where("button", name)} for name in names]
        return await self.server("computer_batch", steps=steps)

    async def write(self, text: str, as_keys: bool = False) -> str:
        """Where the focus is. The server's settings choose the route."""
        return await self.server("computer_type", query="textbox focused", text=text)

    async def save(self) -> str:
        return await self.server("computer_key", keys="ctrl+s")

    async def screenshot(self) -> str:
        return await self.server("computer_screenshot", within=self.within, image=True)


class Cua(Driver):
    name = "cua-driver"
    command = [f"{PEERS}/cua_driver/bin/cua-driver", "mcp", "--direct", "--no-overlay"]
    variables = {"CUA_DRIVER_RS_TELEMETRY_ENABLED": "0", "CUA_DRIVER_RS_UPDATE_CHECK": "0"}
    line = r'\[(\d+)\] [\w ]*{role}[\w ]* "{name}"'
    _WHOLE: ClassVar[dict[str, Any]] = {
        "include_screenshot": False,
        "max_elements": 5000,
        "timeout_ms": 10_000,
    }
    window: dict[str, int]
    _snapshot = ""

    async def open(self, place: str) -> str:
        text = await self.server("list_windows")
        found = next(each for each in self.server.data["windows"] if place in each["title"])
        self.window = {key: found[key] for key in ("pid", "window_id")}
        return text

    def _note(self, text: str) -> str:
        self._snapshot = re.findall(r"snapshot_id=(\w+)", text)[-1]
        return text

    async def observe(self) -> str:
        self.shown = self._note(await self.server("get_window_state", **self.window, **self._WHOLE))
        return self.shown

    async def observe_again(self) -> str:
        return self._note(await self.server("get_window_state", **self.window, **self._WHOLE, since="latest"))

    async def controls(self) -> list[dict[str, Any]]:
        await self.server("get_window_state", **self.window, **self._WHOLE, tree_format="elements")
        return list(self.server.data["elements"])

    def _token(self, role: str, name: str) -> str:
        return f"{self._snapshot}:{self.ref(role, name)}"

    async def _run(self, *steps: tuple[str, dict[str, Any]]) -> str:
        listed = [{"tool": tool, "args": arguments} for tool, arguments in steps]
        return self._note(await self.server("run_steps", **self.window, steps=listed, observe=self._WHOLE))

    async def click(self, name: str, role: str = "button") -> str:
        return await self._run(("click", {"element_token": self._token(role, name)}))

    async def clicks(self, names: list[str]) -> str:
        return await self._run(*(("click", {"element_token": self._token("button", name)}) for name in names))

    async def fill(self, values: dict[str, str]) -> str:
        tokens = {self._token("text", name): value for name, value in values.items()}
        return await self._run(
            *(("set_value", {"element_token": token, "value": value}) for token, value in tokens.items())
        )

    async def write(self, text: str, as_keys: bool = False) -> str:
        mode = "foreground" if as_keys else "background"
        return await self.server("type_text", **self.window, text=text, delivery_mode=mode)

    async def save(self) -> str:
        return await self._run(("hotkey", {"keys": ["ctrl", "s"], "delivery_mode": "foreground"}))

    async def screenshot(self) -> str:
        return await self.server("get_window_state", **self.window, include_accessibility_tree=False)


class Playwright(Driver):
    name = "Playwright MCP"
    command = [
        *[f"{_PROGRAMS}/playwright-mcp", "--headless", "--isolated", "--no-sandbox"],
        *["--executable-path", _CHROMIUM, "--viewport-size", "1280x720", "--timeout-settle", "0"],
        # Its own snapshot after each action goes to a file, so the caller would still ask for one.
        *["--codegen", "none", "--snapshot-mode", "none"],
    ]
    line = r'{role} "{name}"[^\n]*?\[ref=(\w+)\]'

    async def open(self, place: str) -> str:
        return await self.server("browser_navigate", url=place) + await self.observe()

    async def observe(self) -> str:
        self.shown = await self.server("browser_snapshot")
        return self.shown

    async def click(self, name: str, role: str = "button") -> str:
        return await self.server("browser_click", target=self.ref(role, name)) + await self.observe()

    async def fill(self, values: dict[str, str]) -> str:
        fields = [
            {"target": self.ref("textbox", name), "name": name, "type": "textbox", "value": value}
            for name, value in values.items()
        ]
        return await self.server("browser_fill_form", fields=fields) + await self.observe()


class DevTools(Driver):
    name = "Chrome DevTools MCP"
    command = [
        *[f"{_PROGRAMS}/chrome-devtools-mcp", "--headless", "--isolated", "-e", _CHROMIUM],
        *["--viewport", "1280x720", "--chromeArg=--no-sandbox", "--no-pageIdRouting"],
        *["--no-usage-statistics", "--no-performance-crux", "--no-categoryNetwork"],
    ]
    variables = {"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1"}
    line = r'uid=(\w+) {role} "{name}"'

    async def open(self, place: str) -> str:
        return await self.server("navigate_page", url=place) + await self.observe()

    async def observe(self) -> str:
        self.shown = await self.server("take_snapshot")
        return self.shown

    async def click(self, name: str, role: str = "button") -> str:
        self.shown = await self.server("click", uid=self.ref(role, name), includeSnapshot=True)
        return self.shown

    async def fill(self, values: dict[str, str]) -> str:
        elements = [{"uid": self.ref("textbox", name), "value": value} for name, value in values.items()]
        self.shown = await self.server("fill_form", elements=elements, includeSnapshot=True)
        return self.shown


class AgentBrowser(Driver):
    """Its snapshots are of controls alone, which is its fastest and leanest, unless `with_text` is set."""

    name = "agent-browser"
    command = [f"{_PROGRAMS}/agent-browser", "mcp", "--tools", "core,debug,mobile"]
    variables = {
        "AGENT_BROWSER_EXECUTABLE_PATH": _CHROMIUM,
        "AGENT_BROWSER_ARGS": "--no-sandbox,--disable-background-networking",
    }
    line = r'{role} "{name}"[^\n]*?ref=(\w+)\]'
    with_text = False

    async def prepare(self) -> None:
        await self.server("agent_browser_set_viewport", width=1280, height=720)

    async def open(self, place: str) -> str:
        return await self.server("agent_browser_open", url=place) + await self.observe()

    async def observe(self) -> str:
        self.shown = await self.server("agent_browser_snapshot", interactive=not self.with_text)
        return self.shown

    async def click(self, name: str, role: str = "button") -> str:
        return (
            await self.server("agent_browser_click", selector=f"@{self.ref(role, name)}")
            + await self.observe()
        )

    async def fill(self, values: dict[str, str]) -> str:
        commands = [["fill", f"@{self.ref('textbox', name)}", value] for name, value in values.items()]
        return await self.server("agent_browser_batch", commands=commands) + await self.observe()

    async def close(self) -> None:
        await self.server("agent_browser_close")


BROWSERS: list[type[Driver]] = [Ours, Playwright, DevTools, AgentBrowser]
