"""`computer-runtime` by itself: its commands, its JSON-RPC, and the schema of its messages."""

import json
import subprocess
from typing import get_args

import pytest
from mcp_computer_use.model import elements, errors, geometry, patterns, surface
from mcp_computer_use.surfaces.desktop.runtime import PROTOCOL
from PIL import Image

from tests.harness import PATIENCE_S, RUNTIME, processes_with

ON_PAGES_ONLY = {
    elements.Element: {"behind", "inferred", "holder"},
    elements.View: {"is_loading"},
    elements.Found: {"gaps"},
    elements.Outcome: {
        "downloaded",
        "writes",
        "notes",
        "errors",
        "answer",
        "is_loading",
        "pushed_out",
        "new_fields",
    },
    elements.Picture: {"note"},
    elements.Layout: {"stamp"},
}
NO_DESKTOP = {"DBUS_SESSION_BUS_ADDRESS": "unix:path=/nonexistent"}


def step(*arguments, environment=NO_DESKTOP, status=0):
    done = subprocess.run(
        [RUNTIME, *map(str, arguments)], env=environment, capture_output=True, timeout=PATIENCE_S
    )
    assert done.returncode == status, done
    return json.loads(done.stdout) if done.stdout else done.stderr.decode()


def element(view, name):
    (found,) = [element for element in view["elements"] if element["name"] == name]
    return found


def test_every_step_works_on_the_mock_with_no_display(tmp_path):
    assert all(part["available"] for part in step("--mock", "capabilities"))
    assert [window["title"] for window in step("--mock", "windows")] == ["Mock form", "Faults"]
    box = element(step("--mock", "observe"), "Subscribe")["bounds"]
    assert (
        "checked"
        in element(step("--mock", "click", f"{box['x'] + 5},{box['y'] + 5}")["after"], "Subscribe")["states"]
    )
    assert element(step("--mock", "type", "-héllo")["after"], "Name")["value"] == "-héllo"
    assert element(step("--mock", "key", "Return")["after"], "Submitted 1")
    step("--mock", "screenshot", tmp_path / "mock.png")
    with Image.open(tmp_path / "mock.png") as picture:
        assert picture.size == (1280, 800)


@pytest.mark.anyio
@pytest.mark.parametrize("app", ["gtk3"], indirect=True)
async def test_every_step_works_on_a_real_display(computer, app, tmp_path):
    def real(*arguments):
        return step(*arguments, environment=processes_with("HOME", computer.home)[app.pid])

    assert all(part["available"] for part in real("capabilities"))
    (window,) = real("windows")
    field, frame = element(real("observe", "Order form"), "Name")["bounds"], window["bounds"]
    real("click", f"{frame['x'] + field['x'] + 20},{frame['y'] + field['y'] + 10}")
    real("type", "héllo 世界 🙂")
    real("key", "Return")
    real("screenshot", tmp_path / "screen.png")

    assert (app["Name"], app["events"]) == ("héllo 世界 🙂", ["Name entered"])
    with Image.open(tmp_path / "screen.png") as picture:
        assert picture.size == (1440, 900)
        assert picture.getpixel((2, 2)) == (0, 0, 0)
        assert picture.getpixel((frame["x"] + field["x"] + 400, frame["y"] + field["y"] + 15)) == (
            255,
            255,
            255,
        )


def test_wrong_usage_exits_with_2_and_a_failure_with_1_and_its_fix():
    assert "120,48" in step("--mock", "click", "here", status=2)
    assert "bogus" in step("--mock", "key", "ctrl+bogus", status=2)["error"]["message"]
    assert "DISPLAY" in step("windows", status=1)["error"]["next"]


def test_a_malformed_line_gets_an_error_and_the_runtime_goes_on():
    lines = [
        b"not json",
        b"\xff\xfe",
        b"[]",
        b'{"jsonrpc": "2.0", "id": 1, "method": "dance"}',
        b'{"jsonrpc": "2.0", "id": 2, "method": "observe", "params": {"colour": 1}}',
        b'{"jsonrpc": "2.0", "method": "windows"}',
        b"",
        b'{"jsonrpc": "2.0", "id": "last", "method": "hello"}\r',
    ]

    done = subprocess.run(
        [RUNTIME, "--mock", "serve"], input=b"\n".join(lines), capture_output=True, timeout=PATIENCE_S
    )

    replies = [json.loads(line) for line in done.stdout.splitlines()]
    failures = sorted((reply["error"]["code"], reply["id"]) for reply in replies if "error" in reply)
    assert failures == [(-32700, None), (-32700, None), (-32602, 2), (-32601, 1), (-32600, None)]
    assert [reply["result"]["protocol"] for reply in replies if "result" in reply] == [PROTOCOL]


@pytest.fixture(scope="module")
def definitions():
    return step("schema")["$defs"]


def words(schema):
    return {word for part in schema.get("oneOf", [schema]) for word in part.get("enum", [part.get("const")])}


def test_the_servers_models_equal_the_runtimes_messages(definitions):
    models = [model for model in vars(elements).values() if model in elements.Model.__subclasses__()]
    models = [model for model in models if model not in (elements.Download, elements.Request)]
    for model in [
        *models,
        geometry.Rect,
        errors.Failure,
        patterns.Pattern,
        patterns.Step,
        surface.Act,
        surface.Fingerprint,
    ]:
        fields = set(model.model_fields) - ON_PAGES_ONLY.get(model, set())
        assert fields == set(definitions[model.__name__]["properties"]), model


def test_the_server_knows_every_word_of_the_runtime(definitions):
    assert words(definitions["State"]) == patterns.STATES
    assert words(definitions["Route"]) == set(get_args(elements.Route))
    assert words(definitions["ReadbackKind"]) == set(
        get_args(elements.Readback.model_fields["kind"].annotation)
    )
    assert words(definitions["Reason"]) == set(get_args(elements.Gap.model_fields["reason"].annotation))
    assert words(definitions["Commit"]) == set(get_args(elements.Readback.model_fields["commit"].annotation))
    assert words(definitions["Role"]) <= patterns.ROLES
    assert words(definitions["Code"]) <= set(get_args(errors.Code))
