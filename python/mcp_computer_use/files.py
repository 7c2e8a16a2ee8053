"""The files that a call may name."""

import os
from glob import glob
from pathlib import Path

from .model.errors import ComputerError, invalid
from .model.lines import quote


def allowed_file(name: str, roots: list[Path]) -> Path:
    """Links are followed first, so that none leads out of the roots."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - it leaves `~$report.docx` alone
    matches = [Path(match) for root in roots for match in glob(str(root))] + roots  # noqa: PTH207
    folders = [folder.resolve() for folder in matches]
    # Only to look at another machine's share would send it the user's Windows login.
    if not path.drive.startswith("\\\\") or any(path.drive.lower() == own.drive.lower() for own in folders):
        path = path.resolve()
    if not any(path.is_relative_to(folder) for folder in folders):
        allowed = ", ".join(quote(str(root)) for root in roots) or "none"
        message = f"{quote(str(path))} is outside the allowed folders ({allowed})"
        raise ComputerError("POLICY_DENIED", message, "ask the user to add its folder to COMPUTER_FILE_ROOTS")
    if not path.exists():
        raise invalid(f"{quote(str(path))} does not exist", "pass the path of an existing file")
    return path
