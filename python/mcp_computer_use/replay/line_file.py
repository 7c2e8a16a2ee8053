"""A file of the owner's alone, to which a line is added wholly or not at all."""

import contextlib
import os
import sys
from pathlib import Path


class LineFile:
    def __init__(self, path: Path) -> None:
        path.touch(0o600)
        # An earlier version may have made it, and not every file system has modes.
        with contextlib.suppress(OSError):
            path.chmod(0o600)
        _sync_folder(path.parent)
        self._file = path.open("ab+", buffering=0)
        self._size = self._file.seek(0, os.SEEK_END)

    def close(self) -> None:
        self._file.close()

    def read(self) -> bytes:
        self._file.seek(0)
        return self._file.readall()

    def cut_to(self, size: int) -> None:
        self._size = self._file.truncate(size)

    def append(self, line: bytes) -> None:
        """Returns only when it is on the disk."""
        try:
            rest = line
            # A disk that fills takes a part, and fails only at the next write.
            while rest:
                rest = rest[self._file.write(rest) :]
            os.fsync(self._file.fileno())
        except OSError:
            self.cut_to(self._size)
            raise
        self._size += len(line)


def _sync_folder(folder: Path) -> None:
    """Or a crash could lose a new file's name. Windows, and some file systems, cannot do it."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            os.fsync(handle)
