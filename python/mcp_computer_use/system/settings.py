"""The `COMPUTER_…` environment variables."""

import os
import re
import shutil
import ssl
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal, TypeVar, get_args
from urllib.parse import unquote, urlsplit

from platformdirs import user_data_path, user_downloads_path
from pydantic import (
    BaseModel,
    BeforeValidator,
    ByteSize,
    Field,
    FilePath,
    PlainValidator,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ..model.masking import LONGEST, SHORTEST
from ..model.origins import Origin, is_loopback

PREFIX = "COMPUTER_"
_LOGIN = re.compile("[^/]*@")
"""All that may be one, since a password that is set here need not be percent-encoded."""
_SECRET, _BINDING = f"{PREFIX}SECRET_", f"{PREFIX}BIND_SECRET_"
_ON, _OFF = ("1", "on", "true", "yes"), ("", "0", "off", "false", "no")

S = TypeVar("S", bound=BaseSettings)
M = TypeVar("M", bound=BaseModel)
Profile = Literal["desktop-core", "desktop-vision", "browser", "full", "debug", "code"]
Permission = Literal["location", "camera", "microphone", "clipboard", "notifications"]
Grant = tuple[str, Origin]
Attachment = Literal[True] | Path | str
"""The user's browser wherever it is, or the folder of its profiles, or a CDP address."""


def _word(value: str) -> str:
    return value.strip().lower()


def _path(value: str) -> Path:
    return Path(value.strip()).expanduser()


def _roots(value: str | list[Path]) -> list[Path]:
    if isinstance(value, list):
        return value
    roots = [_path(part).absolute() for part in value.split(",") if part.strip()]
    for root in roots:
        if "*" not in str(root) and not root.exists():
            raise ValueError(f"{root} is not a folder or a file")
    return roots


def split_list(value: str | list[str]) -> list[str]:
    """Each entry may be in quotes, and the whole in brackets, as in a host's JSON."""
    if isinstance(value, list):
        return value
    inner = value.strip()[1:-1] if re.fullmatch(r'\s*\[\s*(".*"\s*)?\]\s*', value, re.S) else value
    entries = [entry for part in re.split("[,\n]", inner) if (entry := part.strip().strip("\"'“”").strip())]
    if value.strip() and not entries:
        raise ValueError("it names nothing")
    return entries


def _labels(value: str | list[str]) -> list[str]:
    """In brackets, a label may hold a comma. Its parts count too, in case they were meant as a list."""
    is_bracketed = isinstance(value, str) and value.lstrip().startswith("[")
    return split_list(value) + (re.findall(r'[\[,]\s*"([^"]*,[^"]*)"', str(value)) if is_bracketed else [])


def _origins(value: str | list[Origin]) -> list[Origin]:
    return value if isinstance(value, list) else [Origin.parse(entry) for entry in split_list(value)]


def _log_file(value: str | None) -> Path | None:
    if value is None or _word(value) in _OFF:
        return None
    if _word(value) in _ON:
        raise ValueError("give the path of a file")
    file = _path(value).absolute()
    try:
        os.close(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600))
    except OSError as error:
        raise ValueError(f"it cannot be written: {error.strerror}") from None
    return file


def _working_folder() -> list[Path]:
    """Hosts often start a server in the home, root or system folder, which would allow far too much."""
    folder = Path.cwd()
    system = Path(os.environ.get("SYSTEMROOT", folder.anchor), "System32")
    return [] if folder in (Path.home(), Path(folder.anchor), system) else [folder]


def _program(value: str) -> Path:
    return Path(shutil.which(_path(value)) or _path(value))


def _size(value: str | tuple[int, int]) -> tuple[int, int]:
    if isinstance(value, tuple):
        return value
    match = re.fullmatch(r"\s*(\d+)\s*[xX×,*]\s*(\d+)\s*", value)
    if not match or not all(100 <= int(side) <= 10_000 for side in match.groups()):
        raise ValueError("write it like 1280x720, with each side from 100 to 10,000")
    return int(match[1]), int(match[2])


def _locale(value: str) -> str:
    """`de_DE.UTF-8`, as a shell has it, is `de-DE`."""
    tag = value.strip().partition(".")[0].replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", tag):
        raise ValueError("write it like en-GB")
    return tag


