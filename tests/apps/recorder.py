"""What the test applications share: their data, their record, and the socket that tests ask on."""

import json
import os
import socket
from pathlib import Path

TITLE = "Order form"
COUNTRIES = ["France", "Germany", "Japan"]
CITIES = ["Paris", "Parma", "Porto"]
PRODUCE = {"Fruit": ["Apple", "Pear"], "Vegetables": ["Leek"]}
ROWS = int(os.environ.get("ROWS", "200"))
PEOPLE = [(f"Person {number}", f"Room {number + 100}") for number in range(1, ROWS + 1)]
ITEMS = [f"Item {number}" for number in range(1, 61)]
# None is a plain item, and False one that can be ticked.
MENUS = {
    "File": {"New": None, "Export": {"As PDF": None, "As text": None}},
    "Help": {"About": None, "Tips": False},
}
LATE_MS = 800
TICK_MS = 100


def opened_text(files):
    return "".join(Path(file).read_text() for file in files)


class Recorder:
    """Answers each line `[method, *arguments]` by calling that method of the application."""

    def __init__(self, port):
        self.generation = 0
        self.forget()
        self.socket = socket.create_connection(("127.0.0.1", int(port)))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.stream = self.socket.makefile("rw", encoding="utf-8")
        print(os.getpid(), file=self.stream, flush=True)

    def forget(self):
        self.events = []
        self.journal = None
        self.presses = 0
        self.ticks = 0
        self.awaited_tick = None

    def put_away(self):
        """Closes all windows and stops all timers. `build` then gives a new window, as at the start."""
        self.generation += 1
        self.close_windows()
        self.forget()

    def after(self, delay_ms, callback):
        generation = self.generation
        self.start_timer(delay_ms, lambda: generation == self.generation and callback())

    def answer(self, *_):
        line = self.stream.readline()
        if not line:
            self.quit()
            return False
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(self, method)(*arguments)), file=self.stream, flush=True)
        return True

    def record(self, event):
        self.events.append(event)
        if self.journal:
            with self.journal.open("a") as journal:
                print(event, file=journal)

    def keep_journal(self, path):
        """From now on, events are also written where they outlive a kill."""
        self.journal = Path(path)

    def remove(self, name):
        self.buttons[name].hide()

    def restore(self, name):
        self.buttons[name].show()

    def state(self):
        return {"events": self.events, **self.values()}

    def press(self, name):
        self.record(name)
        match name:
            case "Submit":
                self.presses += 1
                self.set_status(f"Submitted {self.presses}")
            case "Later":
                self.after(LATE_MS, lambda: self.set_status("Arrived"))
            case "Ask":
                self.ask()
            case "Choose file":
                self.choose_file()

    def await_ticks(self, count):
        """Starts the clock, and writes one more line after that many ticks."""
        self.awaited_tick = self.ticks + count
        if not self.ticks:
            self.after(TICK_MS, self.tick)

    def tick(self):
        self.ticks += 1
        self.set_clock(f"Clock {self.ticks}")
        self.relabel("Resend", f"Resend in {10_000 - self.ticks}s")
        self.after(TICK_MS, self.tick)
        if self.ticks == self.awaited_tick:
            print(file=self.stream, flush=True)
