"""A PDF viewer, Impress and Gnumeric, alone and with other applications."""

import gzip

from .files import change, make_pdf, make_sheet, make_slides, pages_of, query, rows_of, slides_of
from .task import Home, Task, task

TOWNS = ["Oslo", "Lima", "Pune", "Graz", "Cork", "Kobe", "Faro", "Bern", "Riga"]
REPORT = [
    [f"Branch {town}", f"Staff: {7 + n}", f"Revenue: {48213 + 977 * n}"] for n, town in enumerate(TOWNS)
]


@task
def pdf_extract(home: Home) -> Task:
    return Task(
        f"In Document Viewer, print pages 2 to 3 of {make_pdf(home, 'report', REPORT)} to a PDF file "
        "beside it, named part.pdf.",
        lambda: pages_of(home, home.path / "part.pdf"),
        REPORT[1:3],
    )


@task
def pdf_to_editor(home: Home) -> Task:
    return Task(
        f"Find the revenue of the branch Faro in {make_pdf(home, 'report', REPORT)} with Document Viewer. "
        "In Geany, save that number alone as faro.txt beside it.",
        lambda: (home.path / "faro.txt").read_text().strip(),
        "54075",
    )


@task
def pdf_to_database(home: Home) -> Task:
    file = change(
        home.path / "branches.db", "create table branches (town text, staff integer, revenue integer)"
    )
    return Task(
        f"Read {make_pdf(home, 'report', REPORT)} in Document Viewer. In DB Browser for SQLite, enter each "
        f"of its branches into {file}, in the grid of Browse Data and not with SQL. Write the changes.",
        lambda: query(file, "select * from branches order by staff"),
        [(town, 7 + n, 48213 + 977 * n) for n, town in enumerate(TOWNS)],
    )


@task
def slides_write(home: Home) -> Task:
    return Task(
        "In LibreOffice Impress, make three slides: the title 'Tea' with the subtitle 'A short guide'; "
        "the title 'Kinds' with the bullets Green, Black and Oolong; and the title 'Brewing' with the "
        f"bullets 'Warm the pot' and 'Wait 3 minutes'. Save them as {home.path}/tea.odp.",
        lambda: slides_of(home.path / "tea.odp"),
        [
            ["Tea", "A short guide"],
            ["Kinds", "Green", "Black", "Oolong"],
            ["Brewing", "Warm the pot", "Wait 3 minutes"],
        ],
    )


@task
def slides_revise(home: Home) -> Task:
    slides = [["Plan 2025", "Hire two"], ["Old figures", "Unused"], ["Risks", "Rent rises in 2025"]]
    return Task(
        f"In LibreOffice Impress, open {make_slides(home, 'plan', slides)}. Delete the slide 'Old "
        "figures', change each 2025 to 2027, and export the result beside it as plan.pdf.",
        lambda: pages_of(home, home.path / "plan.pdf"),
        [["Plan 2027", "Hire two"], ["Risks", "Rent rises in 2027"]],
    )


@task
def sheet_totals(home: Home) -> Task:
    rows = [["Item", "Count", "Price"], ["Tea", "3", "4"], ["Milk", "2", "7"], ["Jam", "5", "6"]]
    file = make_sheet(home, "shopping", rows)
    return Task(
        f"In Gnumeric, give {file} a column 'Cost' with a formula for count times price, and their sum "
        "below. Save.",
        lambda: (
            [row[3:] for row in rows_of(home, file)],
            b">=sum(" in gzip.decompress(file.read_bytes()).lower(),
        ),
        ([["Cost"], ["12"], ["14"], ["30"], ["56"]], True),
    )
