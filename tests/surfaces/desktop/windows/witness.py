"""Runs under Wine, past the server, and answers each line `[function, *arguments]` by asking Windows."""

import contextlib
import ctypes
import json
import runpy
import sys
from pathlib import Path

import win32api
import win32clipboard
import win32con
import win32event
import win32gui
import win32process


def add_to_start_menu(*shortcut):
    return str(runpy.run_path(Path(__file__).parents[3] / "apps/shortcut.py")["make"](*shortcut))


def remove(file):
    Path(file).unlink()


def window(title):
    return win32gui.FindWindow(None, title)


def text(title):
    edit = win32gui.FindWindowEx(window(title), 0, "Edit", None)
    buffer = ctypes.create_unicode_buffer(2**15)
    ctypes.windll.user32.SendMessageW(edit, win32con.WM_GETTEXT, len(buffer), buffer)
    return buffer.value


def place(title):
    left, top, right, bottom = win32gui.GetWindowRect(window(title))
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


def is_minimized(title):
    return bool(win32gui.IsIconic(window(title)))


def foreground():
    return win32gui.GetWindowText(win32gui.GetForegroundWindow())


def end_editors():
    while editor := win32gui.FindWindow("Notepad", None):
        with contextlib.suppress(win32api.error):
            pid = win32process.GetWindowThreadProcessId(editor)[1]
            process = win32api.OpenProcess(win32con.PROCESS_TERMINATE | win32con.SYNCHRONIZE, False, pid)
            win32api.TerminateProcess(process, 0)
            win32event.WaitForSingleObject(process, win32event.INFINITE)


def is_down(key):
    return bool(win32api.GetAsyncKeyState(getattr(win32con, key)) & 0x8000)


def press(key):
    """As a person's: it does not carry the runtime's mark."""
    for flags in (0, win32con.KEYEVENTF_KEYUP):
        win32api.keybd_event(getattr(win32con, key), 0, flags, 0)


@contextlib.contextmanager
def _clipboard():
    win32clipboard.OpenClipboard()
    try:
        yield win32clipboard.RegisterClipboardFormat("Witness")
    finally:
        win32clipboard.CloseClipboard()


def copy(plain, private):
    with _clipboard() as own:
        win32clipboard.EmptyClipboard()
        win32clipboard.SetClipboardData(win32con.CF_UNICODETEXT, plain)
        win32clipboard.SetClipboardData(own, private.encode())


def clipboard():
    with _clipboard() as own:
        private = win32clipboard.IsClipboardFormatAvailable(own) and win32clipboard.GetClipboardData(own)
        return [
            win32clipboard.GetClipboardData(win32con.CF_UNICODETEXT),
            private.rstrip(b"\0").decode() if private else None,
        ]


for line in sys.stdin:
    function, *arguments = json.loads(line)
    print(json.dumps(globals()[function](*arguments)), flush=True)
