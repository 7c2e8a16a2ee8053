"""Addresses as people type them, and which of them may be opened."""

import ipaddress
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....model.origins import is_among, origin_of
from ....system.files import allowed_file, is_allowed
from ....system.settings import Settings
from .listing import holds_hidden

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(?!\d+([/?#]|$))", re.I)
_PATH = re.compile(r"(/(?!/)|~|\.\.?[/\\]|[a-z]:[/\\]|[^/:?#]+\.x?html?$)", re.I)
_LOCAL_ENDINGS = (".localhost", ".local", ".test", ".internal")
_ORDINARY = ("http:", "https:", "file:", "data:", "blob:", "about:", "chrome-error:")


def parse_url(typed: str, settings: Settings) -> str:
    # Browsers ignore tabs and line breaks anywhere in a URL, so they must not hide a scheme from us.
    url = re.sub(r"[\t\r\n]", "", typed).strip()
    if url[:1] + url[-1:] in ("<>", '""', "''"):
        url = url[1:-1].strip()
    if _PATH.match(url):
        return allowed_file(url, settings.readable_folders).as_uri()
    scheme = match[1].lower() if (match := _SCHEME.match(url)) else None
    if scheme in (None, "http", "https"):
        url = _web_url(url, scheme)
        if settings.allow_origins and not is_among(url, settings.allow_origins):
            raise outside_origins(str(origin_of(url) or "that address"), settings)
        return url
    url = f"{scheme}:{url.partition(':')[2]}"
    if scheme == "file":
        allowed_file(path_of(url), settings.readable_folders)
    elif scheme == "javascript":
        if settings.read_only:
            raise ComputerError("POLICY_DENIED", "read-only mode runs no script", "pass an http or https URL")
        if not settings.enable_evaluate:
            advice = "ask the user to set COMPUTER_ENABLE_EVALUATE=1"
            raise ComputerError("POLICY_DENIED", "a javascript: URL runs a script", advice)
    elif scheme == "data" and settings.allow_origins:
        raise outside_origins("a data: URL", settings)
    elif scheme != "data" and url != "about:blank":
        raise ComputerError(
            "POLICY_DENIED", f"{scheme}: URLs are not opened", "pass an http, https or file URL"
        )
    return url


def outside_origins(subject: str, settings: Settings) -> ComputerError:
    message = f"{subject} is not among the allowed origins ({', '.join(map(str, settings.allow_origins))})"
    return ComputerError("POLICY_DENIED", message, "stay on those; tell the user if the task needs another")


def _web_url(url: str, scheme: str | None) -> str:
    rest = (url.partition(":")[2] if scheme else url).lstrip("/")
    try:
        parts = urlsplit(f"//{rest}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    is_one_word = not (scheme or port) and host.isalpha() and host != "localhost"
    if not host or is_one_word or re.search(r'[\s<>"^|\\]', host):
        raise invalid(
            f"{quote(url[:200])} is not a URL", "pass one such as example.com, or back, forward or reload"
        )
    is_plain = port != 443 and (port is not None or _is_local(host))
    return f"{scheme or ('http' if is_plain else 'https')}://{rest}"


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def path_of(url: str) -> str:
    parts = urlsplit(url.replace("\\", "/"))
    if parts.netloc not in ("", "localhost"):
        raise ComputerError("POLICY_DENIED", "files of other machines are not opened", "pass a local path")
    return url2pathname(parts.path)


def is_allowed_file(url: str, folders: list[Path]) -> bool:
    try:
        return is_allowed(path_of(url), folders)
    except ComputerError:
        return False


def check_readable(page: str, urls: list[str], settings: Settings, homes: list[str]) -> None:
    """`urls` are the page's own, then those of all its frames. Extensions add frames to ordinary pages."""
    urls = ["" if any(_belongs_to(home, url) for home in homes) else url for url in urls]
    files, roots = [url for url in urls if url.startswith("file:")], settings.readable_folders
    if any(not url.startswith(_ORDINARY) for url in urls[:2] if url):
        what = "one of the browser's own pages"
    elif not all(is_allowed_file(url, roots) for url in files):
        what = "a file outside the allowed folders, or a hidden one"
    elif any(holds_hidden(Path(path_of(url)), roots) for url in files):
        what = "a folder with hidden files"
    else:
        return
    raise ComputerError("POLICY_DENIED", f"{page} shows {what}", "use another page, or browser_navigate")


def _belongs_to(home: str, url: str) -> bool:
    """To the application whose window showed `home`: it is a file beside that, or has its scheme."""
    if home.startswith("file:"):
        return (
            url.startswith("file:")
            and is_allowed_file(url, [Path(path_of(home)).parent])
            and not Path(path_of(url)).is_dir()
        )
    return urlsplit(home)[:2] == urlsplit(url)[:2] and not home.startswith(
        ("chrome", "edge", "devtools", "view-source")
    )


def is_same_address(one: str, other: str) -> bool:
    """Whether they differ only in how the browser spells them."""

    def essence(url: str) -> tuple[object, ...]:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        return parts.scheme, parts.hostname, port, *map(unquote, [parts.path or "/", *parts[3:]])

    return essence(one) == essence(other)
