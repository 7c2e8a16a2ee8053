"""Commands that serve HTTP, and clients of them."""

import contextlib
import subprocess

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.harness import PATIENCE_S, SERVER, Computer, bare_environment

TOKEN = "a-token-for-the-tests"
ACCEPT = {"Accept": "application/json, text/event-stream"}
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@contextlib.contextmanager
def running(home, *arguments, **variables):
    """The process has its `url`. It must end cleanly when it is asked to."""
    variables = {"COMPUTER_DESKTOP": "mock", "COMPUTER_HTTP_TOKEN": TOKEN, **variables}
    log = home / "stderr"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [SERVER, *arguments],
            env=bare_environment(home, **variables),
            cwd=home,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as process,
    ):
        try:
            process.url = process.stdout.readline().decode().strip()
            assert process.url, log.read_text()
            yield process
        finally:
            process.terminate()
            print(process.wait(PATIENCE_S), log.read_text())
    assert (process.returncode, "Traceback" in log.read_text()) == (0, False)


@contextlib.asynccontextmanager
async def over_http(url, home, **options):
    async with (
        httpx2.AsyncClient(headers=BEARER, trust_env=False, timeout=None) as http,
        Client(streamable_http_client(url, http_client=http), **options) as client,
    ):
        yield Computer(client, home)


@contextlib.asynccontextmanager
async def bridged(url, home, options=None, **variables):
    environment = bare_environment(home, **{"COMPUTER_HTTP_TOKEN": TOKEN, **variables})
    bridge = StdioServerParameters(command=SERVER, args=["connect", url], env=environment)
    async with Client(bridge, **options or {}) as client:
        yield Computer(client, home)


def greeting(name="tester"):
    about = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": name, "version": "1"},
    }
    return {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": about}


async def post(url, message, **headers):
    """A header that is None is left out."""
    given = ACCEPT | BEARER | {name.replace("_", "-"): value for name, value in headers.items()}
    async with httpx2.AsyncClient(trust_env=False, timeout=PATIENCE_S) as http:
        return await http.post(
            url, json=message, headers={name: text for name, text in given.items() if text}
        )


def words_of(error):
    """Of an exception, or of all in a group."""
    return " ".join(map(words_of, error.exceptions)) if isinstance(error, BaseExceptionGroup) else str(error)
