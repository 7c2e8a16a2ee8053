"""Real windows under Wine for the stand-in's elements, with their input, their events and their loop."""

import contextlib
import ctypes
import json
import select
import socket
import time
from ctypes import wintypes

import win32api
import win32clipboard
import win32con as c
import win32gui
from recorder import Recorder
from uia import IDS, Client, Element, holds

KEYS = {c.VK_RETURN: "enter", c.VK_BACK: "backspace", c.VK_F3: "f3", c.VK_F2: "f2"} | {
    getattr(c, f"VK_{name.upper()}"): name
    for name in ["left", "right", "up", "down", "home", "end", "delete", "escape", "tab"]
}
BUTTONS = {
    getattr(c, f"WM_{button[0].upper()}BUTTON{phase}"): f"{event} {button}"
    for button in ("left", "middle", "right")
    for phase, event in [("DOWN", "press"), ("UP", "release"), ("DBLCLK", "double")]
}
ANNOUNCED = [
    "Name",
    "ValueValue",
    "RangeValueValue",
    "HasKeyboardFocus",
    "ToggleToggleState",
    "SelectionItemIsSelected",
]
POLL_S = 0.01
user32 = ctypes.windll.user32
user32.DefWindowProcW.argtypes = [wintypes.HWND, wintypes.UINT, ctypes.c_ssize_t, ctypes.c_ssize_t]


def held():
    keys = {c.VK_CONTROL: "mod+", c.VK_MENU: "alt+", c.VK_SHIFT: "shift+"}
    return "".join(name for key, name in keys.items() if win32api.GetKeyState(key) < 0)


class Clipboard:
    @staticmethod
    @contextlib.contextmanager
    def opened():
        while not user32.OpenClipboard(win32gui.GetActiveWindow()):
            time.sleep(0.001)
        try:
            yield
        finally:
            user32.CloseClipboard()

    def copy(self, text):
        with self.opened():
            win32clipboard.EmptyClipboard()
            win32clipboard.SetClipboardText(text, c.CF_UNICODETEXT)

    def paste(self):
        with self.opened():
            return win32clipboard.GetClipboardData(c.CF_UNICODETEXT).replace("\r\n", "\n")


