"""Making the documents that tasks start from, and reading those that they end with."""

import contextlib
import csv
import html
import json
import sqlite3
import wave
import zipfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .task import Home

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def _converted(home: Home, source: Path, kind: str) -> Path:
    home.run("soffice", "--headless", "--convert-to", kind, "--outdir", source.parent, source)
    source.unlink()
    return source.with_suffix(f".{kind.partition(':')[0]}")


def make_pdf(home: Home, name: str, pages: list[list[str]]) -> Path:
    """The first line of each page is its heading."""
    text = "".join(
        f'<h1 style="page-break-before: always">{html.escape(heading)}</h1>'
        + "".join(f"<p>{html.escape(line)}</p>" for line in lines)
        for heading, *lines in pages
    )
    return _converted(home, home.write(f"{name}.html", f'<meta charset="utf-8">{text}'), "pdf")


def pages_of(home: Home, pdf: Path) -> list[list[str]]:
    pages = home.run("pdftotext", pdf, "-").split("\f")[:-1]
    return [[line for line in page.splitlines() if line.strip("•")] for page in pages]


def make_slides(home: Home, name: str, slides: list[list[str]]) -> Path:
    def frame(kind: str, y: int, lines: list[str]) -> str:
        bullet = "<text:list><text:list-item>{}</text:list-item></text:list>" if kind == "outline" else "{}"
        text = "".join(bullet.format(f"<text:p>{html.escape(line)}</text:p>") for line in lines)
        box = f'svg:x="2cm" svg:y="{y}cm" svg:width="22cm" svg:height="3cm"'
        inner = f"<draw:text-box>{text}</draw:text-box>"
        role = f'presentation:class="{kind}" presentation:style-name="own"'
        return f"<draw:frame {role} {box}>{inner}</draw:frame>"

    pages = "".join(
        f"<draw:page>{frame('title', 1, [title])}{frame('outline', 5, lines)}</draw:page>"
        for title, *lines in slides
    )
    spaces = {"draw": "drawing"} | {own: own for own in ("office", "text", "style", "presentation")}
    declared = " ".join(f'xmlns:{prefix}="{_ODF}:{own}:1.0"' for prefix, own in spaces.items())
    document = (
        f'<?xml version="1.0"?><office:document {declared} xmlns:svg="{_ODF}:svg-compatible:1.0" '
        'office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.presentation">'
        '<office:automatic-styles><style:style style:name="own" style:family="presentation"/>'
        "</office:automatic-styles>"
        f"<office:body><office:presentation>{pages}</office:presentation></office:body></office:document>"
    )
    return _converted(home, home.write(f"{name}.fodp", document), "odp")


def slides_of(file: Path) -> list[list[str]]:
    pages = part_of(file, "content.xml").iterfind(".//{*}page")
    lines = (("".join(line.itertext()) for line in page.iterfind("{*}frame//{*}p")) for page in pages)
    return [list(filter(None, own)) for own in lines]


def make_sheet(home: Home, name: str, rows: list[list[str]]) -> Path:
    source = home.path / f"{name}.csv"
    with source.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    home.run("ssconvert", source, sheet := source.with_suffix(".gnumeric"))
    source.unlink()
    return sheet


def rows_of(home: Home, sheet: Path) -> list[list[str]]:
    return list(csv.reader(home.run("ssconvert", "-T", "Gnumeric_stf:stf_csv", sheet, "fd://1").splitlines()))


def make_letter(home: Home, name: str, paragraphs: list[str]) -> Path:
    return _converted(home, home.write(f"{name}.txt", "\n".join(paragraphs)), "odt")


def make_workbook(home: Home, name: str, rows: list[list[str]]) -> Path:
    return _converted(home, home.write(f"{name}.csv", "\n".join(map(",".join, rows))), "ods")


def part_of(document: Path, name: str) -> ElementTree.Element:
    with zipfile.ZipFile(document) as archive:
        return ElementTree.fromstring(archive.read(name))


def make_accounts(home: Home) -> Path:
    spaces = " ".join(f'xmlns:{name}="http://www.gnucash.org/XML/{name}"' for name in ("gnc", "act", "book"))
    accounts = [("Root", "ROOT"), ("Checking", "BANK"), ("Groceries", "EXPENSE")]
    parent = f'<act:parent type="guid">{1:032}</act:parent>'
    body = "".join(
        f'<gnc:account version="2.0.0"><act:name>{name}</act:name><act:id type="guid">{number:032}</act:id>'
        f"<act:type>{kind}</act:type>{parent * (number > 1)}</gnc:account>"
        for number, (name, kind) in enumerate(accounts, 1)
    )
    book = f'<gnc:book version="2.0.0"><book:id type="guid">{9:032}</book:id>{body}</gnc:book>'
    return home.write(
        "books.gnucash", f'<?xml version="1.0" encoding="utf-8"?>\n<gnc-v2 {spaces}>{book}</gnc-v2>'
    )


def make_sound(home: Home) -> Path:
    with wave.open(str(file := home.path / "interview.wav"), "wb") as sound:
        sound.setparams((1, 1, 8_000, 0, "NONE", ""))
        sound.writeframes(bytes(range(256)) * 100)
    return file


def make_drawing(home: Home) -> Path:
    shape = '<text x="20" y="40" font-size="24">Welcome</text>'
    return home.write(
        "sign.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80">{shape}</svg>'
    )


def make_mail_profile(home: Home) -> Path:
    """Thunderbird's, with an account for local folders and a calendar. It looks up no names."""
    preferences = {
        "network.dns.disabled": True,
        "offline.startup_state": 3,
        "datareporting.policy.dataSubmissionEnabled": False,
        "mail.shell.checkDefaultClient": False,
        "mail.rights.version": 1,
        "mailnews.start_page.enabled": False,
        "mail.provider.suppress_dialog_on_startup": True,
        "mail.accountmanager.accounts": "account1",
        "mail.accountmanager.localfoldersserver": "server1",
        "mail.account.account1.server": "server1",
        "mail.account.account1.identities": "id1",
        "mail.identity.id1.useremail": "me@example.org",
        "mail.server.server1.hostname": "Local Folders",
        "mail.server.server1.type": "none",
        "mail.server.server1.userName": "nobody",
        "calendar.registry.own.type": "storage",
        "calendar.registry.own.uri": "moz-storage-calendar://",
        "calendar.registry.own.name": "Home",
        "calendar.registry.own.calendar-main-in-composite": True,
        "calendar.timezone.useSystemTimezone": False,
        "calendar.timezone.local": "UTC",
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    profile = home.write("mail/user.js", "".join(lines)).parent
    entry = f"[Desktop Entry]\nType=Application\nName=Thunderbird\nExec=thunderbird --profile {profile}\n"
    home.write(".local/share/applications/thunderbird.desktop", entry)
    return profile


def query(database: Path, statement: str) -> list[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True)) as connection:
        return connection.execute(statement).fetchall()


def change(database: Path, script: str) -> Path:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)
    return database


def tree_of(folder: Path) -> list[str]:
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())
