"""The folder of flows."""

import difflib
import re
import textwrap
from pathlib import Path

from ..model.errors import ComputerError, invalid
from ..model.lines import cut, quote
from ..system.storing import write_whole
from .document import MOST_BYTES, dump, dump_steps, parse
from .model import Flow, FlowStep

ENDINGS = (".yaml", ".yml")


def flow_name(typed: str) -> str:
    name = re.sub(r"\.ya?ml$", "", typed.strip(), flags=re.I)
    if not re.fullmatch(r"\w[\w .-]{0,99}", name):
        raise invalid(
            f"the name {quote(cut(typed, 120))} is not up to 100 letters, digits, spaces, dots and dashes"
        )
    return name


def files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*") if file.suffix.lower() in ENDINGS and file.is_file())


def find(folder: Path, typed: str) -> Path:
    name, known = flow_name(typed), files(folder)
    fitting = [file for file in known if file.stem.casefold() == name.casefold()]
    if not fitting:
        names = ", ".join(quote(file.stem) for file in known[:30])
        raise invalid(
            f"there is no flow {quote(name)} in {folder}",
            f"use one of {names}" if known else "save one first",
        )
    return min(fitting, key=lambda file: file.stem != name)


def read(file: Path) -> Flow:
    try:
        with file.open("rb") as stream:
            return parse(file.stem, stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise invalid(f"{file} cannot be read: {error.strerror}", "pass a flow's name or its file") from None


def write(folder: Path, flow: Flow) -> tuple[Path, Path | None]:
    """The file, and the copy of one that it has replaced, which a person may have edited."""
    file, text, copy = folder / f"{flow.name}.yaml", dump(flow).encode(), None
    # What could not be read again is not worth writing.
    parse(flow.name, text)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if file.exists() and file.read_bytes() != text:
            names = (file.with_name(f"{file.name}.{number}.old") for number in range(1, 10_000))
            write_whole(copy := next(name for name in names if not name.exists()), file.read_bytes())
        write_whole(file, text)
    except OSError as error:
        message = f"{file} cannot be written: {error.strerror}"
        raise ComputerError("PERMISSION_DENIED", message, "ask the user to set COMPUTER_FLOW_DIR") from None
    return file, copy


def propose(file: Path, step: FlowStep, others: list[FlowStep]) -> Path:
    """Writes the flow with `others` in place of that step as `.mended`, and gives the `.diff` beside it."""
    new, diff = (file.with_name(file.name + ending) for ending in (".mended", ".diff"))
    try:
        lines = re.findall(r"[^\n]*\n|[^\n]+", file.read_bytes().decode())
        if step not in read(file).calls() or not (dash := re.match(r" *(?=- )", lines[step.line - 1])):
            raise invalid(f"{file} has changed, or its step does not begin a line")
        text = textwrap.indent(dump_steps(others), dash[0]).replace(
            "\n", "\r\n" if "\r" in lines[0] else "\n"
        )
        changed = [*lines[: step.line - 1], *re.findall(r"[^\n]*\n", text), *lines[step.last_line :]]
        parse(file.stem, content := "".join(changed).encode())
        write_whole(new, content)
        marked = difflib.unified_diff(lines, changed, file.name, new.name)
        ends = (own if own.endswith("\n") else f"{own}\n\\ No newline at end of file\n" for own in marked)
        write_whole(diff, "".join(ends).encode())
    except OSError as error:
        raise invalid(f"{diff} cannot be written: {error.strerror}") from None
    return diff