class Window(Element):
    def __init__(
        self, host, title, children=(), size=(760, 700), owner=None, style=c.WS_OVERLAPPEDWINDOW, **given
    ):
        self.host, self.owner, self.focus, self.pressed, self.hovered = host, owner, None, None, None
        self.popups, self.shortcuts, self.high_half = [], {}, ""
        super().__init__(
            given.pop("control", "Window"), title, None, children, **{"ClassName": "StandIn"} | given
        )
        kind = win32gui.WNDCLASS()
        kind.lpszClassName, kind.lpfnWndProc = self.given["ClassName"], host.procedure
        kind.style, kind.hbrBackground = c.CS_DBLCLKS, c.COLOR_WINDOW + 1
        with contextlib.suppress(win32gui.error):
            win32gui.RegisterClass(kind)
        corner, above = ((160, 160), owner.handle) if owner else ((40, 40), 0)
        self.handle = win32gui.CreateWindow(
            kind.lpszClassName, title, style, *corner, *size, above, 0, 0, None
        )
        user32.SetPropW(self.handle, "StandInPort", host.listener.getsockname()[1])
        host.windows[self.handle] = self
        if owner and not style & c.WS_CHILD:
            win32gui.EnableWindow(owner.handle, False)
        if not style & c.WS_CHILD:
            win32gui.ShowWindow(self.handle, c.SW_SHOW)
            user32.SetForegroundWindow(self.handle)

    window = property(lambda self: self)
    is_active = property(lambda self: win32gui.GetForegroundWindow() == self.handle)

    def inner_origin(self):
        return win32gui.ClientToScreen(self.handle, (0, 0))

    def bounds(self):
        left, top, right, bottom = win32gui.GetWindowRect(self.handle)
        return [left, top, right - left, bottom - top]

    def shows(self, _):
        return True

    def state(self):
        return {"NativeWindowHandle": self.handle}

    def is_alive(self):
        return self.handle in self.host.windows

    def retitle(self, title):
        self.name = title
        win32gui.SetWindowText(self.handle, title)

    def close(self):
        if self.owner:
            win32gui.EnableWindow(self.owner.handle, True)
            user32.SetForegroundWindow(self.owner.handle)
        del self.host.windows[self.handle]
        win32gui.DestroyWindow(self.handle)

    def pop_up(self, content, opener):
        """As XAML does, in a container that calls itself offscreen."""
        self.popups.append(
            (
                self.add(Element("Window", "Popup", None, [content], ClassName="Popup", IsOffscreen=True)),
                opener,
            )
        )

    def close_popups(self, kept=0):
        while len(self.popups) > kept:
            holder, opener = self.popups.pop()
            opener.is_open = False
            if holder:
                self.parts.remove(holder)

    def at(self, point):
        hits = [
            each
            for each in self.below(8)
            if holds(each.bounds(), point) and each.parent.shows([*point, 1, 1])
        ]
        in_popups = [each for each in hits if each.inherited("floats")]
        return (in_popups or hits or [self])[-1]

    def on_pointer(self, event, point):
        if event.startswith(("press", "double")):
            self.pressed = self.at(point)
            if self.popups and not self.pressed.inherited("floats"):
                self.close_popups()
                self.pressed = None
            win32gui.SetCapture(self.handle)
        if self.pressed:
            self.pressed.pointer(event.replace("double", "press"), point)
            if event.startswith("double"):
                self.pressed.pointer("double", point)
        elif event == "move" and self.hovered is not (under := self.at(point)):
            self.hovered = under
            under.pointer("hover", point)
        if event.startswith("release"):
            self.pressed = None
            win32gui.ReleaseCapture()

    def on_key(self, chord):
        if chord == "escape" and self.popups:
            self.close_popups(len(self.popups) - 1)
        elif self.focus and self.focus.key(chord):
            pass
        elif chord in self.shortcuts:
            self.shortcuts[chord]()
        elif chord == "escape" and self.owner:
            self.close()

    def on_message(self, message, first, second):
        """Returns whether it has taken it."""
        x, y = (ctypes.c_short(second >> shift).value for shift in (0, 16))
        if message in BUTTONS or message == c.WM_MOUSEMOVE:
            self.on_pointer(BUTTONS.get(message, "move"), win32gui.ClientToScreen(self.handle, (x, y)))
        elif message == c.WM_MOUSEWHEEL:
            for pane in self.below(8):
                if "Scroll" in pane.patterns and holds(pane.bounds(), (x, y)):
                    pane.scroll_to(pane.offset - ctypes.c_short(first >> 16).value // 2)
        elif message in (c.WM_KEYDOWN, c.WM_SYSKEYDOWN):
            if name := KEYS.get(first) or (chr(first).lower() if ord("A") <= first <= ord("Z") else None):
                self.on_key(held() + name)
        elif message == c.WM_CHAR and 0xD800 <= first < 0xDC00:
            self.high_half = chr(first)
        elif message == c.WM_CHAR:
            both, self.high_half = self.high_half + chr(first), ""
            if first >= ord(" ") and self.focus:
                self.focus.character(both.encode("utf-16", "surrogatepass").decode("utf-16"))
        elif message == c.WM_CLOSE:
            self.close()
            self.host.is_running = bool(self.host.windows)
        else:
            return False
        return True


class Host(Recorder):
    """An application. Without a port, no test asks it anything."""

    def __init__(self, port=None):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.windows, self.clients, self.subscribers, self.timers, self.told = {}, {}, [], [], {}
        self.clipboard, self.is_running, self.is_stirred, self.socket = Clipboard(), True, False, None
        super().__init__(port) if port else self.forget()

    def procedure(self, handle, message, first, second):
        if handle in self.windows and self.windows[handle].on_message(message, first, second):
            self.is_stirred = True
            return 0
        return user32.DefWindowProcW(handle, message, first, second)

    def start_timer(self, delay_ms, callback):
        self.timers.append((time.monotonic() + delay_ms / 1000, callback))

    def quit(self):
        self.is_running = False

    def close_windows(self):
        for window in reversed(list(self.windows.values())):
            window.close()

    def pump(self, message=wintypes.MSG()):  # noqa: B008
        while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, c.PM_REMOVE):
            user32.TranslateMessage(ctypes.byref(message))
            user32.DispatchMessageW(ctypes.byref(message))

    def run(self):
        while self.is_running:
            sources = [self.listener, *self.clients, *filter(None, [self.socket])]
            ready = select.select(sources, [], [], POLL_S)[0]
            self.pump()
            for timer in [each for each in self.timers if each[0] < time.monotonic()]:
                self.timers.remove(timer)
                timer[1]()
                self.is_stirred = True
            for source in ready:
                if source is self.listener:
                    client = source.accept()[0]
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    self.clients[client] = client.makefile("rb")
                elif source is self.socket:
                    self.answer()
                    self.is_stirred = True
                else:
                    self.serve(source)
            if self.is_stirred:
                self.announce()

    def serve(self, client):
        try:
            request = json.loads(self.clients[client].readline())
            method, reply = request["method"], {}
            if method.startswith("Add"):
                self.subscribers.append((method, client))
                del self.clients[client]
            else:
                reply = Client(self.windows).answer(**request)
            self.is_stirred |= not method.startswith(
                ("Get", "Current", "Build", "Element", "Find", "Move", "Doc")
            )
            client.sendall(json.dumps(reply).encode() + b"\n")
        except (OSError, json.JSONDecodeError):
            self.clients.pop(client, None)

    def announce(self):
        """Raises an event for each thing that has changed."""
        self.is_stirred, before, self.told = False, self.told, {}
        for element in [each for window in self.windows.values() for each in [window, *window.below(8)]]:
            own = element.properties()
            now = {name: own.get(name) for name in ANNOUNCED} | {"": [each.id for each in element.children()]}
            self.told[element] = now
            for name in [name for name, value in now.items() if before.get(element, now)[name] != value]:
                sender = element.as_("Element") | {"cache": {IDS["RuntimeId"]: own["RuntimeId"]}}
                event = {"kind": "property" if name else "structure", "id": IDS.get(name), "sender": sender}
                for method, client in self.subscribers:
                    if event["kind"] in method.lower():
                        with contextlib.suppress(OSError):
                            client.sendall(json.dumps(event).encode() + b"\n")
