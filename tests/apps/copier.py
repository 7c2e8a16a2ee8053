"""Owns the clipboard in several formats. With `slow`, it gives one of them only once stdin has closed."""

import sys

from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtGui import QGuiApplication

FORMATS = {
    "text/plain": b"mine",
    "text/html": b"<b>mine</b>",
    "application/x-own": bytes(range(256)) * 20_000,
}


class Content(QMimeData):
    def formats(self):
        return list(FORMATS)

    def retrieveData(self, name, _):
        if name == "application/x-own" and "slow" in sys.argv:
            sys.stdin.readline()
        return QByteArray(FORMATS.get(name, b""))


if __name__ == "__main__":
    application = QGuiApplication([])
    application.clipboard().setMimeData(content := Content())
    print("copied", flush=True)
    application.exec()
