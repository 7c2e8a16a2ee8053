"""Usage: python -m uno_bridge PID. Answers each line of JSON on stdin with one on stdout."""

import json
import sys
from typing import Any

from .base import Refusal

assert sys.platform == "linux"


def main() -> None:
    office, failure = None, ""
    try:
        from .office import Office

        office = Office(int(sys.argv[1]))
    except Exception as error:
        failure = str(error)
    for line in sys.stdin:
        try:
            request = json.loads(line)
        except ValueError:
            # The runtime has given it up half-way.
            continue
        reply: dict[str, Any] = {"id": request.pop("id")}
        try:
            if not office:
                raise Refusal("unavailable", failure)
            reply["result"] = office.answer(**request)
        except Refusal as refusal:
            reply["refusal"] = refusal.args
        except Exception as error:
            reply["refusal"] = "failed", f"{type(error).__name__}: {error}"
        print(json.dumps(reply), flush=True)


main()
