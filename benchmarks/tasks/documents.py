"""A day's work in LibreOffice and Thunderbird."""

import random
import re
from datetime import UTC, datetime
from pathlib import Path
from xml.etree.ElementTree import Element

from .files import make_mail_profile, make_slides, make_workbook, pages_of, part_of, query, slides_of
from .office import TOWNS
from .task import Home, Task, task


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _attribute(element: Element | None, name: str) -> str | None:
    own = element.attrib.items() if element is not None else ()
    return next((value for key, value in own if key.endswith(f"}}{name}")), None)


def _styles(file: Path) -> dict[str | None, Element]:
    parts = (part_of(file, name) for name in ("styles.xml", "content.xml"))
    return {_attribute(style, "name"): style for part in parts for style in part.iterfind("*/*")}


def _is_bold(element: Element, styles: dict[str | None, Element]) -> bool:
    style = styles.get(_attribute(element, "style-name"))
    return style is not None and _attribute(style.find("{*}text-properties"), "font-weight") == "bold"


@task
def report_write(home: Home) -> Task:
    file = home.path / "review.odt"
    rows = [["Branch", "Staff", "Revenue"], ["Oslo", "7", "48,213"], ["Lima", "8", "49,190"]]
    sentence = "Revenue rose by 1/2 a percent (c) in both branches."

    def found() -> object:
        content, styles = part_of(file, "content.xml"), _styles(file)
        printed = [line for page in pages_of(home, file.with_suffix(".pdf")) for line in page]
        return (
            [(_attribute(own, "outline-level"), _text(own)) for own in content.iterfind(".//{*}h")],
            [_text(own) for own in content.iterfind(".//{*}span") if _is_bold(own, styles)],
            [list(map(_text, row)) for row in content.iterfind(".//{*}table-row")],
            [_text(own) for own in part_of(file, "styles.xml").iterfind(".//{*}footer")],
            {sentence, "49,190", "For the board only"} <= {*printed},
        )

    return Task(
        f"In LibreOffice Writer, write a report: 'Quarterly review' in the style Heading 1; the paragraph "
        f"'{sentence}' with 'both' in bold; 'Figures' in the style Heading 2; and a table with the rows "
        f"{rows}. Give its pages the footer 'For the board only'. Save it as {file}, and export it beside "
        "that as review.pdf.",
        found,
        ([("1", "Quarterly review"), ("2", "Figures")], ["both"], rows, ["For the board only"], True),
    )


@task
def sheet_large(home: Home) -> Task:
    chance = random.Random(1)
    amounts = chance.sample(range(1_000, 90_000), 2_000)
    orders = [[f"N{at:04}", chance.choice(TOWNS), str(amount)] for at, amount in enumerate(amounts)]
    file = make_workbook(home, "orders", [["Order", "Town", "Amount"], *orders])
    largest_first = sorted(orders, key=lambda order: -int(order[2]))

    def found() -> object:
        content, styles = part_of(file, "content.xml"), _styles(file)
        rows = [[cell for cell in row if _text(cell)] for row in content.iterfind(".//{*}table-row")]
        header, *body = filter(None, rows)
        wanted = [[*order, f"{int(order[2]) / 5:,.2f}"] for order in largest_first]
        return (
            [(_text(cell), _is_bold(cell, styles)) for cell in header],
            sum(list(map(_text, row)) == own for row, own in zip(body, wanted, strict=False)),
            sum(_attribute(row[-1], "formula") is not None for row in body),
        )

    return Task(
        f"In LibreOffice Calc, open {file}. Sort its orders by Amount, largest first. Add a column 'Tax' "
        "with a formula for 20% of the amount in each row, shown with a thousands separator and two "
        "decimals. Make the header row bold, and save.",
        found,
        ([(name, True) for name in ("Order", "Town", "Amount", "Tax")], 2_000, 2_000),
    )


@task
def deck_rework(home: Home) -> Task:
    slides = [["Plan", "Hire two"], ["Costs", "Rent", "Wages"], ["Draft", "Unused"], ["Risks", "Late goods"]]
    file = make_slides(home, "plan", slides)

    def notes() -> list[str]:
        pages = part_of(file, "content.xml").iterfind(".//{*}page")
        return ["".join(map(_text, page.iterfind("{*}notes//{*}p"))) for page in pages]

    return Task(
        f"In LibreOffice Impress, revise {file}. Delete the slide 'Draft', and move 'Risks' before 'Costs'. "
        "Add the last bullet 'eBay fees -- 1/2 of \"other\"' to 'Costs', exactly so. Give 'Risks' the "
        "speaker's note 'Ask the supplier'. Save.",
        lambda: (slides_of(file), notes()),
        (
            [slides[0], slides[3], [*slides[1], 'eBay fees -- 1/2 of "other"']],
            ["", "Ask the supplier", ""],
        ),
    )


@task
def contact_and_event(home: Home) -> Task:
    profile = make_mail_profile(home)

    def found() -> object:
        calendar = profile / "calendar-data/local.sqlite"
        cards = query(profile / "abook.sqlite", "select value from properties where name = '_vCard'")
        events = query(calendar, "select title, event_start, event_end from cal_events")
        rules = query(calendar, "select icalString from cal_recurrence")
        return (
            [sorted(re.findall(r"^(?:FN|EMAIL)[^:]*:(.*?)\r?$", card, re.MULTILINE)) for (card,) in cards],
            [(title, *(datetime.fromtimestamp(at / 1e6, UTC) for at in span)) for title, *span in events],
            ["FREQ=WEEKLY" in rule and "INTERVAL" not in rule for (rule,) in rules],
        )

    return Task(
        "In Thunderbird, which is offline, add the contact 'Front Desk' with the address desk@example.org "
        "to the Personal Address Book. In its calendar, add the event 'Stock check' on 5 March 2035 from "
        "09:30 to 10:15, which repeats weekly. Then quit Thunderbird.",
        found,
        (
            [["Front Desk", "desk@example.org"]],
            [
                (
                    "Stock check",
                    datetime(2035, 3, 5, 9, 30, tzinfo=UTC),
                    datetime(2035, 3, 5, 10, 15, tzinfo=UTC),
                )
            ],
            [True],
        ),
    )
