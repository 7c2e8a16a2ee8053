import asyncio
import os
import socket
import sys
from pathlib import Path

from ..model.errors import ComputerError
from ..server.http.gate import Gate
from ..server.http.web import interruption, listening
from ..server.relay.app import Relay
from ..server.relay.consent import Consent
from ..server.relay.record import Record, record_file
from ..server.relay.service import own_service
from ..system.processes import end_descendants_with_us
from ..system.settings import PREFIX, Settings, SettingsError, read_secrets
from .serve_http import listener_or_exit, parse_address, url_of
from .startup import exit_for_usage, settings_or_exit


def run(verb: str | None, port: str, service: bool) -> int:
    address = f"127.0.0.1:{port.strip()}"
    try:
        if verb == "uninstall":
            print(
                "The relay's service is removed." if own_service([]).uninstall() else "It was not installed."
            )
        elif verb == "install":
            _install(parse_address(address)[1])
        else:
            _serve(address, service)
    except SettingsError as error:
        print(error, file=sys.stderr)
        return 2
    except ComputerError as error:
        sys.exit(f"{error.code}: {error.failure.message}\nnext: {error.failure.next}")
    except OSError as error:
        sys.exit(f"PERMISSION_DENIED: {error}\nnext: make that folder writable")
    return 0


def _token(settings: Settings, record: Record) -> str:
    return settings.http_token.get_secret_value() if settings.http_token else record.token


def _install(port: int) -> None:
    # Where the service runs, so that a setting which would stop it there is refused now.
    os.chdir(Path.home())
    settings, record = settings_or_exit(), Record.load()
    if read_secrets():
        exit_for_usage("a secret's variable would be stored in a file", "unset it, and use `secret set`")
    Consent(settings)
    record.settings = {name: value for name, value in os.environ.items() if name.startswith(PREFIX)}
    record.save()
    own_service(["relay", "--port", str(port), "--service"]).install()
    print(f"The relay now starts at each login, with the settings in {record_file()}.", file=sys.stderr)
    print(f"COMPUTER_HTTP_TOKEN={_token(settings, record)}", file=sys.stderr)
    print(f"http://127.0.0.1:{port}/mcp")


def _serve(address: str, is_service: bool) -> None:
    record = Record.load()
    if is_service:
        os.chdir(Path.home())
        os.environ.update(record.settings)
    settings = settings_or_exit()
    end_descendants_with_us()

    async def serve(listener: socket.socket) -> None:
        relay, interrupted = Relay(settings), interruption()
        async with listening(Gate(relay, _token(settings, record), settings.http_hosts), listener):
            # A service's words go to a log.
            if not (is_service or settings.http_token):
                print(f"COMPUTER_HTTP_TOKEN={record.token}", file=sys.stderr)
            print(url_of(listener), flush=True)
            await interrupted.wait()
            await relay.close()

    with listener_or_exit(address) as listener:
        asyncio.run(serve(listener))
