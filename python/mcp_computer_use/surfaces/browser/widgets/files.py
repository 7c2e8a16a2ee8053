"""Giving files to an input, to the button that stands for one, or to a drop zone."""

import contextlib
import os
import re
from pathlib import Path

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....system.files import allowed_file
from ..acting import goal, pointer
from ..acting.aim import Aim, spot_of
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.connection import Interrupted
from ..pages.prompts import Prompt
from ..reading.settle import CEILING_S
from ..reading.snapshot import Line
from . import options
from .popup import Popup

_ASKS_FOR_FILES = re.compile(
    r"\b(upload|attach|browse|import|(choose|select|add|pick)( an?)? (file|image|photo))", re.I
)
_OWN_FILE = re.compile(
    r"((upload|attach|choose|select)( an?)? )?files?\W*$|.*\bfrom (\w+ )?(computer|device)", re.I
)
_PATH = re.compile(r"(/|~[/\\]|[A-Za-z]:[/\\]|\\\\).")
_COPY = 1


async def files_named(context: ActionContext, value: str, takes_several: bool) -> list[Path]:
    names = [name.strip().strip('"') for name in value.splitlines() if name.strip()]
    paths = [allowed_file(name, context.tabs.settings.readable_folders) for name in names]
    if len(paths) > 1 and not takes_several:
        raise invalid(f"it takes one file, not {len(paths)}")
    if folder := next(filter(Path.is_dir, paths), None):
        raise invalid(f"{quote(str(folder))} is a folder", "pass the paths of files, one a line")
    if responses := context.tabs.responses:
        await responses.expect_upload(sum(path.stat().st_size for path in paths))
    return paths


async def files_for(context: ActionContext, chooser: Prompt, value: str) -> list[str]:
    takes_several = chooser.fields[0].state == "multiline"
    return list(map(str, await files_named(context, value, takes_several)))


def are_paths(value: str) -> bool:
    names = [name.strip().strip('"') for name in value.splitlines() if name.strip()]
    return bool(names) and all(_PATH.match(name) or os.path.isfile(name) for name in names)  # noqa: PTH113 - it never raises


async def drop(context: ActionContext, aim: Aim, value: str) -> None:
    """As from a file manager."""
    tab, script = context.tab, aim.line.document.script
    files = list(map(str, await files_named(context, value, takes_several=True)))
    x, y = (await spot_of(context, aim)).point

    async def send(kind: str) -> None:
        data = {"items": [], "files": files, "dragOperationsMask": _COPY}
        await (await tab.session()).send(
            "Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data}
        )

    await context.prepare()
    await script.watch_dragging()
    # Many a zone lays the real target over itself only once something is dragged in.
    for kind in ("dragEnter", "dragOver", "dragOver", "dragOver"):
        await tab.ask(send(kind))
        await context.quiet()
    if not await script.takes_drop():
        await tab.ask(send("dragCancel"))
        raise ComputerError(
            "NOT_ACTIONABLE", f"{aim.line} takes no files", "name a file field, or a drop zone"
        )
    await context.send("input", send("drop"))


async def set_files(context: ActionContext, line: Line, value: str) -> Goal:
    assert line.place
    paths = await files_named(context, value, (await line.script.facts())["multiple"])
    if paths:
        node = (await line.document.node(line.place.id))["backendNodeId"]
        await context.prepare()
        files = list(map(str, paths))
        await context.send(
            "system", line.document.send("DOM.setFileInputFiles", files=files, backendNodeId=node)
        )
    else:
        await context.prepare()
        await context.run(line.script.set_whole(""))
    names = goal.value(line, "\n".join(path.name for path in paths), "usual")

    async def read(now: Line) -> Readback | None:
        """Many pages empty the input once they have taken its files."""
        return await names.read(now) if now.value or not paths else None

    return Goal(line.place, read)


def asks_for_files(line: Line) -> bool:
    """Only such a button is clicked to see whether it opens a file chooser."""
    return line.role == "button" and bool(_ASKS_FOR_FILES.search(line.name))


async def through_chooser(context: ActionContext, aim: Aim, value: str) -> None:
    await files_named(context, value, takes_several=True)
    tab, menu = context.tab, await Popup.of(context, aim, [])

    def items() -> list[Line]:
        """It may first ask whether the upload is of a file, a folder or a link."""
        return [each for each in options.among(menu.lines) if each.floats and _OWN_FILE.match(each.name)]

    await pointer.press(context, aim)
    with contextlib.suppress(Interrupted):
        await menu.until(items, CEILING_S)
    if not tab.prompt and len(items()) == 1:
        await pointer.press(context, Aim(menu.now, items()[0]))
        await tab.events.until(lambda: tab.prompt, CEILING_S)
    if not ((prompt := tab.prompt) and prompt.kind == "file"):
        dialog = menu.now.modal()
        is_new = dialog and not aim.snapshot.at(dialog.place)
        advice = f"it has opened {dialog}; go on there" if is_new else "look at what changed"
        raise ComputerError("NOT_ACTIONABLE", f"{aim.line} was clicked, and asked for no file", advice)
    paths = await files_for(context, prompt, value)
    tab.prompt = None
    await context.send("system", prompt.answer(True, paths))
