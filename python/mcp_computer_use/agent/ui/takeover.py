"""The person's input in the live view. It takes the server's pipeline, and is no part of the task state."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ...model.patterns import is_on_a_page
from ...model.surface import BROWSER
from ..computer import Computer
from ..options import Surface

Share = Annotated[float, Field(ge=0, le=1)]


class Input(BaseModel):
    do: Literal["click", "drag", "scroll", "type", "key"]
    at: tuple[Share, Share] | None = None
    """As shares of the view's width and height."""
    to: tuple[Share, Share] | None = None
    button: str | None = None
    count: int | None = None
    direction: str | None = None
    amount: float | None = None
    text: str | None = None
    keys: str | None = None


async def _shows_a_page(computer: Computer, surface: Surface) -> bool:
    """With both, the view follows the scope that was used last."""
    if surface != "both":
        return surface == "browser"
    seen = (await computer.call("computer_observe", max_chars=500)).observation
    return bool(seen and is_on_a_page(seen["scope"]["ref"]))


async def send(computer: Computer, surface: Surface, given: Input) -> str | None:
    """Gives the reason if it could not be sent. The person sees the effect, so a mismatch is no failure."""
    arguments: dict[str, Any] = given.model_dump(exclude={"do", "at", "to"}, exclude_none=True)
    within = BROWSER if await _shows_a_page(computer, surface) else "desktop"
    if given.at:
        reply = await computer.call("computer_screenshot", within=within)
        if reply.error:
            return str(reply.error["message"])
        picture = reply.result["screenshot"]
        arguments["capture"] = picture["ref"]
        for prefix, point in (("", given.at), ("to_", given.to)):
            for axis, side, share in zip("xy", ("width", "height"), point or (), strict=False):
                arguments[prefix + axis] = min(int(share * picture[side]), picture[side] - 1)
    else:
        arguments["within"] = within
    error = (await computer.call(f"computer_{given.do}", **arguments)).error
    return error["message"] if error and error["sent"] != "yes" else None