def _proxy(value: str) -> str:
    url = value.strip() if "://" in value else f"http://{value.strip()}"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https", "socks4", "socks5") or not parts.hostname or parts.port == 0:
        raise ValueError("write it like http://host:3128 or socks5://host:1080")
    return url


def parse_endpoint(value: str) -> str:
    url = re.sub("/(chat/completions|responses|messages)$", "", value.strip().rstrip("/"))
    if "://" not in url:
        url = f"{'http' if is_loopback(f'//{url}') else 'https'}://{url}"
    parts = urlsplit(url)
    if not parts.hostname or parts.port == 0 or re.search(r"[\s\0-\x1f]", url):
        raise ValueError("write it like https://host/v1")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_loopback(url)):
        raise ValueError("HTTPS is required, except on loopback")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("it may hold no login or query, and the key has a setting of its own")
    return url


def _key(value: str) -> str:
    key = value.strip().strip("\"'").removeprefix("Bearer ")
    if not re.fullmatch("[!-~]{1,4096}", key):
        raise ValueError("a key is up to 4,096 ASCII characters with no spaces")
    return key


def _token(value: str) -> str:
    if len(token := _key(value)) < 16:
        raise ValueError("a token has at least 16 characters")
    return token


def _grants(value: str | list[Grant]) -> list[Grant]:
    if isinstance(value, list):
        return value
    entries = [entry.partition("=") for entry in split_list(value)]
    grants = [
        (_word(name).removeprefix("geo"), Origin.parse(origin if sign else "*"))
        for name, sign, origin in entries
    ]
    if not {name for name, _ in grants} <= set(get_args(Permission)):
        raise ValueError(
            f"name any of {', '.join(get_args(Permission))}, each alone or as camera=https://example.com"
        )
    return grants


def _trusted(value: str | list[Path | Origin]) -> list[Path | Origin]:
    def one(entry: str) -> Path | Origin:
        if not (_path(entry).is_file() or entry.lower().endswith((".pem", ".crt", ".cer"))):
            return Origin.parse(entry)
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(_path(entry))
        except OSError:
            raise ValueError(f"{entry} is not a file of PEM certificates") from None
        return _path(entry).absolute()

    return value if isinstance(value, list) else list(map(one, split_list(value)))


def _location(value: str | tuple[float, float]) -> tuple[float, float]:
    match = re.fullmatch(r"\W*?(-?\d+\.?\d*)[\s,;°]+(-?\d+\.?\d*)\W*", str(value))
    if not match or abs(float(match[1])) > 90 or abs(float(match[2])) > 180:
        raise ValueError("write its latitude and longitude like 59.91,10.75")
    return float(match[1]), float(match[2])


def _attachments(value: object) -> list[Attachment]:
    if isinstance(value, list):
        return value
    text = str(value).strip()
    if _word(text) in _OFF:
        return []
    return list(map(_attachment, [text] if _path(text).is_dir() else split_list(text)))


def _attachment(text: str) -> Attachment:
    if _word(text) in _ON:
        return True
    if _path(text).is_dir():
        return _path(text)
    url = text if "://" in text else f"http://{'127.0.0.1:' * text.isdecimal()}{text}"
    parts = urlsplit(url)
    if (
        parts.scheme not in ("http", "https", "ws", "wss")
        or not (parts.port or "://" in text)
        or not parts.hostname
    ):
        raise ValueError(
            "give 1, the folder of a browser's profiles, or an address such as http://127.0.0.1:9222"
        )
    return url


def _scale(value: str | float) -> float:
    text = str(value).strip().lower().removesuffix("x")
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


