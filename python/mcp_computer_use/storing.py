"""Writing a file so that no reader finds half of it. `call` imports this, so it needs no other module."""

from pathlib import Path


def write_whole(file: Path, text: str, mode: int = 0o600) -> None:
    draft = file.with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.touch(mode)
    draft.write_bytes(text.encode())
    draft.replace(file)
