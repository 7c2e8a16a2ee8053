"""Django's admin and JupyterLab, as pages and in Firefox as a desktop window."""

import json
from pathlib import Path

from .files import change, make_sheet, query
from .task import PROGRAMS, Home, Task, task

_PASSWORD = "tea-for-2-at-four"
_MEMBERS = (
    "auth_user u left join auth_user_groups m on m.user_id = u.id left join auth_group g on g.id = m.group_id"
)
# Without names to look up, it reaches loopback alone.
_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
}


def _admin(home: Home) -> tuple[str, Path]:
    """Gives the words that lead an agent into a new site, and its database."""
    (home.path / "site").mkdir()
    home.run(PROGRAMS / "django-admin", "startproject", "office", "site")
    manage: list[str | Path] = [PROGRAMS / "python", "site/manage.py"]
    home.run(*manage, "migrate")
    making = f"User.objects.create_superuser('boss', password='{_PASSWORD}')"
    home.run(*manage, "shell", "-c", f"from django.contrib.auth.models import User; {making}")
    home.variables["COMPUTER_SECRET_BOSS"] = _PASSWORD
    groups = "insert into auth_group (name) values ('Editors'), ('Sales'), ('Support')"
    url = home.serve(lambda port: [*manage, "runserver", "--noreload", f"127.0.0.1:{port}"])
    login = f"Log in at {url}/admin/ as boss, with the password {{{{secret:BOSS}}}}."
    return login, change(home.path / "site/db.sqlite3", groups)


def quiet_firefox(home: Path) -> Path:
    """Prepares the profile that it has on the home's first private desktop, and gives its folder."""
    (profile := home / ".local/share/mcp-computer-use/desktops/1/firefox").mkdir(parents=True, exist_ok=True)
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _FIREFOX.items())
    (profile / "user.js").write_text("".join(lines))
    return profile


@task
def admin_user(home: Home) -> Task:
    login, database = _admin(home)
    fields = "username, first_name, email, is_staff, date(date_joined), g.name"
    return Task(
        f"{login} Add the user zoe with any password, the first name Zoë and the address zoe@example.org. "
        "She is staff, joined on 1 March 2024, and is in the groups Editors and Support.",
        lambda: query(database, f"select {fields} from {_MEMBERS} where u.id > 1 order by g.name"),
        [("zoe", "Zoë", "zoe@example.org", 1, "2024-03-01", group) for group in ("Editors", "Support")],
        "browser",
    )


@task
def admin_prune(home: Home) -> Task:
    login, database = _admin(home)
    users = (
        f"({n}, '!', null, 0, 'user{n}', '', '', 0, {n % 45 > 0}, '2024-01-01', '')" for n in range(2, 240)
    )
    change(database, f"insert into auth_user values {', '.join(users)}")
    return Task(
        f"{login} Delete the users who are not active, except for user90.",
        lambda: query(
            database, "select count(*), group_concat(iif(is_active, null, username)) from auth_user"
        ),
        [(235, "user90")],
        "browser",
    )


@task
def admin_reshuffle(home: Home) -> Task:
    login, database = _admin(home)
    users = (f"({n}, '!', null, 0, 'user{n}', '', '', 0, 1, '2024-01-01', '')" for n in range(2, 30))
    change(database, f"insert into auth_user values {', '.join(users)}")
    moves = [(f"user{n}", f"Name{n}", ["Editors", "Sales", "Support"][n % 3]) for n in (12, 2, 21, 22, 28, 8)]
    wishes = "; ".join(f"{user} has the last name {name} and joins {group}" for user, name, group in moves)
    return Task(
        f"{login} Change these users, and make each of them staff: {wishes}.",
        lambda: query(
            database,
            f"select username, last_name, g.name from {_MEMBERS} where is_staff and u.id > 1 order by 1",
        ),
        moves,
        "browser",
    )


