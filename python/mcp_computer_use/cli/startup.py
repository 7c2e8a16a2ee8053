import sys

from ..settings import Settings, SettingsError, read_secrets, read_settings, unknown_settings


def settings_or_exit() -> Settings:
    for name in unknown_settings():
        print(f"warning: {name} is not a setting, and has no effect", file=sys.stderr)
    try:
        read_secrets()
        settings = read_settings()
    except SettingsError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if settings.legacy_screenshot:
        print(
            "warning: COMPUTER_LEGACY_SCREENSHOT is deprecated; set COMPUTER_SCREENSHOT_MODE=inline",
            file=sys.stderr,
        )
    return settings
