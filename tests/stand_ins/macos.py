"""A simulated macOS for the runtime's stand-in: a window server, permissions, input, and accessibility.

It has one Retina display, and counts in points. Each public method of `Desktop` is a call of the seam.
"""

import contextlib
import itertools
import json
import socketserver
import threading
import time
from pathlib import Path

from tests.stand_ins.macos_elements import Element, elements

SCREEN = (0, 0, 720, 450)
INVALID, CANNOT_COMPLETE, UNSUPPORTED, DISABLED, NO_VALUE = -25202, -25204, -25205, -25211, -25212
KINDS = {"AXPosition": "Point", "AXSize": "Size", "AXSelectedTextRange": "Range"}
LETTERS = dict(zip("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.", itertools.count()))
KEYS = {code: name for name, code in LETTERS.items()} | {
    0x24: "enter",
    0x33: "backspace",
    0x35: "escape",
    0x75: "delete",
}
# The runtime is built for Linux here, where `mod` is Control.
MODIFIERS = {1 << 18: "mod+", 1 << 17: "shift+"}
# What comes sooner than this after the event before it is dropped.
KEY_GAP_S, CLICK_GAP_S, ACTIVATING_S = 0.007, 0.027, 0.05
PANEL_SERVICE = 999


class Failure(Exception):
    """With its AXError."""


def area(box):
    return dict(zip(["x", "y", "width", "height"], box, strict=True))


def holds(box, point):
    return bool(box) and all(box[axis] <= point[axis] < box[axis] + box[axis + 2] for axis in (0, 1))


def encoded(value, attribute=""):
    match value:
        case None:
            return "Missing"
        case _ if attribute in KINDS:
            return {KINDS[attribute]: list(value)}
        case Element():
            return {"Element": value.id}
        case list():
            return {"List": list(map(encoded, value))}
    return {{str: "Text", bool: "Flag"}.get(type(value), "Number"): value}


