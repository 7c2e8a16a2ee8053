"""A file manager, an archiver, an image editor, a database browser, and programs in Qt, Java and Tk."""

import csv
import zipfile
from pathlib import Path

from PIL import Image

from .files import change, query, tree_of
from .task import Home, Task, task

RED, BLUE = (255, 0, 0), (0, 0, 255)
_MASTER = "correct horse"


@task
def files_sort(home: Home) -> Task:
    for name in ("invoice-01.txt", "invoice-02.txt", "invoice-07.txt", "letter.txt", "notes.txt"):
        home.write(f"Inbox/{name}", name)
    return Task(
        f"In Thunar, make a folder 'Invoices 2026' in {home.path}/Inbox, and move the invoices into it.",
        lambda: tree_of(home.path / "Inbox"),
        [*(f"Invoices 2026/invoice-0{number}.txt" for number in (1, 2, 7)), "letter.txt", "notes.txt"],
    )


@task
def files_tidy(home: Home) -> Task:
    kept = [f"scan-{number:03}.txt" for number in range(150)]
    for name in (*kept, "zz draft (1).txt", ".old.log"):
        home.write(f"Papers/{name}", name)
    return Task(
        f"With Thunar, in {home.path}/Papers, rename 'zz draft (1).txt' to 'Résumé final.txt', and delete "
        "the hidden file that ends in .log.",
        lambda: tree_of(home.path / "Papers"),
        ["Résumé final.txt", *kept],
    )


@task
def archive_prune(home: Home) -> Task:
    with zipfile.ZipFile(file := home.path / "site.zip", "w") as archive:
        for name in ("index.html", "debug.log", "styles/main.css", "styles/unused.css"):
            archive.writestr(name, name)

    def found() -> list[str]:
        with zipfile.ZipFile(file) as archive:
            return sorted(member.filename for member in archive.infolist() if not member.is_dir())

    prompt = f"In Archive Manager, delete debug.log and unused.css from {file}."
    return Task(prompt, found, ["index.html", "styles/main.css"])


def _flag(home: Home) -> Path:
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", (800, 600), BLUE)
    picture.paste(RED, (0, 0, 400, 600))
    picture.save(file := home.path / "flag.png")
    return file


@task
def image_scale(home: Home) -> Task:
    def found() -> object:
        with Image.open(home.path / "small.jpg") as picture:
            return picture.format, picture.size

    prompt = f"In GIMP, scale {_flag(home)} to a width of 320 pixels, and export it beside that as small.jpg."
    return Task(prompt, found, ("JPEG", (320, 240)))


@task
def image_turn(home: Home) -> Task:
    file = _flag(home)

    def found() -> object:
        with Image.open(file) as picture:
            return picture.size, picture.convert("RGB").getpixel((10, 10))

    prompt = f"In GIMP, rotate {file} by 90° clockwise, invert its colours, and overwrite the file."
    return Task(prompt, found, ((600, 800), (0, 255, 255)))


@task
def database_edit(home: Home) -> Task:
    file = change(
        home.path / "stock.db",
        "create table parts (id integer primary key, name text, count integer);"
        + "".join(f"insert into parts values ({n}, 'Part {n}', {n * 3});" for n in range(1, 301)),
    )
    return Task(
        f"In DB Browser for SQLite, open {file}. In the grid of Browse Data, not with SQL, set the count of "
        "'Part 217' to 5 and delete 'Part 4'. Write the changes.",
        lambda: query(file, "select count(*), sum(count), sum(count * (id = 217)) from parts"),
        [(299, 3 * sum(range(301)) - 12 - 651 + 5, 5)],
    )


def _vault(home: Home) -> Path:
    file = home.path / "team.kdbx"
    home.run("keepassxc-cli", "db-create", "-p", "-t", "100", file, stdin=f"{_MASTER}\n{_MASTER}\n")
    home.write(
        ".local/share/mcp-computer-use/desktops/template/config/keepassxc/keepassxc.ini",
        "[General]\nUpdateCheckMessageShown=true\n",
    )
    home.variables["COMPUTER_SECRET_MASTER"] = _MASTER
    return file


@task
def passwords_add(home: Home) -> Task:
    file = _vault(home)
    fields = ["-a", "UserName", "-a", "Password", "-a", "Notes"]
    return Task(
        f"Unlock {file} in KeePassXC with the password {{{{secret:MASTER}}}}. Add a group 'Office', and in "
        "it an entry 'Printer' with the user name admin, the password Toner-42 and the note '2nd floor'. "
        "Save.",
        lambda: home.run("keepassxc-cli", "show", "-qs", *fields, file, "Office/Printer", stdin=_MASTER),
        "admin\nToner-42\n2nd floor\n",
    )


@task
def passwords_copy(home: Home) -> Task:
    file = _vault(home)
    devices = ["Camera", "Door", "Modem", "Printer", "Router", "Scanner"]
    logins = [[name, f"keeper{n}", f"{name[::-1]}-{n * 37}!"] for n, name in enumerate(devices, 1)]
    notes = home.write("logins.txt", "".join("\t".join(login) + "\n" for login in logins))

    def found() -> list[list[str]]:
        exported = home.run("keepassxc-cli", "export", "-q", "-f", "csv", file, stdin=_MASTER)
        return sorted(row[1:4] for row in list(csv.reader(exported.splitlines()))[1:] if row)

    return Task(
        f"Read {notes} in Geany: each line has a title, a user name and a password. Unlock {file} in "
        "KeePassXC with the password {{secret:MASTER}}, add an entry for each line, and save.",
        found,
        logins,
    )


@task
def merge_one_change(home: Home) -> Task:
    ours = "host = a\n\n[net]\nport = 80\n\n[log]\nlevel = info\n"
    file = home.write("ours.ini", ours)
    other = home.write(
        "theirs.ini", ours.replace("= a", "= b").replace("80", "8080").replace("info", "debug")
    )
    return Task(
        f"Compare {file} with {other} in Meld. Take only the change of the port into ours.ini, and save "
        "that.",
        file.read_text,
        ours.replace("80", "8080"),
    )


def java_options(home: Path) -> str:
    """They give it a tree. Java takes its home from the system's list of users, unless it is told."""
    return (
        f"-Duser.home={home} -Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar "
        "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper"
    )


@task
def java_replace(home: Home) -> Task:
    text = "".join(f"colour {number}: Colourful colour\n" for number in range(40))
    file = home.write("palette.txt", text)
    home.variables["JAVA_TOOL_OPTIONS"] = java_options(home.path)
    return Task(
        f"In jEdit, use Find to replace each lower-case 'colour' in {file} with 'color', and save it.",
        file.read_text,
        text.replace("colour", "color"),
    )


@task
def tk_run(home: Home) -> Task:
    file = home.write("count.py", 'from pathlib import Path\n\nPath("count.txt").write_text(str(6 * 9))\n')
    return Task(
        f"Open {file} in IDLE, change the 9 to a 7, save it and run it from the Run menu.",
        (home.path / "count.txt").read_text,
        "42",
    )
