import sys
from importlib import metadata
from pathlib import Path

NAME = "computer-mcp-execution"


def _skill() -> bytes:
    files = metadata.files("mcp-computer-use") or []
    return next(file.read_binary() for file in files if file.parts[-2:] == (NAME, "SKILL.md"))


def _target(folder: Path) -> Path:
    return (folder if folder.name == NAME else folder / NAME).expanduser() / "SKILL.md"


def remove(folder: Path) -> None:
    if not (target := _target(folder)).exists():
        return
    if target.read_bytes() != _skill():
        print(f"{target} differs from this version's, and so was kept", file=sys.stderr)
        return
    target.unlink()
    if not any(target.parent.iterdir()):
        target.parent.rmdir()


def run(verb: str, folder: Path, force: bool) -> int:
    target, skill = _target(folder), _skill()
    try:
        if target.exists() and target.read_bytes() != skill and not force:
            print(f"{target} is there and differs; `skill install --force` replaces it", file=sys.stderr)
            return 1
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(skill)
    except OSError as error:
        print(f"{target} cannot be written: {error.strerror}", file=sys.stderr)
        return 1
    print(target)
    return 0
