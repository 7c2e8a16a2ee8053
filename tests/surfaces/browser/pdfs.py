"""Small PDFs, and the text of one."""

import pypdfium2


def pdf_of(*pages, is_encrypted=False):
    """A line of text on each page. Readers rebuild the table of offsets that it lacks."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for text in pages:
        drawing = f"BT /F 24 Tf 50 700 Td ({text}) Tj ET"
        page = (
            f"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R"
        )
        objects += [f"<<{page}>>", f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream"]
    lock = (
        f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'a' * 64}>/U<{'b' * 64}>>>" * is_encrypted
    )
    body = "".join(f"{number} 0 obj\n{own}\nendobj\n" for number, own in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{lock}>>\n%%EOF".encode()


def text_in(reply):
    """Of the PDF that a reply has saved."""
    (download,) = reply.result["downloads"]
    return " ".join(
        page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(download["path"])
    )
