"""The package as a newcomer gets it: outside the checkout, and run by a user who is not root."""

import json
import os
import subprocess
import tempfile
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools/bin/uv"
# It has no Rust where that came from rustup, and a Python that any user can read.
SYSTEM_PATH = "/usr/bin:/bin"
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


@pytest.fixture
def folder():
    """Unlike pytest's own, other users can enter it."""
    with tempfile.TemporaryDirectory() as name:
        (home := Path(name, "home")).mkdir()
        home.parent.chmod(0o755)
        os.chown(home, NOBODY.get("user", -1), -1)
        yield home.parent


def install(folder, source, **variables):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    command = [UV, "tool", "install", "--python", "/usr/bin/python3", source]
    subprocess.run(command, env=os.environ | places | variables, cwd=folder, check=True)


def run(folder, *arguments):
    environment = {"HOME": str(folder / "home"), "PATH": f"{folder}/bin:{SYSTEM_PATH}", "DISPLAY": ""}
    command = ["mcp-computer-use", *arguments]
    done = subprocess.run(
        command, env=environment, cwd=folder / "home", capture_output=True, text=True, **NOBODY
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_that_it_works(folder):
    assert run(folder, "doctor").count("\nok ") == 6
    assert run(folder, "demo").endswith("That is the order that was placed.\n")


@pytest.mark.release
@pytest.mark.timeout(900)
def test_the_wheel_holds_both_programs_and_needs_no_rust(folder):
    subprocess.run([UV, "build", "--wheel", "--out-dir", folder], cwd=ROOT, check=True)
    (wheel,) = folder.glob("*.whl")

    install(folder, wheel, PATH=SYSTEM_PATH)

    check_that_it_works(folder)
    run(folder, "skill", "install", ".")
    assert (folder / "home/computer-mcp-execution/SKILL.md").read_text().startswith("---")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    for part in ("scripts/computer-runtime", "ui/static/index.html", "py.typed", "licenses/LICENSE"):
        assert any(name.endswith(part) for name in names), part


@pytest.mark.release
@pytest.mark.timeout(900)
def test_it_installs_from_a_git_url(folder):
    # A repository of its own has the work that is not yet committed, and is never shallow.
    subprocess.run(["git", "init", "--quiet", "--bare", repository := folder / "source.git"], check=True)
    git = [
        "git",
        "--git-dir",
        repository,
        "--work-tree",
        ROOT,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
    ]
    for words in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message=all"]):
        subprocess.run([*git, *words], cwd=ROOT, check=True)
    # The libraries that the Rust tests were built with spare it minutes.
    quickly = {"CARGO_TARGET_DIR": str(ROOT / "target"), "MATURIN_PEP517_ARGS": "--profile dev"}

    install(folder, f"git+{repository.as_uri()}", **quickly)

    check_that_it_works(folder)


@pytest.mark.release
def test_the_least_rust_that_we_name_builds_every_library():
    listed = subprocess.run(
        ["cargo", "metadata", "--locked", "--format-version=1"], cwd=ROOT, capture_output=True, check=True
    )
    least = {each["name"]: each["rust_version"] or "1.0" for each in json.loads(listed.stdout)["packages"]}
    minor = {name: int(version.split(".")[1]) for name, version in least.items()}

    assert [name for name in minor if minor[name] > minor["computer-runtime"]] == []


def test_the_registrys_entry_describes_this_package():
    entry = json.loads((ROOT / "server.json").read_text())
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]

    assert entry["version"] == metadata.version("mcp-computer-use") == version
    assert len(entry["description"]) <= 100
    assert "packages" not in entry, "a release adds its own bundle"
