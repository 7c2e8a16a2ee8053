import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.timeout(600)
@pytest.mark.parametrize("delivery", ["auto", "background"])
@pytest.mark.release
def test_a_short_soak_finds_nothing(delivery):
    options = ["--actions=80", "--faults=0.1", f"--delivery={delivery}"]

    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.soak", *options],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    for happened in ["reply: confirmed", "reply: STALE_ELEMENT", "control: cover", "frozen", "killed"]:
        assert happened in done.stdout
