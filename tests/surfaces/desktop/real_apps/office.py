"""Documents for LibreOffice, and what it has saved in them."""

from xml.etree import ElementTree

from tests.harness import PATIENCE_MS

# Flat OpenDocument files, which can be saved without a question and read without a library.
FLAT = """<?xml version="1.0"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
 xmlns:presentation="urn:oasis:names:tc:opendocument:xmlns:presentation:1.0"
 xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.{kind}">
{styles}<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"""
HEADER = """<office:automatic-styles><style:page-layout style:name="page"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
<style:header><text:p>{}</text:p></style:header></style:master-page></office:master-styles>"""


async def open_sheet(computer, rest=">"):
    file = computer.home / "sheet.fods"
    file.write_text(
        FLAT.format(
            kind="spreadsheet", styles="", body=f'<table:table table:name="Sheet1" {rest}</table:table>'
        )
    )
    await computer.do(
        "launch", app="LibreOffice Calc", open=str(file), expect='cell "A1"', timeout_ms=PATIENCE_MS
    )
    return file


async def open_document(computer, paragraphs, header=None, between=""):
    file = computer.home / "letter.fodt"
    body = between.join(f"<text:p>{text}</text:p>" for text in paragraphs)
    file.write_text(FLAT.format(kind="text", styles=HEADER.format(header) if header else "", body=body))
    await computer.do(
        "launch", app="Writer", open=str(file), expect="textbox multiline", timeout_ms=PATIENCE_MS
    )
    return file


async def open_deck(computer, slides):
    """Each title with its one bullet."""
    file = computer.home / "deck.fodp"
    frame = (
        '<draw:frame presentation:class="{}" presentation:style-name="own" svg:x="1cm" svg:y="{}cm"'
        ' svg:width="20cm" svg:height="3cm"><draw:text-box>{}</draw:text-box></draw:frame>'
    ).format
    bullet = "<text:list><text:list-item><text:p>{}</text:p></text:list-item></text:list>".format
    pages = [
        frame("title", 1, f"<text:p>{title}</text:p>") + frame("outline", 5, bullet(text))
        for title, text in slides.items()
    ]
    body = "".join(f"<draw:page>{page}</draw:page>" for page in pages)
    styles = '<office:automatic-styles><style:style style:name="own" style:family="presentation"/>'
    file.write_text(FLAT.format(kind="presentation", styles=f"{styles}</office:automatic-styles>", body=body))
    await computer.do("launch", app="Impress", open=str(file), expect='list "Slides"', timeout_ms=PATIENCE_MS)
    return file


def slides_in(file):
    pages = ElementTree.parse(file).findall("{*}body//{*}page")
    return [["".join(own.itertext()) for own in page.findall(".//{*}p")] for page in pages]


async def saved(computer, file):
    """Closing proves that the save has finished: it would ask about unsaved changes."""
    window = (await computer.do("key", keys="ctrl+s")).result["scope"]["ref"]
    await computer.do(
        "action", action="close", within=window, expect=f"{window} gone", timeout_ms=PATIENCE_MS
    )
    return file.read_text().partition("<office:body>")[2]


def sheet_of(*rows):
    """The rest of a table's element, with a text in each cell."""
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    return ">" + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)


def cells_in(file):
    """By address: a number, a text, or a formula as `("formula", text)`."""

    def local(name):
        return name.rpartition("}")[2]

    def text_of(part):
        own = {
            "tab": "\t",
            "s": " " * int(next(iter(part.attrib.values()), "1") if local(part.tag) == "s" else 0),
        }
        inner = "".join(text_of(child) + (child.tail or "") for child in part)
        return own.get(local(part.tag), part.text or "") + inner

    cells, number = {}, 0
    for row in (each for each in ElementTree.parse(file).iter() if local(each.tag) == "table-row"):
        column = 0
        for cell in row:
            facts = {local(name): value for name, value in cell.attrib.items()}
            held = "\n".join(map(text_of, cell))
            held = float(facts["value"]) if "value" in facts else held
            held = ("formula", facts["formula"].removeprefix("of:")) if "formula" in facts else held
            repeats = int(facts.get("number-columns-repeated", 1))
            cells |= {f"{chr(65 + column + n)}{number + 1}": held for n in range(repeats) if held != ""}
            column += repeats
        number += int(
            {local(name): value for name, value in row.attrib.items()}.get("number-rows-repeated", 1)
        )
    return cells
