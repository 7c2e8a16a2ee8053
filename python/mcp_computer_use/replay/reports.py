"""JUnit XML and an HTML page, from the journal."""

import io
import re
from collections import Counter
from pathlib import Path

from jinja2 import Environment, PackageLoader
from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from ..system.storing import write_whole
from .job import Ending, Job

JUNIT, PAGE = "junit.xml", "report.html"

NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Results = list[tuple[Job, Ending]]


def tally(results: Results) -> str:
    counts = Counter(ending.outcome for _, ending in results)
    return ", ".join(
        f"{counts[own]} {own}" for own in ("passed", "failed", "unknown", "not run") if counts[own]
    )


def remove_reports(folder: Path) -> None:
    """Those of an earlier run must not pass for this one's, if it ends before it has written its own."""
    for name in (JUNIT, PAGE):
        (folder / name).unlink(missing_ok=True)


def write_reports(folder: Path, results: Results) -> None:
    _junit(results).write(xml := io.BytesIO())
    write_whole(folder / JUNIT, xml.getvalue())
    pages = Environment(loader=PackageLoader(__package__ or "", "."), autoescape=True, trim_blocks=True)
    names = list(dict.fromkeys(job.flow.name for job, _ in results))
    page = pages.get_template(PAGE).render(names=names, tally=tally(results), results=results)
    write_whole(folder / PAGE, page.encode(errors="replace"))


def _junit(results: Results) -> JUnitXml:
    def text(own: str) -> str:
        return NOT_IN_XML.sub("\ufffd", own)

    cases: dict[str, list[TestCase]] = {}
    for job, ending in results:
        case = TestCase(text(job.title), text(job.flow.name), ending.seconds)
        # A row that did not run is no skipped test, which would let a run that broke off pass a CI.
        if kind := {"failed": Failure, "unknown": Error, "not run": Error}.get(ending.outcome):
            problem = kind(text(ending.message or ending.outcome), ending.code or ending.outcome)
            problem.text = text(ending.reply)
            case.result = [problem]
        if ending.screenshot:
            case.system_out = f"[[ATTACHMENT|{ending.screenshot}]]"
        cases.setdefault(job.flow.name, []).append(case)
    document = JUnitXml("replay")
    for name, own in cases.items():
        suite = TestSuite(text(name))
        suite.add_testcases(own)
        document.add_testsuite(suite)
    document.update_statistics()
    return document
