"""`doctor --deep` on Linux. Its runs under Wine and against macOS' stand-in are with those systems' tests."""

import json
import shutil

import pytest

from tests.harness import run


def outcomes(report):
    return {
        f"{check['application']} {check['name']}": check["outcome"] for check in json.loads(report)["checks"]
    }


def not_ok(report):
    return {name: outcome for name, outcome in outcomes(report).items() if outcome not in ("ok", "unchecked")}


@pytest.mark.heavy
def test_each_verb_works_and_the_report_holds_nothing_of_the_users(tmp_path):
    done = run(tmp_path, "doctor", "--deep", "--yes", "--report", tmp_path / "report.json")

    report = (tmp_path / "report.json").read_text()
    # These come before Mousepad, and have no menu bar.
    skipped = {"editor menu": "skipped"} if any(map(shutil.which, ["gnome-text-editor", "gedit"])) else {}
    assert (done.returncode, not_ok(report), len(outcomes(report))) == (0, skipped, 20), done.stdout
    assert not any(word in report for word in ("/", "doctor-", "scratch", "Grüße"))


@pytest.mark.parametrize(
    ("more", "cause"), [([], "--yes"), (["--yes", "--report", "/no/where/r.json"], "/no/where")]
)
def test_nothing_starts_without_a_yes_or_a_place_for_the_report(tmp_path, more, cause):
    done = run(tmp_path, "doctor", "--deep", *more)

    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
