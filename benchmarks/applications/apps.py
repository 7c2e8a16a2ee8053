"""The applications, each with a document to open and the way to one of its dialogs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..tasks import files
from ..tasks.task import Home

Call = tuple[str, dict[str, Any]]
_WORDS = ["Green tea from Kyoto", "Black tea from Assam", "Oolong from Fujian"]
_ROWS = [["Item", "Origin", "Price"], ["Green", "Kyoto", "12"], ["Black", "Assam", "9"]]


@dataclass(frozen=True)
class App:
    name: str
    dialog: str
    """A menu's path, or keys."""
    document: Callable[[Home], Path] | None = None
    first: list[Call] = field(default_factory=list)
    """What gets past its greetings."""
    prepare: Callable[[Home], object] | None = None


def _text(home: Home) -> Path:
    return home.write("notes.txt", "\n".join(_WORDS))


def _folder(home: Home) -> Path:
    for name in ("budget", "minutes", "invoice"):
        home.write(f"papers/{name}.txt", "")
    return home.path / "papers"


def _archive(home: Home) -> Path:
    home.run("zip", "-r", "papers.zip", _folder(home).name)
    return home.path / "papers.zip"


def _pdf(home: Home) -> Path:
    return files.make_pdf(home, "report", [_WORDS])


def _database(home: Home) -> Path:
    return files.change(home.path / "shop.db", "create table orders (customer text, amount integer)")


def _click(query: str, within: str, count: int = 1) -> Call:
    return "click", {"query": query, "within": within, "count": count}


def _await(window: str) -> Call:
    return "wait", {"until": window, "within": "desktop", "timeout_ms": 30_000}


_OPEN_A_REGISTER = [
    _await('window "*Tip*"'),
    _click("Close", "Tip Of The Day"),
    _click('treeitem "Checking*"', "books", count=2),
    _click('button "Close"', "books"),
]
# It loads after the window, and so could fall between the observation and the picture.
_AWAIT_ITS_START_PAGE: Call = "wait", {"until": 'heading "Resources"', "timeout_ms": 30_000}


KNOWN = [
    App("Writer", "Format > Paragraph", lambda home: files.make_letter(home, "letter", _WORDS)),
    App("LibreOffice Calc", "Format > Cells", lambda home: files.make_workbook(home, "teas", _ROWS)),
    App("Impress", "Slide > Slide Properties", lambda home: files.make_slides(home, "teas", [_WORDS])),
    App("Konsole", "Settings > Configure Konsole"),
    App("gnome-terminal", "Edit > Preferences"),
    App("Xfce Terminal", "Edit > Preferences"),
    App("Okular", "Settings > Configure Okular", _pdf),
    App("evince", "ctrl+p", _pdf),
    App("Nautilus", "ctrl+shift+n", _folder),
    App("Dolphin", "ctrl+shift+,", _folder),
    App("Thunar", "Edit > Preferences", _folder),
    App("GnuCash", "Edit > Preferences", files.make_accounts, _OPEN_A_REGISTER),
    App("Audacity", "ctrl+p", files.make_sound, [_await('window "Welcome*"'), _click("OK", "Welcome")]),
    App("Thunderbird", "ctrl+i", None, [_AWAIT_ITS_START_PAGE], prepare=files.make_mail_profile),
    App("Inkscape", "ctrl+shift+d", files.make_drawing),
    App("Mousepad", "Search > Find and Replace", _text),
    App("FeatherPad", "Options > Preferences", _text),
    App("Galculator", "Edit > Preferences"),
    App("Archive Manager", "ctrl+e", _archive),
    App("Geany", "Search > Replace", _text),
    App("Meld", "ctrl+?"),
    App("Gnumeric", "File > Page Setup", lambda home: files.make_sheet(home, "teas", _ROWS)),
    App("DB Browser for SQLite", "Edit > Preferences", _database),
    App("KeePassXC", "Tools > Password Generator"),
    App("GNU Image Manipulation Program", "File > New"),
]
FURTHER = [
    App("Kate", "Settings > Configure Kate", _text),
    App("gedit", "ctrl+h", _text),
    App("AbiWord", "Format > Paragraph", _text),
    App("Ark", "ctrl+shift+,", _archive),
    App("gnome-text-editor", "ctrl+,", _text),
]
