"""What sites may use: what the user's setting grants, and what has been answered since the start."""

from playwright.async_api import CDPSession

from ....model.origins import is_among, origin_of
from ....system.settings import Grant, Permission

_DEBUGGERS_NAMES = {"location": "geolocation", "clipboard": "clipboard-read"}


class Permissions:
    def __init__(self, session: CDPSession, grants: list[Grant]) -> None:
        self._session, self._grants = session, grants
        self._answers: dict[tuple[object, Permission], bool] = {}

    def is_granted(self, url: str, name: Permission) -> bool:
        is_set = any(own == name and is_among(url, [origin]) for own, origin in self._grants)
        return is_set or self._answers.get((origin_of(url), name), False)

    def undecided(self, url: str, names: list[Permission]) -> list[Permission]:
        open_names = (name for name in dict.fromkeys(names) if (origin_of(url), name) not in self._answers)
        return [name for name in open_names if not self.is_granted(url, name)]

    async def decide(self, url: str, names: list[Permission], answer: bool | None) -> None:
        """With no answer, it is refused for now. Nothing of it is stored in the profile."""
        if not (origin := origin_of(url)):
            return
        if answer is not None:
            self._answers |= {(origin, name): answer for name in self.undecided(url, names)}
        for name in set(names):
            permission = {
                "origin": str(origin),
                "permission": {"name": _DEBUGGERS_NAMES.get(name, name)},
                "setting": "granted" if self.is_granted(url, name) else "denied",
            }
            await self._session.send("Browser.setPermission", permission)
