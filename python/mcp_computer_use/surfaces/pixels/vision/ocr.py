"""Reading text on this machine, with the models that come in RapidOCR's wheel."""

import functools
import hashlib
import os
import threading
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

import anyio
from cachetools import LRUCache
from PIL import Image

from ....model.errors import ComputerError
from ....model.geometry import Frame, Rect
from .provider import Scene, Sighting, failed
from .wording import meant

T = TypeVar("T")

_ENLARGED = 1.5
"""A terminal's letters are too small for the models. At 2, its full stops are read as commas."""
_ENLARGED_SIDE = 1_600
_LONGEST_SIDE = 4_000


class Ocr:
    def __init__(self, timeout_ms: int) -> None:
        self._timeout_ms = timeout_ms
        self._turn = threading.Lock()
        self._recent = LRUCache[tuple[tuple[int, int], bytes], list[Sighting]](4)

    async def read(self, scene: Scene) -> list[Sighting]:
        return await self.lines(scene.image)

    async def find(self, scene: Scene, description: str) -> list[Sighting]:
        return meant(await self.lines(scene.image), description)

    async def probe(self) -> str:
        await self.lines(Image.new("RGB", (64, 64)))
        return f"rapidocr {metadata.version('rapidocr')}"

    async def lines(self, image: Image.Image) -> list[Sighting]:
        key = image.size, hashlib.sha256(image.tobytes()).digest()
        if key not in self._recent:
            self._recent[key] = await self._in_thread(lambda: _joined(_pieces(image)))
        return self._recent[key]

    async def _in_thread(self, work: Callable[[], T]) -> T:
        """Work that has begun cannot be stopped, but none begins after its caller has left."""
        is_wanted = True

        def in_turn() -> T:
            with self._turn:
                if not is_wanted:
                    raise TimeoutError
                return work()

        try:
            with anyio.fail_after(self._timeout_ms / 1000):
                return await anyio.to_thread.run_sync(in_turn, abandon_on_cancel=True)
        except TimeoutError:
            advice = "try a crop, or ask the user to raise COMPUTER_VISION_TIMEOUT_MS"
            raise failed(f"OCR did not finish within {self._timeout_ms} ms", advice) from None
        finally:
            is_wanted = False


@functools.cache
def _engine() -> Any:
    # Read when the library loads, which would otherwise report to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        import rapidocr
    except ImportError as error:
        message = f"OCR needs the extra ocr, which is not installed ({error})"
        raise ComputerError(
            "VISION_DISABLED", message, "ask the user to install this server again, with that extra"
        ) from None
    onnxruntime.disable_telemetry_events()

    class Engine(rapidocr.RapidOCR):
        def recognize_txt(self, images: Any) -> Any:
            """It gives a confidence for each space too, and then pairs them with the other characters."""
            read: Any = super().recognize_txt(images)
            for text, words in zip(read.txts, read.word_results, strict=True):
                words.confs = [own for each, own in zip(text, words.confs, strict=False) if each.strip()]
            return read

    # Given no paths, it would download the models that it does not find.
    models = Path(rapidocr.__file__).with_name("models")
    return Engine(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,
            "Global.text_score": 0.0,
            "Global.max_side_len": _LONGEST_SIDE,
            "Global.return_word_box": True,
            "Global.return_single_char_box": True,
            "Det.model_path": str(max(models.glob("*_det_*.onnx"))),
            "Det.limit_type": "max",
            "Rec.model_path": str(max(models.glob("*_rec_*.onnx"))),
            "Rec.rec_batch_num": 1,
        }
    )


def _pieces(image: Image.Image) -> list[Sighting]:
    whole = Rect.between(0, 0, *image.size)
    frame = Frame.plain(whole).scaled(max(1, min(_ENLARGED, _ENLARGED_SIDE / max(image.size))))
    found = _engine()(image.resize(frame.whole.size, Image.Resampling.BICUBIC))

    def box(corners: Any) -> Rect:
        across, down = zip(*corners, strict=True)
        rect = frame.in_scope(Rect.between(min(across), min(down), max(across) + 1, max(down) + 1))
        return rect.intersection(whole) or rect

    if not getattr(found, "txts", None):
        return []
    pieces = []
    letters_by_text = iter(found.word_results)
    for text, corners, score in zip(found.txts, found.boxes, found.scores, strict=True):
        letters = next(letters_by_text, None) or ()
        if "".join(letter for letter, *_ in letters) != "".join(text.split()):
            letters = ()
        # One misread character makes another text.
        confidence = min([score, *(own for _, own, _ in letters)])
        pieces.append(
            Sighting(text.strip(), box(corners), confidence, letters=[box(at) for *_, at in letters])
        )
    return pieces


def _joined(pieces: list[Sighting]) -> list[Sighting]:
    """The model may part a line at any space, and `saved` must not be read out of `not saved`."""
    rows: list[list[Sighting]] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.centre[1]):
        if (
            not rows
            or piece.box.centre[1] - rows[-1][0].box.centre[1]
            > min(piece.box.height, rows[-1][0].box.height) / 2
        ):
            rows.append([])
        rows[-1].append(piece)
    lines: list[Sighting] = []
    for row in rows:
        last = None
        for piece in sorted(row, key=lambda piece: piece.box.x):
            if last and piece.box.x - last.box.edges[2] < min(piece.box.height, last.box.height) * 0.6:
                piece = Sighting(
                    f"{lines.pop().text} {piece.text}",
                    Rect.around([last.box, piece.box]),
                    min(last.confidence, piece.confidence),
                    letters=last.letters + piece.letters if last.letters and piece.letters else [],
                )
            lines.append(last := piece)
    return lines
