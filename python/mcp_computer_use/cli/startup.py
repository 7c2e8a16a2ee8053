import sys
from typing import NoReturn

from ..system.settings import Settings, SettingsError, read_secrets, read_settings, unknown_settings


def exit_for_usage(message: str, advice: str) -> NoReturn:
    print(f"INVALID_ARGUMENT: {message}\nnext: {advice}", file=sys.stderr)
    sys.exit(2)


def check_settings() -> Settings:
    """Exits if one is wrong."""
    try:
        read_secrets()
        return read_settings()
    except SettingsError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


def settings_or_exit() -> Settings:
    for name in unknown_settings():
        print(f"warning: {name} is not a setting, and has no effect", file=sys.stderr)
    return check_settings()
