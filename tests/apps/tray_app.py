"""An item in the tray, whose menu sends a notification, or writes to the file that it is given."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLabel, QMenu, QStyle, QSystemTrayIcon, QWidget


def notify():
    for sender, *words in [("Vault", "Your code", "1234"), ("Backups", "Backup done", "12 files")]:
        subprocess.run(["notify-send", f"--app-name={sender}", *words], check=False)


app = QApplication(["Backups"])
menu = QMenu()
menu.addAction("&Back up now").triggered.connect(notify)
paused = menu.addAction("Paused")
paused.setCheckable(True)
paused.toggled.connect(lambda is_on: Path(sys.argv[1]).write_text(f"paused {is_on}"))
icon = QSystemTrayIcon(app.style().standardIcon(QStyle.StandardPixmap.SP_DriveHDIcon))
icon.setContextMenu(menu)
icon.show()
window = QWidget()
QLabel("Running", window)
window.show()
app.exec()
