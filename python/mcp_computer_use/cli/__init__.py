"""The `mcp-computer-use` command. Each subcommand imports what it needs, so that none waits for another's."""

import argparse
import io
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from .hosts import HOSTS, host_named


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata

        print(metadata.version("mcp-computer-use"))
        parser.exit()


def _add_serving(add: Callable[..., argparse.ArgumentParser]) -> None:
    serve = add("serve", help="serve MCP on stdio (the default), or over HTTP")
    serve.add_argument("--http", metavar="[HOST:]PORT", help="serve Streamable HTTP at /mcp")
    serve.add_argument("--tls-cert", type=Path, metavar="FILE", help="a PEM chain; needed beyond loopback")
    serve.add_argument("--tls-key", type=Path, metavar="FILE", help="its key, unless that file holds it")
    serve.add_argument("--for-call", action="store_true", help=argparse.SUPPRESS)
    call = add("call", help="call one tool; state lasts from call to call, until --stop")
    what = call.add_mutually_exclusive_group(required=True)
    what.add_argument("tool", nargs="?", metavar="TOOL")
    what.add_argument("--list", dest="lists", action="store_true", help="describe the tools")
    what.add_argument("--stop", action="store_true", help="end the session")
    call.add_argument(
        "given", nargs="*", metavar="ARGUMENT", help="a JSON object, - for one on stdin, or NAME=VALUE"
    )
    call.add_argument("--session", default="default", metavar="NAME", help="keep a state of its own")
    call.add_argument("--json", dest="as_json", action="store_true", help="print the typed result")
    relay = add("relay", help="offer this desktop through a tunnel, to each connection that you approve")
    relay.add_argument(
        "verb", nargs="?", choices=["install", "uninstall"], help="run it at each login, or no more"
    )
    relay.add_argument("--port", default="47821", help="on 127.0.0.1; 47821 by default")
    relay.add_argument("--service", action="store_true", help=argparse.SUPPRESS)
    connect = add("connect", help="bridge a stdio host to a server at that URL; it reads COMPUTER_HTTP_TOKEN")
    connect.add_argument("url", metavar="URL")


def _add_windows(add: Callable[..., argparse.ArgumentParser]) -> None:
    client = add("client", help="open the agent's window")
    watch = add("watch", help="see a running server's steps and its live view, and take over")
    watch.add_argument("pid", nargs="?", type=int, metavar="PID", help="the server's, if several run")
    how = watch.add_mutually_exclusive_group()
    how.add_argument("--save", type=Path, metavar="FILE", help="only write its steps so far as an HTML file")
    for parser in (client, how):
        parser.add_argument("--no-open", action="store_true", help="only print its address")


def _add_replay(replay: argparse.ArgumentParser) -> None:
    replay.add_argument("flows", nargs="+", metavar="FLOW", help="a saved flow's name, or its file")
    replay.add_argument(
        "--inputs", type=Path, metavar="FILE", help="run it once for each row of a CSV, XLSX or ODS file"
    )
    replay.add_argument("--sheet", metavar="NAME", help="the workbook's sheet, if several fit")
    replay.add_argument("--encoding", metavar="NAME", help="the CSV file's, such as windows-1250")
    replay.add_argument("--dry-run", action="store_true", help="show the rows as they were understood")
    replay.add_argument(
        "--data", type=Path, metavar="FILE", help="a CSV or XLSX file for what the flow reads"
    )
    replay.add_argument(
        "--out", type=Path, metavar="DIR", help="for results and reports; FLOW-results by default"
    )
    replay.add_argument("--resume", action="store_true", help="run only the rows that have never begun")
    replay.add_argument(
        "--again",
        action="append",
        default=[],
        choices=["failed", "unknown", "passed"],
        type=str.lower,
        help="resume, and also repeat the rows with that outcome",
    )
    where = replay.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="run on N private desktops or browsers"
    )
    where.add_argument("--cluster", metavar="ADDRESS", help="run on the Dask cluster with that scheduler")
    where.add_argument(
        "--mend", action="store_true", help="have the agent's model do a step that stops, and propose a diff"
    )