Coordinates = Literal["pixels", "thousandths", "pixels-yx", "thousandths-yx"]
Word = BeforeValidator(_word)
Url = Annotated[str, BeforeValidator(parse_endpoint)]
Key = Annotated[SecretStr, BeforeValidator(_key)]
Switch = Annotated[bool, BeforeValidator(lambda value: str(value).strip())]
Names = Annotated[list[str], NoDecode, BeforeValidator(split_list)]
Origins = Annotated[list[Origin], NoDecode, BeforeValidator(_origins)]


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    tool_profile: Annotated[Profile, Word] = "full"
    desktop: Annotated[Literal["auto", "host", "private", "mock"], Word] = "auto"
    runtime_bin: Annotated[FilePath, BeforeValidator(_path)] | None = None
    file_roots: Annotated[list[Path], NoDecode, BeforeValidator(_roots)] = Field(
        default_factory=_working_folder
    )
    download_dir: Annotated[Path, BeforeValidator(lambda value: _path(str(value)).absolute())] = Field(
        default_factory=lambda: user_downloads_path() / "mcp-computer-use"
    )
    flow_dir: Annotated[Path, BeforeValidator(lambda value: _path(str(value)).absolute())] = Field(
        default_factory=lambda: user_data_path("mcp-computer-use", appauthor=False) / "flows"
    )
    browser_headed: Switch = False
    browser_path: Annotated[FilePath, BeforeValidator(_program)] | None = None
    browser_viewport: Annotated[tuple[int, int], NoDecode, BeforeValidator(_size)] = (1280, 720)
    browser_locale: Annotated[str, BeforeValidator(_locale)] | None = None
    browser_proxy: Annotated[SecretStr, BeforeValidator(_proxy)] | None = None
    browser_scale: Annotated[float, Field(ge=1, le=4), BeforeValidator(_scale)] = 1
    browser_attach: Annotated[list[Attachment], NoDecode, PlainValidator(_attachments)] = []
    browser_profile: Annotated[str, BeforeValidator(str.strip)] | None = None
    browser_permissions: Annotated[list[Grant], NoDecode, PlainValidator(_grants)] = []
    browser_location: Annotated[
        tuple[float, float] | None, NoDecode, BeforeValidator(lambda own: own and _location(own))
    ] = None
    browser_trust: Annotated[list[Path | Origin], NoDecode, PlainValidator(_trusted)] = []
    browser_sandbox: Switch = True
    enable_evaluate: Switch = False
    delivery: Annotated[Literal["auto", "background", "foreground"], Word] = "auto"
    mirror: Switch = True
    uno: Switch = True
    uiaccess: Switch = False
    allow_apps: Names = []
    deny_apps: Names = []
    allow_origins: Origins = []
    read_only: Switch = False
    confirm: Annotated[list[str], NoDecode, BeforeValidator(_labels)] = []
    audit_log: Annotated[Path | None, BeforeValidator(_log_file)] = None
    screenshot_mode: Annotated[Literal["reference", "inline"], Word] = "reference"
    capture_ttl_s: Annotated[float, Field(gt=0, le=86_400)] = 600
    capture_max_count: Annotated[int, Field(ge=1)] = 64
    capture_max_bytes: Annotated[ByteSize, Field(ge=1)] = ByteSize(128 * 2**20)
    vision_provider: Annotated[
        Literal["ocr", "openai-compatible", "mock"],
        BeforeValidator(lambda value: _word(value).replace("_", "-")),
    ] = "ocr"
    vision_enabled: Switch = Field(
        default_factory=lambda own: own.get("vision_provider") == "ocr" and has_ocr()
    )
    """Local OCR sends nothing anywhere."""
    vision_remote_upload: Switch = False
    vision_base_url: Url | None = None
    vision_model: Annotated[str, BeforeValidator(str.strip)] | None = None
    vision_api_key: Key | None = None
    vision_coordinates: Annotated[Literal["auto"] | Coordinates, Word] = "auto"
    vision_min_confidence: Annotated[float, Field(ge=0, le=1)] = 0.6
    vision_timeout_ms: Annotated[int, Field(ge=1, le=600_000)] = 30_000
    http_token: Annotated[SecretStr, BeforeValidator(_token)] | None = None
    http_hosts: Origins = []
    call_idle_s: Annotated[float, Field(gt=0)] = 1_800

    @property
    def has_desktop(self) -> bool:
        return self.tool_profile != "browser"

    @property
    def has_browser(self) -> bool:
        return not self.tool_profile.startswith("desktop")

    @property
    def has_pictures(self) -> bool:
        return self.tool_profile != "desktop-core"

    @property
    def inlines_pictures(self) -> bool:
        return self.screenshot_mode == "inline"

    @property
    def proxy_server(self) -> str | None:
        """Without its login."""
        url = urlsplit(_LOGIN.sub("", self.browser_proxy.get_secret_value())) if self.browser_proxy else None
        return url and f"{url.scheme}://{url.netloc}"

    @property
    def proxy_login(self) -> dict[str, str]:
        url = urlsplit(self.browser_proxy.get_secret_value() if self.browser_proxy else "")
        return (
            {"username": unquote(url.username), "password": unquote(url.password or "")}
            if url.username
            else {}
        )

    @property
    def readable_folders(self) -> list[Path]:
        return [*self.file_roots, self.download_dir]


