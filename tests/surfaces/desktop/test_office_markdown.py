"""Flat OpenDocument as Markdown. The reader ignores namespaces, so these have none."""

import random
import re

import pytest
from mcp_computer_use.surfaces.desktop.uno_bridge.markdown import of_slides, of_text

STYLES = """<styles><style family="paragraph" name="Title"/>
<style family="paragraph" name="Loud"><text-properties font-weight="bold"/></style>
<style family="text" name="Loop" parent-style-name="Loop"/></styles>
<automatic-styles><style family="text" name="b"><text-properties font-weight="bold"/></style>
<style family="text" name="plain"><text-properties font-weight="normal"/></style>
<style family="text" name="i"><text-properties font-style="italic"/></style>
<style family="text" name="hidden"><text-properties display="none"/></style>
<style family="paragraph" name="b"><text-properties font-weight="700"/></style>
<style family="drawing-page" name="off"><drawing-page-properties visibility="hidden"/></style>
<list-style name="n"><list-level-style-number level="1" num-format="1"/></list-style></automatic-styles>"""


def flat(body, margins=""):
    masters = f'<master-styles><master-page name="Standard">{margins}</master-page></master-styles>'
    return f"<document>{STYLES}{masters}<body><text>{body}</text></body></document>".encode()


def span(style, text):
    return f'<span style-name="{style}">{text}</span>'


def items(*texts):
    return "".join(f"<list-item>{text}</list-item>" for text in texts)


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ('<h outline-level="2">A</h><p style-name="Title">B</p>', "## A\n# B"),
        ('<p style-name="Loud">A</p>', "A"),
        (f"<p>a{span('b', ' b ')}c{span('b', 'd')}{span('b', 'e')}</p>", "a **b** c**de**"),
        (f"<p>{span('b', span('i', 'a'))}</p>", "***a***"),
        (f'<p style-name="b">a {span("plain", "b")}</p>', "**a** b"),
        (f"<p>a{span('hidden', 'b')}{span('Loop', 'c')}</p>", "ac"),
        ('<p>a<s c="3"/>b<tab/>c<line-break/>d</p><p/><p>e</p>', "a   b\tc\nd\n\ne"),
        ('<p><a href="https://example.org">a</a></p>', "[a](https://example.org)"),
        ("<tracked-changes><p>deleted</p></tracked-changes><p>a</p>", "a"),
        (f"<list>{items('<p>a</p><list>' + items('<p>b</p>') + '</list>')}</list>", "- a\n  - b"),
        (
            f'<list style-name="n">{items("<p>a</p><p>b</p>")}</list>'
            f'<list style-name="n" continue-numbering="true">{items("<p>c</p>")}</list>'
            f'<list style-name="n">{items("<p>d</p>")}</list>',
            "1. a\n   b\n2. c\n1. d",
        ),
        (
            '<table name="T"><table-row><table-cell><p>a|b</p><p>c</p></table-cell></table-row></table>',
            "[Table T]\n| a\\|b<br>c |\n| --- |",
        ),
        (
            "<p>a<note><note-citation>1</note-citation><note-body><p>b</p></note-body></note></p>",
            "a[^1]\n\n[^1]: b",
        ),
        ("<p>a<annotation><creator>Ed</creator><p>b</p></annotation></p>", "a\n\n[Comment by Ed] b"),
        ('<p><frame name="F"><text-box><p>b</p></text-box></frame>a</p>', "a\n\n[Frame F] b"),
        ("<p><frame><image><binary-data>AA</binary-data></image><title>Map</title></frame></p>", "![Map]"),
    ],
)
def test_a_body(body, wanted):
    assert of_text(flat(body)) == wanted


def test_margins_that_are_shown_stand_around_the_body():
    margins = """<header><p>a</p></header><header-left display="false"><p>no</p></header-left>
    <footer-first><p>c</p></footer-first>"""

    assert of_text(flat("<p>b</p>", margins)) == "[Header] a\n\nb\n\n[Footer, first page] c"


def test_a_slide_says_that_it_is_hidden():
    slides = '<page style-name="off"><frame class="title"><p>A</p></frame></page><page/>'

    assert of_slides(flat(slides)) == "# Slide 1 (hidden): A\n\n# Slide 2"


def test_no_nesting_of_emphasis_loses_or_moves_a_character():
    chance = random.Random(7)

    def text(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice(["a", "b c", " d", "é ", " "])
        return span(chance.choice(["b", "i", "plain"]), "".join(text(depth - 1) for _ in range(3)))

    for _ in range(200):
        paragraph = f"<p>{text(3)}</p>"
        assert of_text(flat(paragraph)).replace("*", "") == re.sub("<.*?>", "", paragraph)
