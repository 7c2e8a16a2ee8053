"""The words that OCR sees in a window, held against its observation."""

import difflib
import io
import re
from dataclasses import dataclass

from mcp_computer_use.surfaces.pixels.vision.ocr import Ocr
from PIL import Image

from .client import Computer

_WORD = re.compile(r"[^\W\d_]{3,}")
_SURE = 0.9
_ALIKE = 0.75
_OCR = Ocr(120_000)


@dataclass(frozen=True)
class Coverage:
    words: int
    in_canvas: int
    missed: list[str]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _is_in(word: str, told: set[str], joined: str) -> bool:
    """OCR misreads a letter, joins words, and reads one that is cut off."""
    return word in joined or bool(difflib.get_close_matches(word, told, 1, _ALIKE))


async def words_on(computer: Computer, ref: str) -> str:
    """What OCR reads on a control."""
    (own,) = (each["bounds"] for each in await computer.matches(ref))
    picture = Image.open(io.BytesIO(await computer.picture())).convert("RGB")
    part = picture.crop((own["x"], own["y"], own["x"] + own["width"], own["y"] + own["height"]))
    return " ".join(line.text for line in await _OCR.lines(part))


def reads_as(words: str, label: str) -> bool:
    return difflib.SequenceMatcher(None, words.casefold(), label.casefold()).ratio() >= _ALIKE


async def coverage(computer: Computer) -> Coverage:
    view = await computer.observation()
    found = await computer.matches('img hint="canvas"')
    canvases = [each["bounds"] for each in found if each.get("bounds")]
    texts = [view["scope"]["title"]]
    for element in view["elements"]:
        texts += [
            element.get("name", ""),
            element.get("value") or "",
            *element.get("attributes", {}).values(),
        ]
        # A line that says it is cut stands for all of its text.
        if "length" in element.get("attributes", {}) and (ref := element.get("ref")):
            texts.append((await computer.call("read", target=ref)).get("content", {}).get("text", ""))
    told = _words(" ".join(texts))
    count, in_canvas, missed = 0, 0, []
    for line in await _OCR.lines(Image.open(io.BytesIO(await computer.picture())).convert("RGB")):
        if line.confidence < _SURE:
            continue
        x, y = line.box.x + line.box.width // 2, line.box.y + line.box.height // 2
        is_drawn = bool(view.get("empty")) or any(
            0 <= x - own["x"] <= own["width"] and 0 <= y - own["y"] <= own["height"] for own in canvases
        )
        words = _words(line.text)
        lacking = [word for word in words if not _is_in(word, set(told), "".join(told))]
        count += len(words)
        in_canvas += len(lacking) * is_drawn
        missed += lacking * (not is_drawn)
    return Coverage(count, in_canvas, missed)