@dataclass(frozen=True)
class Secret:
    name: str
    value: str = field(repr=False)
    places: list[str]
    """The applications and origins in which it may be typed. Any, if it is empty."""

    def __post_init__(self) -> None:
        # A shorter one could be masked only by masking much else.
        if len(self.value.strip()) < SHORTEST or len(self.value) > LONGEST:
            raise ValueError(f"a secret has {SHORTEST} to {LONGEST} characters")
        if re.search("[\0\ud800-\udfff]", self.value):
            raise ValueError("a secret must be UTF-8 text")
        for place in self.places:
            if "/" in place:
                Origin.parse(place)


def secret_name(typed: str) -> str:
    name = typed.strip().upper().replace("-", "_")
    if not re.fullmatch(r"\w{1,64}", name, re.A):
        raise ValueError("a secret's name has up to 64 letters, digits and underscores")
    return name


class SettingsError(Exception):
    pass


def read_secrets() -> list[Secret]:
    given = {name.upper(): value for name, value in os.environ.items() if value}
    secrets = []
    for variable, value in given.items():
        try:
            if variable.startswith(_SECRET):
                name = variable.removeprefix(_SECRET)
                secrets.append(Secret(secret_name(name), value, split_list(given.get(_BINDING + name, ""))))
            elif variable.startswith(_BINDING) and variable.replace(_BINDING, _SECRET) not in given:
                raise ValueError(f"there is no {variable.replace(_BINDING, _SECRET)} to bind")
        except ValueError as error:
            raise SettingsError(f"INVALID_ARGUMENT: {variable}: {error}\nnext: correct or unset it") from None
    return secrets


def read_settings() -> Settings:
    return from_environment(Settings)


def from_environment(kind: type[S]) -> S:
    try:
        return kind()
    except ValidationError as error:
        prefix = kind.model_config.get("env_prefix", "")
        problems = (
            f"{prefix}{_assignment(str(problem['loc'][0]), str(problem['input']))}: "
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise SettingsError(f"INVALID_ARGUMENT: {'; '.join(problems)}\nnext: correct or unset it") from None


def read_stored(kind: type[M], file: Path) -> M:
    try:
        return kind.model_validate_json(file.read_text(encoding="utf-8-sig"))
    except ValidationError as error:
        problem = error.errors()[0]
        cause = " ".join([*map(str, problem["loc"]), problem["msg"]])
    except (OSError, UnicodeError) as error:
        cause = str(error)
    advice = "correct or delete it; if a later version wrote it, upgrade"
    raise SettingsError(f"INVALID_ARGUMENT: {file} cannot be used: {cause}\nnext: {advice}")


def _assignment(name: str, value: str) -> str:
    shown = "" if name.endswith(("api_key", "token")) else f"={_LOGIN.sub('', value).partition('?')[0]!r}"
    return name.upper() + shown


_OF_A_HOST = (
    *("ELECTRON_", "NODE_OPTIONS", "NODE_CHANNEL_", "CHROME_DESKTOP", "CHROME_CRASHPAD_", "NPM_"),
    *("VSCODE_", "CURSOR_", "CLAUDE", "CODEX_", "GEMINI_", "ANTHROPIC_", "OPENAI_"),
    *("APPIMAGE", "APPDIR", "ARGV0", "GIO_LAUNCHED_", "DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN"),
)
"""With the first, for one, an Electron application would run as Node and show no window."""


def inherited_environment() -> dict[str, str]:
    """For the programs that we start, which have no business with our settings or our host's."""
    foreign = PREFIX, *_OF_A_HOST
    return {name: value for name, value in os.environ.items() if not name.upper().startswith(foreign)}


def unknown_settings() -> list[str]:
    known = {PREFIX + name.upper() for name in Settings.model_fields}
    return sorted(
        name
        for name in os.environ
        if name.startswith(PREFIX) and name not in known and not name.startswith((_SECRET, _BINDING))
    )
