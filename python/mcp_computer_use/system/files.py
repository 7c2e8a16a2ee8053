"""The files that a call may name: those below a root, but for hidden ones."""

import contextlib
import os
import stat
from glob import glob
from pathlib import Path

from ..model.errors import ComputerError, invalid
from ..model.lines import quote


def allowed_file(name: str, roots: list[Path]) -> Path:
    if not (path := allowed_path(name, roots)).exists():
        raise invalid(f"{quote(str(path))} does not exist", "pass the path of an existing file")
    return path


def allowed_path(name: str, roots: list[Path]) -> Path:
    """Links are followed first, so that none leads out of the roots or to a hidden file."""
    path = named = Path(os.path.expanduser(name))  # noqa: PTH111 - it leaves `~$report.docx` alone
    matches = [match for root in roots for match in _matches(root)] + roots
    folders = [folder.resolve() for folder in matches]
    # Only to look at another machine's share would send it the user's Windows login.
    if not path.drive.startswith("\\\\") or any(path.drive.lower() == own.drive.lower() for own in folders):
        path = path.resolve()
    if not any(path.is_relative_to(folder) for folder in folders):
        allowed = ", ".join(quote(str(root)) for root in roots) or "none"
        message = f"{quote(str(path))} is outside the allowed folders ({allowed})"
        raise ComputerError("POLICY_DENIED", message, "ask the user to add its folder to COMPUTER_FILE_ROOTS")
    named = Path(os.path.normpath(named.absolute()))
    if hidden := _hidden_part(path, folders) or _hidden_part(named, [*folders, *matches]):
        message = f"{quote(str(hidden))} is hidden, and hidden files and folders are not allowed"
        raise ComputerError("POLICY_DENIED", message, "ask the user to name it in COMPUTER_FILE_ROOTS")
    return path


def is_allowed(name: str, roots: list[Path]) -> bool:
    """Whether or not it exists."""
    try:
        allowed_path(name, roots)
    except ComputerError:
        return False
    return True


def _matches(root: Path) -> list[Path]:
    """A wildcard names nothing hidden, not even through a link."""
    found = map(Path, glob(str(root)))  # noqa: PTH207
    return [
        each for each in found if not any(name[0] == "." for name in {*each.resolve().parts} - {*each.parts})
    ]


def _hidden_part(path: Path, roots: list[Path]) -> Path | None:
    """Only what lies below the nearest root counts, so a root may itself be hidden."""
    hidden = None
    for part in [path, *path.parents]:
        if part in roots:
            return hidden
        if is_hidden(part):
            hidden = part
    return None


def is_hidden(path: Path) -> bool:
    """By its name, or by the mark that Windows and macOS have for it."""
    marks = 0
    with contextlib.suppress(OSError):
        facts = path.lstat()
        marks = getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        marks |= getattr(facts, "st_flags", 0) & stat.UF_HIDDEN
    return path.name.startswith(".") or bool(marks)
