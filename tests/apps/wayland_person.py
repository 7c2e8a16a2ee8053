"""A person at mutter, with a keyboard and a mouse of their own. Each line of input moves the mouse."""

import sys

from gi.repository import Gio, GLib

NAME = "org.gnome.Mutter.RemoteDesktop"
SHIFT = 42
bus = Gio.bus_get_sync(Gio.BusType.SESSION)


def call(path, interface, method, signature="()", *arguments):
    return bus.call_sync(NAME, path, interface, method, GLib.Variant(signature, arguments), None, 0, -1)


(session,) = call("/org/gnome/Mutter/RemoteDesktop", NAME, "CreateSession")
call(session, f"{NAME}.Session", "Start")
for down in (True, False):
    call(session, f"{NAME}.Session", "NotifyKeyboardKeycode", "(ub)", SHIFT, down)
while True:
    call(session, f"{NAME}.Session", "NotifyPointerMotionRelative", "(dd)", 1, 1)
    print(flush=True)
    if not sys.stdin.readline():
        break
