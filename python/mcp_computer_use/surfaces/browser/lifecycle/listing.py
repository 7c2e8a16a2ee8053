"""A folder as a page. The browser's own listing would name the hidden files too."""

from html import escape
from pathlib import Path

from ....system.files import is_allowed, is_hidden


def is_withheld(entry: Path, roots: list[Path]) -> bool:
    return is_hidden(entry) and not is_allowed(str(entry), roots)


def holds_hidden(path: Path, roots: list[Path]) -> bool:
    try:
        return any(is_withheld(entry, roots) for entry in path.iterdir())
    except OSError:
        return False


def listing(folder: Path, roots: list[Path]) -> bytes:
    title = escape(f"Index of {folder}")
    items = "".join(
        f'<li><a href="{entry.as_uri()}">{escape(entry.name)}{"/" * entry.is_dir()}</a></li>'
        for entry in sorted(folder.iterdir())
        if not is_withheld(entry, roots)
    )
    page = f'<!doctype html><meta charset="utf-8"><title>{title}</title><h1>{title}</h1><ul>{items}</ul>'
    return page.encode(errors="replace")
