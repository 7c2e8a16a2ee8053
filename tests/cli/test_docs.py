"""The manual against the product, and against itself."""

import re
from pathlib import Path
from typing import get_args

import pytest
from mcp_computer_use.model.errors import Code

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_troubleshooting_has_each_error_code_once():
    firsts = re.findall(r"(?m)^\| (`[A-Z].*?) \|", (ROOT / "docs/troubleshooting.md").read_text())

    assert sorted(re.findall(r"\w+", " ".join(firsts))) == sorted(get_args(Code))
