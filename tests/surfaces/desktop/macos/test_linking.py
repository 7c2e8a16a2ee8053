import struct
import subprocess

import pytest

from tests.harness import ROOT

LOAD, LOAD_WEAKLY = 0xC, 0x80000018


@pytest.mark.release
@pytest.mark.timeout(600)
def test_the_program_links_and_starts_without_screencapturekit():
    subprocess.run([ROOT / "scripts/foreign.sh", "macos"], check=True)
    program = (ROOT / "target/foreign/aarch64-apple-darwin/debug/computer-runtime").read_bytes()

    libraries, at = {}, 32
    for _ in range(struct.unpack_from("<I", program, 16)[0]):
        kind, size, name = struct.unpack_from("<3I", program, at)
        if kind in (LOAD, LOAD_WEAKLY):
            libraries[program[at + name : at + size].rstrip(b"\0").decode().rpartition("/")[2]] = kind
        at += size

    assert (libraries["ScreenCaptureKit"], libraries["AppKit"]) == (LOAD_WEAKLY, LOAD)
