"""`serve --http`, and `connect` in front of it."""

import contextlib
import os
import socket
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from mcp import MCPError, types

from tests.harness import ROOT, bare_environment, run
from tests.server.http.servers import BEARER, TOKEN, bridged, greeting, over_http, post, running, words_of

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

TOOLS = ROOT / ".tools"
# The others call tools and prompts that only the suite's own example server has, or need other capabilities.
SCENARIOS = [
    *[
        "server-initialize",
        "ping",
        "tools-list",
        "tools-call-simple-text",
        "tools-call-error",
        "resources-list",
    ],
    *["server-sse-multiple-streams", "dns-rebinding-protection"],
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"COMPUTER_HTTP_HOSTS": "https://*.Example.test", "COMPUTER_CONFIRM": "Submit"}
    with running(tmp_path_factory.mktemp("home"), "serve", "--http", "0", **settings) as server:
        yield server


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("is_bridged", [False, True], ids=["direct", "connect"])
async def test_calls_progress_questions_pictures_and_cancelling_work(server, tmp_path, mode, is_bridged):
    questions = []

    async def person(_, request):
        questions.append(request.message)
        return types.ElicitResult(action="decline")

    options = {"mode": mode, "elicitation_callback": person}
    address = server.url.removeprefix("http://").removesuffix("/mcp")
    client = bridged(address, tmp_path, options) if is_bridged else over_http(server.url, tmp_path, **options)
    async with client as computer:
        await computer.do("observe")
        (await computer.begin("click", query="Subscribe", expect="Never", timeout_ms=600_000)).cancel()
        typed = await computer.do("set_value", query="Name", value=f"Zoë {mode} {is_bridged}")
        refused = await computer.call("click", query="Submit")
        (link,) = (await computer.do("screenshot")).blocks
        picture = await computer.client.read_resource(link.uri)
        version = computer.client.protocol_version

    assert (typed.effect, refused.error, len(questions)) == ("confirmed", ("POLICY_DENIED", "no"), 1)
    assert picture.contents[0].blob.startswith("iVBOR")
    assert (version >= "2026") == (mode == "auto" and is_bridged)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Authorization": f"bearer  {TOKEN}", "Host": "LocalHost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "desk.example.test"}, 200),
        ({"Authorization": None}, 401),
        ({"Authorization": TOKEN}, 401),
        ({"Authorization": f"Bearer {TOKEN}x"}, 401),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 421),
        ({"Host": "127.0.0.1.other.test"}, 421),
        ({"Host": "[::1"}, 421),
    ],
)
async def test_a_request_needs_the_token_our_name_and_no_other_origin(server, headers, status):
    answer = await post(server.url, greeting(), **headers)

    assert (answer.status_code, "serverInfo" in answer.text) == (status, status == 200)


async def test_without_a_token_one_is_made_and_printed(tmp_path):
    with running(tmp_path, "serve", "--http", " localhost:0 ", COMPUTER_HTTP_TOKEN="") as server:
        made = (tmp_path / "stderr").read_text().strip().removeprefix("COMPUTER_HTTP_TOKEN=")
        answers = [
            await post(server.url, greeting(), Authorization=f"Bearer {each}") for each in (TOKEN, made)
        ]

    assert [answer.status_code for answer in answers] == [401, 200]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["serve", "--http", "0.0.0.0:0"], "needs TLS"),
        (["serve", "--http", "70000"], "is no address"),
        (["serve", "--http", "0", "--tls-cert", "/nowhere"], "No such file"),
        (["connect", "http://desk.example.test/mcp"], "HTTPS is required"),
        (["connect", "127.0.0.1:9"], "COMPUTER_HTTP_TOKEN is not set"),
    ],
)
def test_what_would_be_unsafe_or_is_wrong_does_not_start(tmp_path, arguments, words):
    done = run(tmp_path, *arguments)

    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)


def test_a_port_that_is_taken_is_named(server, tmp_path):
    done = run(tmp_path, "serve", "--http", server.url)

    assert (done.returncode, "already in use" in done.stderr) == (1, True)


async def test_connect_tells_the_host_of_a_wrong_token_and_of_a_server_that_is_not_there(server, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        cases = {server.url: "token is wrong", f"127.0.0.1:{closed.getsockname()[1]}": "no answer came from"}
        for url, words in cases.items():
            with pytest.raises((MCPError, ExceptionGroup)) as failure:
                async with bridged(url, tmp_path, COMPUTER_HTTP_TOKEN="another-token-for-the-tests"):
                    pass
            assert words in words_of(failure.value)


async def test_over_tls_only_a_trusted_certificate_gets_the_token(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *making.split(), "-out", cert, "-keyout", key], check=True)

    with running(tmp_path, "serve", "--http", "0", "--tls-cert", cert, "--tls-key", key) as server:
        async with bridged(server.url, tmp_path, SSL_CERT_FILE=str(cert)) as computer:
            assert '"Mock form"' in (await computer.do("windows")).text
        with pytest.raises((MCPError, ExceptionGroup)) as failure:
            async with bridged(server.url, tmp_path):
                pass

    assert server.url.startswith("https://")
    assert "ConnectError" in words_of(failure.value)


@contextlib.contextmanager
def with_the_token(url):
    """The suite cannot send one, so this adds it and changes nothing else."""

    class Passer(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with (
                contextlib.closing(HTTPConnection(urlsplit(url).netloc)) as link,
                contextlib.suppress(OSError),
            ):
                link.request(self.command, self.path, body, dict(self.headers) | BEARER)
                answer = link.getresponse()
                self.send_response_only(answer.status)
                for name, value in answer.getheaders():
                    if name.lower() not in ("transfer-encoding", "connection"):
                        self.send_header(name, value)
                self.end_headers()
                while part := answer.read1():
                    self.wfile.write(part)

        do_GET = do_DELETE = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Passer) as passer:
        threading.Thread(target=passer.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{passer.server_port}/mcp"
        finally:
            passer.shutdown()


@pytest.mark.release
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_official_conformance_suite_passes(server, tmp_path, scenario):
    environment = bare_environment(tmp_path, PATH=f"{TOOLS}/node/bin:{os.environ['PATH']}")
    with with_the_token(server.url) as url:
        command = [TOOLS / "node_modules/.bin/conformance", "server", "--url", url, "--scenario", scenario]
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 failed, 0 warnings" in done.stdout
    assert "Passed: 0/" not in done.stdout
