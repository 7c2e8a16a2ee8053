import getpass
import sys

from ..model.errors import ComputerError
from ..session.policy import bindings, keystore
from ..system.settings import Secret, secret_name, split_list


def run(verb: str, name: str = "", places: list[str] | None = None) -> int:
    try:
        if verb == "list":
            _list()
        elif verb == "remove":
            keystore.remove(secret_name(name))
        else:
            _set(secret_name(name), split_list(",".join(places or [])))
    except ValueError as error:
        print(f"INVALID_ARGUMENT: {error}", file=sys.stderr)
        return 2
    except ComputerError as error:
        print(f"{error.failure.code}: {error}\nnext: {error.failure.next}", file=sys.stderr)
        return 1
    return 0


def _set(name: str, places: list[str]) -> None:
    """The value is never an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        value = getpass.getpass(f"Value of {name}: ")
    else:
        value = sys.stdin.buffer.read().decode("utf-8-sig").removesuffix("\n").removesuffix("\r")
    keystore.write(Secret(name, value, places))
    print(f"stored; an agent types it as {{{{secret:{name}}}}}", file=sys.stderr)


def _list() -> None:
    for name in keystore.names():
        secret = keystore.read(name)
        places = secret and (", ".join(secret.places) or bindings.first_place(secret) or "not yet bound")
        print(f"{name}\t{places or 'missing from the key store'}")
