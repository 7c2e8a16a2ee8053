"""A profile's logins as Playwright's storage state. Only a person's command gets here, and no tool."""

import time
from pathlib import Path
from typing import Any, Literal

from playwright.async_api import BrowserContext, Error
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ....model.errors import invalid
from ....model.origins import origin_of

_LARGEST = 100_000_000
_ADVICE = "sign in again, and export that; the profile is unchanged"


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class _Cookie(_Open):
    name: str
    value: str
    domain: str = Field(min_length=1)
    path: str = "/"
    expires: float = -1
    httpOnly: bool = False
    secure: bool = False
    sameSite: Literal["Strict", "Lax", "None"] = "Lax"

    def has_expired(self) -> bool:
        return 0 <= self.expires < time.time()


class _Item(BaseModel):
    name: str
    value: str


class _Site(_Open):
    origin: str = Field(pattern=r"^https?://[^/\s]+/?$")
    localStorage: list[_Item] = []


class StorageState(BaseModel):
    cookies: list[_Cookie]
    origins: list[_Site] = []

    def expired(self) -> int:
        return sum(cookie.has_expired() for cookie in self.cookies)


def read_state(file: Path) -> StorageState:
    """No message repeats what the file holds."""
    try:
        if file.stat().st_size > _LARGEST:
            raise invalid(f"{file} is larger than {_LARGEST:,} bytes", _ADVICE)
        state = StorageState.model_validate_json(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise invalid(f"{file} cannot be read: {error.strerror}", "check its path") from None
    except UnicodeError:
        raise invalid(f"{file} is not a storage state: it is not UTF-8 text", _ADVICE) from None
    except ValidationError as error:
        problem = error.errors()[0]
        cause = " ".join([".".join(map(str, problem["loc"])), problem["msg"]]).strip()
        raise invalid(f"{file} is not a storage state: {cause}", _ADVICE) from None
    if state.cookies and state.expired() == len(state.cookies):
        raise invalid(f"every cookie in {file} has expired", _ADVICE)
    if not (state.cookies or state.origins):
        raise invalid(f"{file} holds no cookie and no site's storage", _ADVICE)
    return state


async def take_state(context: BrowserContext, sites: list[str]) -> StorageState:
    """Playwright knows only the sites that it has seen, so each is opened, with no request to it."""
    hosts = {cookie.get("domain", "").lstrip(".") for cookie in await context.cookies()}
    await _visit(context, [*sites, *(f"https://{host}" for host in hosts)])
    return StorageState.model_validate(await context.storage_state(indexed_db=True))


async def give_state(context: BrowserContext, state: StorageState, sites: list[str]) -> None:
    """In place of what the browser has for its `sites`."""
    await _visit(context, sites)
    given: Any = state.model_dump()
    try:
        await context.set_storage_state(given)
    except Error as error:
        cause = error.message.splitlines()[0].partition(": ")[2][:200]
        raise invalid(f"the browser does not take this storage state: {cause}", _ADVICE) from None


async def _visit(context: BrowserContext, sites: list[str]) -> None:
    page = context.pages[0]
    session = await context.new_cdp_session(page)
    await session.send("Network.enable")
    await session.send("Network.setBypassServiceWorker", {"bypass": True})
    await page.route(
        "**/*", lambda route: route.fulfill(body="<link rel=icon href=data:,>", content_type="text/html")
    )
    for origin in dict.fromkeys(filter(None, map(origin_of, sites))):
        await page.goto(str(origin))
