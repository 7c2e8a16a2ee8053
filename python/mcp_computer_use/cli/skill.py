import sys
from importlib import metadata
from pathlib import Path

NAME = "computer-mcp-execution"


def run(verb: str, folder: Path, force: bool) -> int:
    folder = folder.expanduser()
    target = (folder if folder.name == NAME else folder / NAME) / "SKILL.md"
    files = metadata.files("mcp-computer-use") or []
    (skill,) = (file.read_binary() for file in files if file.parts[-2:] == (NAME, "SKILL.md"))
    try:
        if target.exists() and target.read_bytes() != skill and not force:
            print(f"{target} is there and differs; pass --force to replace it", file=sys.stderr)
            return 1
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(skill)
    except OSError as error:
        print(f"{target} cannot be written: {error.strerror}", file=sys.stderr)
        return 1
    print(target)
    return 0