class Desktop:
    def __init__(self, kinds):
        self.kinds = {kind.__name__: kind for kind in kinds}
        self.apps, self.stack, self.front, self.observers = {}, [], None, []
        self.granted, self.prompts, self.board = {"Accessibility", "ScreenRecording"}, [], []
        self.at, self.last_event, self.activated, self.pressed = [0, 0], 0, 0, None
        self.timeout, self.camera, self.is_wedged, self.lock = 6, threading.Lock(), False, threading.RLock()
        self.system = Element("AXSystemWide")

    def running(self, kind):
        return next(app for app in self.apps.values() if isinstance(app, kind))

    def activate(self, app):
        self.front, self.activated = app, time.time()
        self.stack.sort(key=lambda each: (each.level, each.element.app is app))

    def copy(self, text):
        self.board = [[["public.utf8-plain-text", list(text.encode())]]]

    def paste(self):
        return self.text() or ""

    def _keyboard_owner(self):
        """The panel service, while a panel of the front application is open."""
        its = [each for each in self.stack if each.element.app is self.front]
        return its[-1].pid if its else self.front and self.front.pid

    def _top(self, point):
        return next((each for each in reversed(self.stack) if holds(each.element.box, point)), None)

    def answer(self, method, *arguments):
        if method == "capture":
            return self.capture()
        if not hasattr(self, f"ax_{method}"):
            with self.lock:
                return getattr(self, method)(*arguments)
        element, *rest = arguments
        element = elements.get(element)
        if element and element.app and element.app.is_frozen:
            time.sleep(self.timeout)
            return {"Err": CANNOT_COMPLETE}
        with self.lock:
            try:
                return {"Ok": getattr(self, f"ax_{method}")(self._alive(element), *rest)}
            except Failure as failure:
                return {"Err": failure.args[0]}

    def _alive(self, element):
        if "Accessibility" not in self.granted:
            raise Failure(DISABLED)
        if element is not self.system and not (element and element.app and element.app.pid in self.apps):
            raise Failure(INVALID)
        if element.refusals:
            element.refusals -= 1
            raise Failure(CANNOT_COMPLETE)
        return element

    def _notify(self, element, name):
        for pid, stream in self.observers:
            if element.app and pid == element.app.pid:
                with contextlib.suppress(OSError, ValueError):
                    stream.write(json.dumps([element.id, name]).encode() + b"\n")

    def ax_window_number(self, element):
        return element.id if any(each.element is element for each in self.stack) else 0

    def ax_get(self, element, name):
        if element is self.system:
            return {"Element": -(self._keyboard_owner() or 0) % 2**32}
        if (value := element.attributes().get(name)) is None:
            raise Failure(NO_VALUE)
        return encoded(value, name)

    def ax_get_all(self, element, names):
        attributes = element.attributes()
        return {"List": [encoded(attributes.get(name), name) for name in names]}

    def ax_get_for(self, *_):
        raise Failure(NO_VALUE)

    def ax_count(self, element, name):
        return len(element.attributes().get(name, []))

    def ax_list(self, element, name, part):
        return encoded(element.attributes().get(name, [])[part["start"] : part["end"]])

    def ax_can_set(self, element, name):
        return name in element.setters

    def ax_set(self, element, name, value):
        if name not in element.setters:
            raise Failure(UNSUPPORTED)
        element.setters[name](*value.values())
        self._notify(element, "AXValueChanged")

    def ax_actions(self, element):
        return encoded(list(element.actions))

    def ax_perform(self, element, name):
        app = element.app
        element.actions.get(name, lambda: None)()
        self._notify(app, "AXLayoutChanged")

    def application(self, pid):
        return self.apps[pid].id if pid in self.apps else 0

    def system_wide(self):
        return self.system.id

    def set_timeout(self, limit):
        self.timeout = limit["secs"]

    def pid(self, element):
        return elements[element].app.pid if element in elements else -element % 2**32

    def text(self):
        return next(
            (bytes(data).decode() for item in self.board for kind, data in item if "plain-text" in kind), None
        )

    def items(self):
        return self.board

    def replace(self, items):
        self.board = items
        return True

    def bundle_identifier(self, pid):
        return self.apps[pid].identifier if pid in self.apps else None

    def describe_bundle(self, path):
        return [Path(path).stem, None]

    def is_package(self, path):
        return path.endswith(".app")

    def displays(self):
        return [{"id": 1, "area": area(SCREEN), "widths": [SCREEN[2] * 2, SCREEN[2]]}]

    def is_granted(self, permission):
        return permission in self.granted

    def request(self, permission):
        self.prompts.append(permission)

    def responsible_process(self):
        return 1

    def program(self, pid):
        if pid in self.apps:
            return f"/Applications/{self.apps[pid].given['AXTitle']}.app/Contents/MacOS/main"
        return {
            1: "/Applications/Host.app/Contents/MacOS/Host",
            PANEL_SERVICE: "/com.apple.appkit.xpc.openAndSavePanelService",
        }.get(pid, "")

    def surfaces(self):
        return [
            {
                "number": each.element.id,
                "pid": each.pid,
                "level": each.level,
                "title": "",
                "area": area(each.element.box),
            }
            for each in self.stack
        ]

    def workspace(self):
        apps = [
            {"pid": pid, "name": app.given["AXTitle"], "is_in_dock": app.is_in_dock}
            for pid, app in self.apps.items()
        ]
        return {
            "applications": apps,
            "frontmost": self.front.pid if self.front else 0,
            "work_areas": [area(SCREEN)],
        }

    def surface_at(self, x, y):
        top = self._top((x, SCREEN[3] - y))
        return top.element.id if top else 0

    def layout(self):
        return [[letter, code, False] for letter, code in LETTERS.items() if letter != " "]

    def pointer(self):
        return self.at

    def open(self, bundle, file):
        kind = self.kinds[Path(bundle).stem]
        app = next((app for app in self.apps.values() if isinstance(app, kind)), None) or kind(self)
        if file:
            app.open(Path(file))
        self.activate(app)
        return {"Ok": app.pid}

    def capture(self):
        """Two at once wedge it."""
        if self.camera.acquire(blocking=False):
            time.sleep(0.05)
            self.camera.release()
        else:
            self.is_wedged = True
        return "ScreenRecording" in self.granted and not self.is_wedged

    def post(self, kind, flags, at, pid, now):
        ((name, event),) = kind.items()
        gap, self.last_event = now - self.last_event, now
        if not pid and now - self.activated < ACTIVATING_S:
            return
        if name == "Key" and event["down"] and gap >= KEY_GAP_S:
            self._on_key(event, "".join(word for flag, word in MODIFIERS.items() if flags & flag), pid)
        elif name == "Button" and event["down"]:
            self.pressed = self._top(at)
        elif name == "Button" and self.pressed and gap >= CLICK_GAP_S:
            hits = [
                each
                for each in self.pressed.element.below()
                if holds(each.box, at) and (each.actions or each.setters)
            ]
            (hits or [self.pressed.element])[-1].clicked()
        elif name == "Move":
            self.at = at

    def _on_key(self, event, held, pid):
        app, chord = self.apps[pid] if pid else self.front, held + KEYS.get(event["code"], "")
        # What is posted to an application never reaches its panel.
        if pid and self.stack[-1].pid == PANEL_SERVICE:
            return
        if event["character"] and "mod+" not in held and event["character"] >= " ":
            app.focus.character(event["character"])
        elif not (app.focus and app.focus.key(chord)):
            app.shortcuts.get(chord, lambda: None)()
        self._notify(app, "AXLayoutChanged")


@contextlib.contextmanager
def serving(desktop):
    """Gives its port."""

    class Handler(socketserver.StreamRequestHandler):
        disable_nagle_algorithm = True

        def handle(self):
            with contextlib.suppress(ConnectionError):
                for line in self.rfile:
                    method, *arguments = json.loads(line)
                    if method == "observe":
                        desktop.observers.append((arguments[0], self.wfile))
                    else:
                        self.wfile.write(json.dumps(desktop.answer(method, *arguments)).encode() + b"\n")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
