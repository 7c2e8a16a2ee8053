"""Writing a file so that no reader finds half of it. `call` imports this, so it needs no other module."""

import os
from pathlib import Path


def write_whole(file: Path, content: str | bytes) -> None:
    """Only its owner can read it. If it fails, as on a full disk, the file is as it was."""
    draft = file.with_suffix(".new")
    draft.unlink(missing_ok=True)
    try:
        draft.touch(0o600)
        with draft.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            # Or a crash could leave the new name with no content.
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
