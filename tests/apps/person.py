"""Plays the person at an Xvfb display, through its own keyboard and mouse rather than XTest's.

Answers each line `[method, *arguments]` on stdin.
"""

import ctypes
import itertools
import json
import sys
import threading
from ctypes import POINTER, byref, c_char_p, c_int, c_uint, c_ulong, c_void_p

X, XI, XTEST = map(ctypes.CDLL, ["libX11.so.6", "libXi.so.6", "libXtst.so.6"])
KEYS_PER_SECOND = 40
CORE_KEYBOARD = 0x100


class DeviceInfo(ctypes.Structure):
    _fields_ = [("id", c_ulong), ("type", c_ulong), ("name", c_char_p), ("rest", c_ulong * 2)]


X.XOpenDisplay.restype = XI.XOpenDevice.restype = c_void_p
XI.XListInputDevices.restype = POINTER(DeviceInfo)


class Person:
    def __init__(self):
        X.XInitThreads()
        self.display = c_void_p(X.XOpenDisplay(None))
        count = c_int()
        listed = XI.XListInputDevices(self.display, byref(count))
        self.ids = {device.name.decode(): device.id for device in listed[: count.value]}
        self.keyboard, self.mouse = (
            c_void_p(XI.XOpenDevice(self.display, self.ids[f"Xvfb {name}"])) for name in ("keyboard", "mouse")
        )
        self.typed, self.typist, self.enough = "", None, threading.Event()

    def keyboard_id(self):
        return self.ids["Xvfb keyboard"]

    def key(self, name, *downs):
        code = X.XKeysymToKeycode(self.display, X.XStringToKeysym(name.encode())) & 0xFF
        for down in downs or (True, False):
            XTEST.XTestFakeDeviceKeyEvent(self.display, self.keyboard, code, down, None, 0, 0)
        X.XSync(self.display, False)

    def move(self, x, y):
        XTEST.XTestFakeDeviceMotionEvent(self.display, self.mouse, False, 0, (c_int * 2)(x, y), 2, 0)

    def click(self, x, y):
        self.move(x, y)
        for down in (True, False):
            XTEST.XTestFakeDeviceButtonEvent(self.display, self.mouse, 1, down, None, 0, 0)

    def start_typing(self):
        def type_digits():
            for digit in itertools.cycle("0123456789"):
                self.key(digit)
                self.typed += digit
                if self.enough.wait(1 / KEYS_PER_SECOND):
                    return

        self.enough.clear()
        self.typed, self.typist = "", threading.Thread(target=type_digits, daemon=True)
        self.typist.start()

    def stop_typing(self):
        self.enough.set()
        self.typist.join()
        return self.typed

    def choose_layout(self, number):
        X.XkbLockGroup(self.display, CORE_KEYBOARD, number)

    def sees(self):
        """Where the pointer is, and which keys, buttons and locks are down."""
        window, x, y, other, mask = c_ulong(), c_int(), c_int(), c_int(), c_uint()
        places = map(byref, (window, window, x, y, other, other, mask))
        X.XQueryPointer(self.display, c_ulong(X.XDefaultRootWindow(self.display)), *places)
        keys, state = (ctypes.c_ubyte * 32)(), (ctypes.c_ubyte * 32)()
        X.XQueryKeymap(self.display, keys)
        X.XkbGetState(self.display, CORE_KEYBOARD, state)
        return {
            "pointer": [x.value, y.value],
            "held": any(keys) or bool(mask.value & 0x700),
            "caps": bool(mask.value & 2),
            "layout": state[0],
        }


if __name__ == "__main__":
    person = Person()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        answer = getattr(person, method)(*arguments)
        X.XSync(person.display, False)
        print(json.dumps(answer), flush=True)
