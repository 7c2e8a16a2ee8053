"""PDF viewers and file managers."""

import pytest

from tests.harness import PATIENCE_MS, sweep

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.mark.parametrize("viewer", sweep("evince", "Okular"))
async def test_a_pdf_is_read_by_page(computer, viewer):
    pages = [f"BT /F1 20 Tf 50 700 Td (Revenue {number}) Tj ET" for number in range(1, 41)]
    (computer.home / "report.pdf").write_text(pdf_of(pages))
    await computer.do(
        "launch", app=viewer, open="report.pdf", expect='window "report.pdf*"', timeout_ms=PATIENCE_MS
    )

    whole, part = [await computer.do("read", **asked) for asked in ({}, {"range": "39-45"})]

    assert whole.result["content"]["text"].count("Revenue") == 40
    assert part.result["content"]["text"] == "[Page 39 of 40]\nRevenue 39\n\n[Page 40 of 40]\nRevenue 40"
    assert (await computer.call("read", range="41")).error == ("INVALID_ARGUMENT", "no")


@pytest.mark.release
@pytest.mark.parametrize("manager", ["Nautilus", "Dolphin"])
async def test_an_icon_view_gives_each_files_name_and_whether_it_is_selected(computer, manager):
    (folder := computer.home / "papers").mkdir()
    for name in ("budget", "minutes"):
        (folder / f"{name}.txt").touch()
    await computer.do("launch", app=manager, open="papers", expect='"minutes.txt"', timeout_ms=PATIENCE_MS)

    await computer.do("click", query='"minutes.txt"', modifiers=["ctrl"], expect='"minutes.txt" selected')
    await computer.do("verify", that='"budget.txt" not selected')
    await computer.do("key", keys="delete", expect='file "~/papers/minutes.txt" gone', timeout_ms=PATIENCE_MS)

    assert [file.name for file in folder.iterdir()] == ["budget.txt"]


def pdf_of(pages):
    """With no table of offsets, which readers make anew."""
    font = "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for at, page in enumerate(pages):
        parts.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {4 + 2 * at} 0 R>>")
        parts.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n"
