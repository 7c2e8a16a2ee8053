"""Memory in use, as each allocator counts it. A resident set also holds what has been freed."""

import subprocess
from pathlib import Path

_HERE = Path(__file__).parent
_READINGS = 5


class Memory:
    def __init__(self, home: Path) -> None:
        self._folder = home / "in use"
        self._folder.mkdir()
        library = home / "in_use.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, _HERE / "in_use.c"], check=True)
        self.variables = {
            "IN_USE": str(self._folder),
            "LD_PRELOAD": str(library),
            # Python's own allocator would hide its objects from malloc.
            "PYTHONMALLOC": "malloc",
            "NODE_OPTIONS": f'--expose-gc --require "{_HERE / "in_use.js"}"',
        }

    def megabytes(self, pids: list[int]) -> float:
        """The least of the latest readings, since a call under way holds memory for a moment."""
        readings = [(self._folder / str(pid)).read_text().split()[-_READINGS:] for pid in pids]
        return sum(min(map(int, own)) for own in readings) / 2**20
