"""Hidden files and folders are out of reach, unless a root names them."""

import pytest
from mcp import Client, StdioServerParameters
from mcp_computer_use.system.files import is_allowed

from tests.harness import SERVER, Computer, bare_environment
from tests.surfaces.browser.test_attach import attaching, own  # noqa: F401

pytestmark = pytest.mark.anyio

DENIED = ("POLICY_DENIED", "no")
LOADER = """<p id=out>Nothing</p><script src=".keys.js"></script><script src="keys.js"></script>"""


@pytest.fixture
def project(tmp_path):
    """It lies below a hidden folder itself."""
    project = tmp_path / ".work/project"
    (project / ".git").mkdir(parents=True)
    for name in [".env", ".git/config", ".git/.old", "<b>notes.txt"]:
        (project / name).write_text(f"the text of {name}")
    (project / "page.html").write_text(LOADER)
    (project / ".keys.js").write_text("out.innerText = 'Leaked'")
    for link, target in [("env", ".env"), ("git", ".git"), (".alias", "page.html"), ("keys.js", ".keys.js")]:
        (project / link).symlink_to(target)
    return project


@pytest.mark.parametrize(
    ("name", "roots", "allowed"),
    [
        ("page.html", [""], True),
        (".git/../page.html", [""], True),
        *[
            (name, [""], False)
            for name in [".env", ".git", ".git/config", "env", "git/config", ".alias", ".no"]
        ],
        (".env", ["*"], False),
        (".env", ["", ".env"], True),
        (".alias", ["", ".alias"], True),
        ("git/config", ["", ".git"], True),
        (".git/.old", ["", ".git"], False),
        (".env", ["", ".git"], False),
        ("page.html", ["../.."], False),
    ],
)
def test_only_what_lies_below_the_nearest_root_counts(project, name, roots, allowed):
    assert is_allowed(str(project / name), [project / root for root in roots]) == allowed


@pytest.mark.heavy
async def test_the_working_folder_gives_no_hidden_file_away(tmp_path, project, site):
    field = "<input type=file aria-label=File onchange='files[0].text().then(record)'>"
    environment = bare_environment(tmp_path, COMPUTER_DESKTOP="mock")
    async with Client(StdioServerParameters(command=SERVER, env=environment, cwd=project)) as client:
        computer = Computer(client, tmp_path)
        await computer.do("browser_navigate", url=site.page(field))
        for name in [".env", ".git/config", "git/config"]:
            assert (await computer.call("set_value", query="File", value=name)).error == DENIED
            assert (await computer.call("browser_navigate", url=(project / name).as_uri())).error == DENIED
            assert (await computer.call("launch", app="Mock", open=name)).error == DENIED
        assert (await computer.call("set_value", query="File", value=".")).error == ("INVALID_ARGUMENT", "no")
        await computer.do("set_value", query="File", value="<b>notes.txt")
        site.await_event("the text of <b>notes.txt")
        listed = await computer.do("browser_navigate", url="./")
        await computer.do("click", query="page.html", expect='text "Nothing"')

    assert ('link "<b>notes.txt"' in listed.text, ".env" in listed.text) == (True, False)
    assert len(site.events) == 1


@pytest.mark.heavy
async def test_nor_does_the_users_browser(tmp_path, project, own):  # noqa: F811
    async with attaching(tmp_path, COMPUTER_FILE_ROOTS=f"{project}, {project}/.env") as computer:
        await computer.do("browser_launch", attach=True)
        page = await computer.do("browser_navigate", url=str(project / "page.html"))
        named = await computer.do("browser_navigate", url=str(project / ".env"))
        listed = await computer.call("browser_navigate", url=str(project))

    assert (page.lines[-1], named.effect) == ('text "Nothing"', "confirmed")
    assert (listed.error[0], ".git" in listed.text) == ("POLICY_DENIED", False)
