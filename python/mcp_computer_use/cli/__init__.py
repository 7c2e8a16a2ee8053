"""The `mcp-computer-use` command. Each subcommand imports what it needs, so that none waits for another's."""

import argparse
import io
import sys
from importlib import import_module, metadata
from pathlib import Path
from typing import NoReturn

from .config import HOSTS, host_named


def main() -> NoReturn:
    # Or a pipe on Windows would get the machine's code page, which lacks most characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    parser = argparse.ArgumentParser(
        prog="mcp-computer-use",
        description="An MCP server through which an AI agent uses desktop applications.",
    )
    parser.add_argument("--version", action="version", version=metadata.version("mcp-computer-use"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("serve", help="serve MCP on stdio (the default)")
    commands.add_parser("demo", help="drive a real editor and a web form, and show the transcript")
    commands.add_parser("doctor", help="probe this computer, and print the fix for each failure")
    config = commands.add_parser("config", help="print the entry for an MCP host")
    config.add_argument("host", choices=HOSTS, type=host_named)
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
    agent.add_argument("--surface", choices=["desktop", "browser"], type=str.lower, help="where it is done")
    agent.add_argument("--json", action="store_true", help="print the final state as JSON")
    client = commands.add_parser("client", help="open the agent's window")
    client.add_argument("--no-open", action="store_true", help="only print its address")
    skill = commands.add_parser("skill", help="give a host the skill that teaches these tools")
    install = skill.add_subparsers(dest="verb", required=True).add_parser("install", help="copy it")
    install.add_argument("folder", type=Path, metavar="DIR", help="the host's folder of skills")
    install.add_argument("--force", action="store_true", help="replace a copy that differs")
    arguments = vars(parser.parse_args())
    command = import_module(f".{arguments.pop('command') or 'serve'}", __name__)
    try:
        sys.exit(command.run(**arguments))
    except KeyboardInterrupt:
        sys.exit(130)
