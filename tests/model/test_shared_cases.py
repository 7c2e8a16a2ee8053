"""The rules that the runtime has a copy of, held to the tables that its own tests run."""

import json
import subprocess

import pytest
from mcp_computer_use.model.choosing import best, difference, pressed_with
from mcp_computer_use.model.matching import Node, find
from mcp_computer_use.model.patterns import Step
from mcp_computer_use.model.surface import Fingerprint
from mcp_computer_use.surfaces.browser.pages.bundle import SCRIPTS, bundle
from playwright._impl._driver import compute_driver_executable

from tests.harness import ROOT

CASES = ROOT / "runtime/core/src/cases"
TREES = json.loads((CASES / "trees.json").read_text())
NODES = {}


def node_of(facts, parent=None):
    own = {key: value for key, value in facts.items() if key not in ("id", "children")}
    node = NODES[facts.get("id")] = Node(**own, parent=parent)
    node.children = [node_of(child, node) for child in facts.get("children", [])]
    return node


TREE = node_of({"role": "page", "children": TREES["tree"]})


def nodes(names):
    return [NODES[name] for name in names]


@pytest.mark.parametrize("case", TREES["matching"])
def test_matching(case):
    steps = [Step(**step) for step in case["steps"]]
    assert find(steps, TREE, case.get("closed_too", False)) == nodes(case["found"])


@pytest.mark.parametrize("case", TREES["choosing"])
def test_choosing(case):
    assert best(nodes(case["among"]), case["intent"]) == nodes(case["best"])


@pytest.mark.parametrize("case", TREES["pressing"])
def test_pressing(case):
    assert pressed_with(NODES[case["target"]]) == nodes(case["reaches"])


@pytest.mark.parametrize("case", TREES["staleness"])
def test_staleness(case):
    shown = Fingerprint(**{"row": None} | case["shown"])
    assert bool(difference(NODES[case["target"]], shown)) == case["stale"]


def test_noise():
    cases = json.loads((CASES / "noise.json").read_text())
    script = f"""const {{ countChange, isSteady, newHistory }} = {bundle(SCRIPTS / "history.js")};
    console.log(JSON.stringify(JSON.parse(process.argv[1]).map(({{ changes, at }}) => {{
      const history = newHistory();
      for (const now of changes) countChange(history, now);
      return isSteady(history, at);
    }})))"""

    printed = subprocess.check_output([compute_driver_executable()[0], "-e", script, json.dumps(cases)])

    assert json.loads(printed) == [case["ambient"] for case in cases]
