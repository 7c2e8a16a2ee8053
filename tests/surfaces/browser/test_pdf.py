"""PDFs in the browser's viewer, and pictures and PDFs of a whole page."""

import base64
import io

import pytest
from PIL import Image

from tests.harness import connect
from tests.surfaces.browser.pdfs import pdf_of, text_in

pytestmark = pytest.mark.anyio

INVOICE = pdf_of("Invoice 4471", *["Terms"] * 30, "Total due 918 EUR")


def serve_once(site, pdf):
    """As a link that is good for one request."""

    def route(request):
        site.routes["/invoice"] = lambda later: later.answer("expired", 410)
        request.answer(pdf, Content_Type="application/pdf")

    site.routes["/invoice"] = route


WAYS = {
    "a link": "<a href=/invoice>View</a>",
    "a form": "<form method=post action=/invoice><button>View</button></form>",
    "a blob": """<button onclick="fetch('/invoice').then((answer) => answer.blob())
    .then((blob) => window.open(window.URL.createObjectURL(blob)))">View</button>""",
    "a frame": """<button onclick="box.src = '/invoice'">View</button>
    <iframe id=box width=900 height=500></iframe>""",
    "an embed": """<button onclick="outerHTML = '<embed src=/invoice type=application/pdf width=900>'"
    >View</button>""",
}


@pytest.mark.parametrize("way", WAYS)
async def test_it_is_read_by_page_and_conditions_see_it(browser, visit, site, way):
    serve_once(site, INVOICE)
    await visit(WAYS[way])

    await browser.do(
        "click", query="View", expect='group "Page 32 of 32" > text "Total due*"', timeout_ms=20_000
    )
    whole = await browser.do("read")
    last = await browser.do("read", query='document "PDF"', range="32")
    gone = await browser.call("verify", that='text "Total due*" gone')
    absent = await browser.call("verify", that='text "Overdue*" gone')

    assert "[Page 1 of 32]\nInvoice 4471" in whole.text
    assert last.result["content"]["text"] == "[Page 32 of 32]\nTotal due 918 EUR"
    assert (gone.error[0], absent.effect) == ("CONDITION_FAILED", "confirmed")


@pytest.mark.parametrize(
    ("pdf", "words"),
    [(INVOICE[:40], "is damaged"), (pdf_of("Secret", is_encrypted=True), "is encrypted")],
    ids=["damaged", "encrypted"],
)
async def test_one_that_cannot_be_read_says_why_and_nothing_in_it_is_gone(browser, visit, site, pdf, words):
    serve_once(site, pdf)
    await visit("")
    await browser.do("browser_navigate", url=f"{site.url}/invoice")

    read = await browser.call("read")
    gone = await browser.call("verify", that='text "Secret" gone')

    assert (read.error, words in read.text, words in gone.text) == (("UNSUPPORTED", "no"), True, True)
    assert not gone.text.startswith("confirmed")


async def test_a_page_is_saved_as_a_pdf_which_can_be_opened(browser, visit):
    await visit("<title>Report</title><p>Top</p><p style='margin-top: 3000px'>Bottom</p>")

    saved = await browser.do("action", action="print")
    await browser.do("browser_navigate", url=saved.result["downloads"][0]["path"], expect='text "Bottom"')
    again = await browser.do("action", action="print")

    assert (saved.effect, text_in(saved).split()) == ("confirmed", ["Top", "Bottom"])
    assert text_in(again) == text_in(saved)


def picture_in(reply):
    return Image.open(io.BytesIO(base64.b64decode(reply.blocks[0].data))).convert("RGB")


@pytest.mark.heavy
async def test_a_whole_picture_has_all_of_the_page_and_no_picture_has_a_secret(tmp_path, site):
    block = "<div style='height: 1000px; background: {}; color: red; font-size: 60px'>{}</div>"
    page = "".join(block.format(*own) for own in [("lime", "hunter22"), ("white", "<button>Go</button>")])
    page += block.format("blue", "hunter22") + "<p style='position: fixed; top: 0; color: red'>hunter22</p>"
    serve_once(site, pdf_of(*["Terms"] * 50, "hunter22"))
    async with connect(tmp_path, COMPUTER_SECRET_PASS="hunter22") as computer:
        await computer.do(
            "browser_navigate", url=site.page(page.replace("color: red; font-size: 60px'><b", "'><b"))
        )
        await computer.do("click", query="Go")
        whole = picture_in(await computer.do("screenshot", whole=True, image=True, max_side=4000))
        await computer.do("browser_navigate", url=f"{site.url}/invoice")
        viewer = await computer.do("screenshot")
        read = await computer.do("read", range="51")

    assert (whole.height > 3000, whole.getpixel((900, 500)), whole.getpixel((900, 2900))) == (
        True,
        (0, 255, 0),
        (0, 0, 255),
    )
    assert (255, 0, 0) not in {colour for _, colour in whole.getcolors(100_000)}
    assert ("what shows a secret is grey" in viewer.text, read.lines[-1]) == (True, "{{secret:PASS}}")
