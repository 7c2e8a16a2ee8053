"""Stands in for a portal that gives restore tokens and screenshots, and has no ScreenCast.

It prints each call as a line of JSON. A line of input ends the session, as the person may.
"""

import itertools
import json
import shutil
import sys
from pathlib import Path

from gi.repository import Gio, GLib

PREFIX, PATH = "org.freedesktop.portal", "/org/freedesktop/portal/desktop"
INTERFACES = {
    "RemoteDesktop": {
        "CreateSession": ["a{sv}"],
        "SelectDevices": ["o", "a{sv}"],
        "Start": ["o", "s", "a{sv}"],
        "NotifyKeyboardKeysym": ["o", "a{sv}", "i", "u"],
    },
    "Screenshot": {"Screenshot": ["s", "a{sv}"]},
}
picture = Path(sys.argv[1])
bus, tokens, sessions = Gio.bus_get_sync(Gio.BusType.SESSION), itertools.count(1), []


def results(method, sender, options):
    """The response's code, and its values."""
    match method:
        case "CreateSession":
            sessions.append(f"{PATH}/session/{sender}/{options['session_handle_token']}")
            return 0, {"session_handle": GLib.Variant("s", sessions[-1])}
        case "Start":
            return 0, {
                "devices": GLib.Variant("u", 3),
                "restore_token": GLib.Variant("s", f"token {next(tokens)}"),
            }
        case "Screenshot" if picture.exists():
            copy = Path(shutil.copy(picture, picture.with_name("Screenshot é 1.png")))
            return 0, {"uri": GLib.Variant("s", copy.as_uri())}
    return int(method == "Screenshot"), {}


def called(_bus, sender, _path, _interface, method, arguments, invocation):
    print(json.dumps([method, *arguments.unpack()]), flush=True)
    if method.startswith("Notify"):
        return invocation.return_value(None)
    options, name = arguments.unpack()[-1], sender[1:].replace(".", "_")
    request = f"{PATH}/request/{name}/{options['handle_token']}"
    invocation.return_value(GLib.Variant("(o)", [request]))
    response = GLib.Variant("(ua{sv})", results(method, name, options))
    return bus.emit_signal(sender, request, f"{PREFIX}.Request", "Response", response)


def end_session(*_):
    bus.emit_signal(None, sessions[-1], f"{PREFIX}.Session", "Closed", GLib.Variant("(a{sv})", [{}]))


def described(method, kinds):
    answer = "" if method.startswith("Notify") else '<arg type="o" direction="out"/>'
    return (
        f'<method name="{method}">'
        + "".join(f'<arg type="{kind}"/>' for kind in kinds)
        + f"{answer}</method>"
    )


for name, methods in INTERFACES.items():
    members = [described(*method) for method in methods.items()]
    members += [
        f'<property name="{own}" type="u" access="read"/>' for own in ("version", "AvailableDeviceTypes")
    ]
    node = Gio.DBusNodeInfo.new_for_xml(
        f'<node><interface name="{PREFIX}.{name}">{"".join(members)}</interface></node>'
    )
    bus.register_object(
        PATH, node.interfaces[0], called, lambda *asked: GLib.Variant("u", 2 + (asked[-1] != "version"))
    )
Gio.bus_own_name_on_connection(bus, f"{PREFIX}.Desktop", Gio.BusNameOwnerFlags.REPLACE, None, None)
GLib.io_add_watch(sys.stdin.fileno(), GLib.PRIORITY_DEFAULT, GLib.IO_IN, end_session)
GLib.MainLoop().run()