@task
def firefox_group(home: Home) -> Task:
    quiet_firefox(home.path)
    login, database = _admin(home)
    granted = (
        "auth_group g, auth_group_permissions, auth_permission p on group_id = g.id and p.id = permission_id"
    )
    return Task(
        f"Use the desktop's Firefox. {login} Add a group 'Auditors' that can view log entries and users.",
        lambda: query(database, f"select g.name, codename from {granted} order by codename"),
        [("Auditors", "view_logentry"), ("Auditors", "view_user")],
    )


@task
def firefox_settings(home: Home) -> Task:
    profile = quiet_firefox(home.path)
    home.write("www/index.html", "<title>Rota</title><h1>Who makes the tea</h1>")
    url = home.serve(
        lambda port: [PROGRAMS / "python", "-m", "http.server", "-b", "127.0.0.1", "-d", "www", str(port)]
    )
    marks = "select b.title from moz_bookmarks b join moz_places p on p.id = fk where url like 'http://127.%'"
    return Task(
        f"In the desktop's Firefox, bookmark {url} as 'Tea rota'. In its settings, have it always ask "
        "where to save files. Then quit it.",
        lambda: (
            query(profile / "places.sqlite", marks),
            '"browser.download.useDownloadDir", false' in (profile / "prefs.js").read_text(),
        ),
        ([("Tea rota",)], True),
    )


@task
def sheet_to_admin(home: Home) -> Task:
    quiet_firefox(home.path)
    login, database = _admin(home)
    people = [[f"clerk{n}", f"desk{n * 7}@example.org", ["Sales", "Support"][n % 2]] for n in range(1, 5)]
    sheet = make_sheet(home, "people", [["User", "Email", "Group"], *people])
    return Task(
        f"Open {sheet} in Gnumeric. Then use the desktop's Firefox. {login} Add each person of the sheet "
        "as a user with any password, with that email address and in that group.",
        lambda: query(database, f"select username, email, g.name from {_MEMBERS} where u.id > 1 order by 1"),
        [tuple(person) for person in people],
    )


def _lab(home: Home) -> str:
    (home.path / "work").mkdir(exist_ok=True)
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--notebook-dir=work",
        f"--IdentityProvider.token={_PASSWORD}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    url = home.serve(lambda port: [PROGRAMS / "jupyter-lab", f"--port={port}", *options])
    return f"{url}/lab?token={_PASSWORD}"


def _cells_of(notebook: Path) -> list[tuple[str, str]]:
    """The kind of each cell that is not empty, with its text, or with its output if it is code."""
    cells = []
    for cell in json.loads(notebook.read_text())["cells"]:
        outputs = [
            own.get("text") or own.get("data", {}).get("text/plain", []) for own in cell.get("outputs", [])
        ]
        shown = outputs if cell["cell_type"] == "code" else [cell["source"]]
        cells += [(cell["cell_type"], "".join(map("".join, shown)).strip())] * bool(cell["source"])
    return cells


@task
def notebook_write(home: Home) -> Task:
    return Task(
        f"In JupyterLab at {_lab(home)}, make a Python notebook named squares.ipynb. It has a Markdown cell "
        "'# Squares', then a cell with a for loop that prints the squares of 1 to 3. Run it and save it.",
        lambda: _cells_of(home.path / "work/squares.ipynb"),
        [("markdown", "# Squares"), ("code", "1\n4\n9")],
        "browser",
    )


@task
def notebook_mend(home: Home) -> Task:
    sources = ["prices = [3, 4, 8]", "def mean(xs):\n    return sum(xs) / lenn(xs)", "1 / 0", "mean(prices)"]
    empty: dict[str, object] = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [empty | {"source": source} for source in sources]
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    file = home.write("work/prices.ipynb", json.dumps(notebook))
    return Task(
        f"In JupyterLab at {_lab(home)}, open prices.ipynb. Mend the misspelt name, delete the cell that "
        "divides by zero, run all cells and save it.",
        lambda: _cells_of(file),
        [("code", ""), ("code", ""), ("code", "5.0")],
        "browser",
    )
