"""Replaying on the mock desktop, whose audit log tells what was entered."""

import json

from junitparser import JUnitXml

from tests.flows.orders import replay

FILL_IN = """version: 1
timeout_ms: 0
inputs:
  name: Ada
  button: Submit
steps:
- do: set_value
  query: Name
  value: {{name}}
- do: click
  query: {{button}}
"""
ROWS = ["--inputs", "rows.csv"]


def entered_by(log):
    actions = map(json.loads, log.read_text().split("\n")[:-1] if log.exists() else [])
    return [each["arguments"]["value"] for each in actions if "value" in each["arguments"]]


def outcomes(folder):
    (suite,) = JUnitXml.fromfile(str(folder / "junit.xml"))
    return [(case.name, *(type(each).__name__ for each in case.result)) for case in suite]


async def fill(home, *words, **variables):
    """Replays `fill.yaml` over `rows.csv`. Gives its exit status, what it printed, and what it entered."""
    (log := home / "audit").write_text("")
    variables |= {"COMPUTER_DESKTOP": "mock", "COMPUTER_AUDIT_LOG": str(log)}
    return *await replay(home, "fill.yaml", *ROWS, *words, **variables), entered_by(log)
