import json
import os
import subprocess
import zipfile

import pytest
from mcp import Client, StdioServerParameters

from scripts.bundles import build
from tests.harness import ROOT
from tests.hosts.test_real_hosts import PATH, confined

pytestmark = [pytest.mark.release, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home") / "work"
    subprocess.run(
        [ROOT / ".tools/bin/uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True
    )
    build(folder, "https://example.com/v1")
    return folder


def test_each_bundle_passes_its_hosts_validator(release):
    done = confined(release.parent, ROOT / "scripts/validate_bundles.sh", release)

    assert done.returncode == 0, done.stdout + done.stderr
    (package,) = json.loads((release / "server.json").read_text())["packages"]
    assert package["identifier"] == "https://example.com/v1/mcp-computer-use.mcpb"


@pytest.mark.anyio
async def test_a_bundles_own_command_starts_the_server(release, tmp_path):
    with zipfile.ZipFile(release / "mcp-computer-use.mcpb") as bundle:
        bundle.extractall(tmp_path)
    started = json.loads((tmp_path / "manifest.json").read_text())["server"]["mcp_config"]
    arguments = [word.replace("${__dirname}", str(tmp_path)) for word in started["args"]]
    variables = os.environ | {"PATH": f"{ROOT}/.tools/bin:{PATH}", "COMPUTER_DESKTOP": "mock"}

    async with Client(
        StdioServerParameters(command=started["command"], args=arguments, env=variables)
    ) as client:
        reply = await client.call_tool("computer_windows", {})

    assert '"Mock form"' in reply.content[0].text
