"""Making the documents that tasks start from, and reading those that they end with."""

import contextlib
import csv
import html
import sqlite3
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
    return [[line for line in page.splitlines() if line] for page in pages]


def make_slides(home: Home, name: str, slides: list[list[str]]) -> Path:
    def frame(kind: str, y: int, lines: list[str]) -> str:
        text = "".join(f"<text:p>{html.escape(line)}</text:p>" for line in lines)
        box = f'svg:x="2cm" svg:y="{y}cm" svg:width="22cm" svg:height="3cm"'
        inner = f"<draw:text-box>{text}</draw:text-box>"
        return f'<draw:frame presentation:class="{kind}" {box}>{inner}</draw:frame>'

    pages = "".join(
        f"<draw:page>{frame('title', 1, [title])}{frame('outline', 5, lines)}</draw:page>"
        for title, *lines in slides
    )
    spaces = {"office": "office", "draw": "drawing", "text": "text", "presentation": "presentation"}
    declared = " ".join(f'xmlns:{prefix}="{_ODF}:{own}:1.0"' for prefix, own in spaces.items())
    document = (
        f'<?xml version="1.0"?><office:document {declared} xmlns:svg="{_ODF}:svg-compatible:1.0" '
        'office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.presentation">'
        f"<office:body><office:presentation>{pages}</office:presentation></office:body></office:document>"
    )
    return _converted(home, home.write(f"{name}.fodp", document), "odp")


def slides_of(file: Path) -> list[list[str]]:
    with zipfile.ZipFile(file) as archive:
        pages = ElementTree.fromstring(archive.read("content.xml")).iterfind(".//{*}page")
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


def query(database: Path, statement: str) -> list[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True)) as connection:
        return connection.execute(statement).fetchall()


def change(database: Path, script: str) -> Path:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)
    return database


def tree_of(folder: Path) -> list[str]:
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())