def _add_record(record: argparse.ArgumentParser) -> None:
    record.add_argument("name", metavar="NAME", help="the flow's")
    where = record.add_mutually_exclusive_group(required=True)
    where.add_argument("--url", help="open that page in a new browser")
    where.add_argument("--app", help="launch that application, on X11")
    record.add_argument(
        "--input",
        dest="inputs",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a text that you will type and that may differ; by default, each field's",
    )
    record.add_argument(
        "--stop-key",
        default="F8",
        type=str.upper,
        choices=[f"F{n}" for n in range(1, 13)],
        metavar="KEY",
        help="F1 to F12; F8 by default",
    )


def _add_login(login: argparse.ArgumentParser) -> None:
    login.add_argument("name", metavar="NAME", help="the browser profile")
    how = login.add_mutually_exclusive_group(required=True)
    how.add_argument("url", nargs="?", metavar="URL", help="where to sign in")
    how.add_argument(
        "--export", dest="export_to", type=Path, metavar="FILE", help="write it as Playwright's storage state"
    )
    how.add_argument(
        "--import", dest="import_from", type=Path, metavar="FILE", help="replace its logins with that file's"
    )


def _add_config(config: argparse.ArgumentParser) -> None:
    config.add_argument("host", choices=HOSTS, type=host_named)
    how = config.add_mutually_exclusive_group()
    how.add_argument("--install", dest="installs", action="store_true", help="add it, and the skill")
    how.add_argument("--uninstall", dest="uninstalls", action="store_true", help="take both out again")


def _add_doctor(doctor: argparse.ArgumentParser) -> None:
    doctor.add_argument(
        "--deep", action="store_true", help="try each verb in the system's own applications, after your yes"
    )
    doctor.add_argument("--yes", dest="is_agreed", action="store_true", help="with --deep, do not ask")
    doctor.add_argument(
        "--report",
        type=Path,
        default=Path("doctor-report.json"),
        metavar="FILE",
        help="with --deep; %(default)s by default",
    )


def main() -> NoReturn:
    # Or a pipe on Windows would get the machine's code page, which lacks most characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    parser = argparse.ArgumentParser(
        prog="mcp-computer-use",
        description="An MCP server through which an AI agent uses desktop applications.",
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="print the version"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    _add_serving(commands.add_parser)
    _add_replay(commands.add_parser("replay", help="run saved flows without a model"))
    _add_record(commands.add_parser("record", help="watch you do a task, and save it as a flow"))
    _add_login(
        commands.add_parser("login", help="sign in to a site in a browser profile, for agents and flows")
    )
    commands.add_parser("demo", help="drive a real editor and a web form, and show the transcript")
    _add_doctor(commands.add_parser("doctor", help="probe this computer, and print the fix for each failure"))
    _add_config(commands.add_parser("config", help="print or install the entry for an MCP host"))
    secret = commands.add_parser("secret", help="keep secrets in the OS key store, for {{secret:NAME}}")
    verbs = secret.add_subparsers(dest="verb", required=True)
    setting = verbs.add_parser("set", help="store one; its value is asked for, or read from stdin")
    setting.add_argument("name")
    setting.add_argument(
        "--for",
        dest="places",
        action="append",
        metavar="PLACE",
        help="an application or origin to bind it to",
    )
    verbs.add_parser("list", help="print their names and bindings")
    verbs.add_parser("remove", help="delete one").add_argument("name")
    agent = commands.add_parser("agent", help="have a model do a task; it reads the AGENT_… variables")
    agent.add_argument("task", nargs="+", metavar="TASK")
    agent.add_argument(
        "--surface", choices=["desktop", "browser", "both"], type=str.lower, help="where it is done"
    )
    agent.add_argument("--json", action="store_true", help="print the final state as JSON")
    _add_windows(commands.add_parser)
    skill = commands.add_parser("skill", help="give a host the skill that teaches these tools")
    install = skill.add_subparsers(dest="verb", required=True).add_parser("install", help="copy it")
    install.add_argument("folder", type=Path, metavar="DIR", help="the host's folder of skills")
    install.add_argument("--force", action="store_true", help="replace a copy that differs")
    arguments = vars(parser.parse_args())
    if sys.platform == "win32":
        from ..system.processes import complete_environment

        complete_environment()
    command = import_module(f".{arguments.pop('command') or 'serve'}", __name__)
    try:
        sys.exit(command.run(**arguments))
    except KeyboardInterrupt:
        sys.exit(130)
