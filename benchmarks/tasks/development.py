"""Gitea, code-server and Node-RED: code editors, a terminal, menus of labels, a board and wires."""

import base64
import json
import urllib.request
from pathlib import Path

from .files import change, query
from .task import TOOLS, Home, Task, task

_PASSWORD = "tea-for-2-at-four"
_GITEA = """RUN_USER = {user}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""
SCRIPT = """def total(prices):
    result = 0
    for price in prices:
        if price > 0:
            result += price
    return result"""
_PROJECT = """insert into project (id, title, repo_id, creator_id, type, is_closed)
values (1, 'Plan', 1, 1, 2, 0)"""
_COLUMNS = """insert into project_board (title, project_id, creator_id, sorting, `default`)
values ('New', 1, 1, 0, 1), ('Ready', 1, 1, 1, 0), ('Doing', 1, 1, 2, 0), ('Done', 1, 1, 3, 0)"""
_CARDS = """select issue.name, label.name, board.title from issue
join issue_label on issue_label.issue_id = issue.id join label on label.id = label_id
join project_issue card on card.issue_id = issue.id join project_board board on board.id = project_board_id
order by 2"""


def gitea(home: Home) -> tuple[str, Path]:
    """Gives the words that lead an agent to a repository with labels, and Gitea's folder."""
    folder = home.path / "gitea"
    gitea: list[str | Path] = [TOOLS / "gitea/bin/gitea", f"--work-path={folder}"]
    home.variables |= {"COMPUTER_SECRET_BOSS": _PASSWORD, "GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT": "true"}
    home.variables["USER"] = user = home.run("id", "-un").strip()

    def prepare(port: int) -> list[str | Path]:
        home.write("gitea/custom/conf/app.ini", _GITEA.format(user=user, port=port))
        home.run(*gitea, "migrate")
        account = ["--username=boss", f"--password={_PASSWORD}", "--email=boss@example.org"]
        home.run(*gitea, "admin", "user", "create", *account, "--must-change-password=false")
        return [*gitea, "web"]

    url = home.serve(prepare)
    login = base64.b64encode(f"boss:{_PASSWORD}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    body = json.dumps({"name": "shop", "auto_init": True, "issue_labels": "Default"}).encode()
    urllib.request.urlopen(urllib.request.Request(f"{url}/api/v1/user/repos", body, headers)).close()
    return f"Log in to Gitea at {url} as boss, with the password {{{{secret:BOSS}}}}.", folder


@task
def gitea_commit(home: Home) -> Task:
    login, folder = gitea(home)
    repository = folder / "data/gitea-repositories/boss/shop.git"
    return Task(
        f"{login} In the repository shop, commit a new file total.py to main, "
        f"with exactly this text:\n{SCRIPT}",
        lambda: home.run("git", f"--git-dir={repository}", "show", "main:total.py").rstrip("\n"),
        SCRIPT,
        "browser",
    )


@task
def gitea_issue(home: Home) -> Task:
    login, folder = gitea(home)
    database = folder / "data/gitea.db"
    change(database, _PROJECT)
    change(database, _COLUMNS)
    return Task(
        f"{login} In the repository shop, file the issue 'Totals are wrong' with the labels bug and "
        "question, in the project Plan. Then move its card to the column Doing.",
        lambda: query(database, _CARDS),
        [("Totals are wrong", label, "Doing") for label in ("bug", "question")],
        "browser",
    )


@task
def code_server(home: Home) -> Task:
    broken = SCRIPT.replace(
        "        if price > 0:\n            result += price\n", "        result = price\n"
    )
    source = home.write("shop/lib/total.py", f"{broken}\n")
    home.write(
        "shop/check.py", "from lib.total import total\n\nprint('The code is', total([4100, -7, 23]) * 37)\n"
    )
    options = ["--auth=none", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    home.variables["EXTENSIONS_GALLERY"] = "{}"
    program = [TOOLS / "code-server/bin/node", TOOLS / "code-server/share/code-server/out/node/entry.js"]
    url = home.serve(lambda port: [*program, f"--bind-addr=127.0.0.1:{port}", *options, "shop"])
    return Task(
        f"In VS Code at {url}, give lib/total.py exactly this text, and save it:\n{SCRIPT}\n\n"
        "Run `python3 check.py` in its terminal. Then type the code that it prints into a new file code.txt, "
        "with the editor.",
        lambda: (source.read_text().rstrip("\n"), (home.path / "shop/code.txt").read_text().strip()),
        (SCRIPT, str(4123 * 37)),
        "browser",
    )


@task
def node_red(home: Home) -> Task:
    settings = {"uiHost": "127.0.0.1", "flowFile": "flows.json", "telemetry": {"enabled": False}}
    offline = {"editorTheme": {"tours": False, "palette": {"catalogues": []}}}
    home.write("red/settings.js", f"module.exports = {json.dumps(settings | offline)}")
    program = [TOOLS / "node/bin/node", TOOLS / "node-red/node_modules/node-red/red.js"]
    url = home.serve(lambda port: [*program, "--userDir=red", f"--port={port}"])
    function = "if (msg.payload > 0) {\n    msg.payload = {\n        at: msg.payload,\n    };\n}\nreturn msg;"

    def found() -> list[tuple[str, str | None, list[str]]]:
        nodes = {node["id"]: node for node in json.loads((home.path / "red/flows.json").read_text())}
        return sorted(
            (node["type"], node.get("func"), [nodes[to]["type"] for port in node["wires"] for to in port])
            for node in nodes.values()
            if "wires" in node
        )

    return Task(
        f"In Node-RED at {url}, wire an inject node to a function node, and that to a debug node. Deploy it. "
        f"The function has exactly this text:\n{function}",
        found,
        [("debug", None, []), ("function", function, ["debug"]), ("inject", None, ["function"])],
        "browser",
    )
