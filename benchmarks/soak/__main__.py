"""Usage: python -m benchmarks.soak [--actions N] [--seed N] [--delivery ROUTE] [--transcript FILE]"""

import argparse
import asyncio
import contextlib
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from tests.harness import await_exit, connect, until

from . import actions
from .memory import Memory
from .processes import Processes, send
from .subject import Subject

OFFENCES = ["wrong target", "false confirmed", "false sent: no", "past its deadline", "internal error"]
WEIGHED = ["server", "runtime", "driver"]
WARM_UP = 500
_SAMPLES_EVERY = 50
_PICTURES_EVERY = 10
_FLAT = 1.10
_LATE_EFFECT_S = 0.5
"""After a fault, how long the applications get to take what was still on its way to them."""


class Soak:
    def __init__(
        self, computer: Any, processes: Processes, memory: Memory, options: argparse.Namespace
    ) -> None:
        self.counts = Counter[str]()
        self.slowest_s = 0.0
        self.memory: dict[str, list[float]] = {part: [] for part in WEIGHED}
        self._computer = computer
        self._processes = processes
        self._in_use = memory
        self._options = options
        self._chance = random.Random(options.seed)
        self._subjects = [Subject(computer, toolkit) for toolkit in ("gtk3", "qt", "page")]

    async def run(self) -> None:
        try:
            for subject in self._subjects:
                await subject.start()
            for number in range(self._options.actions):
                # A process that is killed starts afresh, which would hide a leak. So ours get a long peace.
                is_weighed = WARM_UP <= number < self._options.actions * 0.8
                await self._step(number, self._chance.choice(self._subjects), spares_ours=is_weighed)
                if number >= WARM_UP and number % _SAMPLES_EVERY == 0:
                    for part in WEIGHED if is_weighed else ["server"]:
                        self.memory[part].append(self._in_use.megabytes(self._processes.of(part)))
        finally:
            for subject in self._subjects:
                await subject.end()

    async def _step(self, number: int, subject: Subject, spares_ours: bool) -> None:
        chance = random.Random(f"{self._options.seed} {number}")
        fault = self._fault(subject, chance, spares_ours) if chance.random() < self._options.faults else None
        loses_state = bool(fault and fault[0] == signal.SIGKILL and fault[1] != "runtime")
        if chance.random() < 0.2:
            subject.note_shown((await self._computer.call("observe", within=subject.app.window)).result)
        if number % _PICTURES_EVERY == 0:
            picture = await self._computer.call("screenshot", within=subject.app.window)
            self.counts["pictures"] += not picture.is_error
        is_aimed = self._options.delivery != "background" and chance.random() < 0.08
        aimed = await self._aimed(subject, chance) if is_aimed else None
        action = aimed or actions.choose(subject, chance, loses_state)
        if chance.random() < 0.3:
            self.counts[f"control: {subject.disturb(chance)}"] += 1
        earlier = len(subject.presses())

        reply, seconds = await self._call(action, subject, fault, chance)

        subject.note_shown(reply.result)
        after = None if loses_state else subject.read_state()
        presses = subject.presses()[earlier:]
        found = list(actions.offences(action, subject, reply.result, presses, after))
        found += ["past its deadline"] * (seconds > action.deadline_s)
        found += ["internal error"] * reply.text.startswith("INTERNAL")
        for offence in found:
            print(f"{offence}: action {number} on {subject.toolkit}, {action}, {fault}", file=sys.stderr)
            print(f"pressed {presses} of {subject.labels}, holds {after}\n{reply.text}\n", file=sys.stderr)
        self.counts.update([*found, f"reply: {reply.text.partition(':')[0]}"])
        self.slowest_s = max(self.slowest_s, seconds)
        subject.state = after or {}
        if fault:
            await self._recover(subject, *fault)

    async def _aimed(self, subject: Subject, chance: random.Random) -> actions.Action | None:
        query = f'button "{subject.labels[chance.choice(list(subject.labels))]}"'
        reply = await self._computer.call("resolve", query=query, within=subject.app.window)
        subject.note_shown(reply.result)
        for match in reply.result.get("matches", {}).get("exact", []):
            x, y, width, height = match["bounds"].values()
            return actions.at_point(subject, {"x": x + width // 2, "y": y + height // 2})
        return None

    def _fault(
        self, subject: Subject, chance: random.Random, spares_ours: bool
    ) -> tuple[signal.Signals, str]:
        is_page = subject.toolkit == "page"
        parts = (
            ["tab", "tab", "browser", "driver"]
            if is_page
            else ["application", "application", "bus", "runtime"]
        )
        how = chance.choice([signal.SIGSTOP, signal.SIGKILL])
        return how, chance.choice(parts[: 3 - is_page] if spares_ours else parts)

    async def _call(
        self,
        action: actions.Action,
        subject: Subject,
        fault: tuple[signal.Signals, str] | None,
        chance: random.Random,
    ) -> tuple[Any, float]:
        """A fault strikes before the call or within it, and a freeze may end within it too."""
        loop, timers, pids = asyncio.get_running_loop(), [], list[int]()
        if fault:
            how, part = fault
            pids = [subject.app.pid] if part == "application" else self._processes.of(part)
            self.counts[f"process: {part} {'frozen' if how == signal.SIGSTOP else 'killed'}"] += 1
            delay = chance.choice([0, chance.uniform(0, 0.03), chance.uniform(0, 0.12)])
            timers.append(loop.call_later(delay, send, pids, how))
            if chance.random() < 0.4:
                timers.append(loop.call_later(delay + chance.uniform(0.1, 4), send, pids, signal.SIGCONT))
        start = time.monotonic()
        reply = await self._computer.call(action.tool, **action.arguments)
        seconds = time.monotonic() - start
        for timer in timers:
            timer.cancel()
        if fault:
            send(pids, signal.SIGKILL if fault[0] == signal.SIGKILL else signal.SIGCONT)
            await asyncio.sleep(_LATE_EFFECT_S)
        return reply, seconds

    async def _recover(self, subject: Subject, how: signal.Signals, part: str) -> None:
        windows = self._subjects[:2]
        if part == "runtime":
            listed = (await self._computer.do("windows")).result["windows"]
            for each in windows:
                (each.app.window,) = [
                    window["ref"]
                    for window in listed
                    if window["attributes"]["app"].lower().startswith(each.toolkit[:2])
                ]
        elif how == signal.SIGKILL:
            for each in windows if part == "bus" else [subject]:
                await each.start()
        if subject.toolkit != "page":
            # A choice that was cut off leaves its list open.
            escaped = await self._computer.call("key", keys="escape", within=subject.app.window)
            subject.note_shown(escaped.result)


async def _soak(options: argparse.Namespace, home: Path) -> tuple[Soak, list[str]]:
    processes, memory = Processes(home), Memory(home)
    async with connect(home, COMPUTER_DELIVERY=options.delivery, **memory.variables) as computer:
        processes.find_server()
        soak = Soak(computer, processes, memory, options)
        await soak.run()
        processes.of("server")
    await_exit(processes.server)
    with contextlib.suppress(AssertionError):
        await until(lambda: not processes.left())
    return soak, processes.left()


def _report(soak: Soak, left: list[str]) -> bool:
    for kind, count in sorted(soak.counts.items()):
        if kind not in OFFENCES:
            print(f"{kind:<34}{count:>6}")
    for offence in OFFENCES:
        print(f"{offence:<34}{soak.counts[offence]:>6}")
    print(f"{'leftover processes':<34}{len(left):>6} {', '.join(left)}")
    print(f"{'slowest call, s':<34}{soak.slowest_s:>6.1f}")
    is_flat = True
    for part, samples in soak.memory.items():
        if len(samples) >= 10:
            first, last = statistics.median(samples[:5]), statistics.median(samples[-5:])
            is_flat &= last <= first * _FLAT
            print(f"{f'memory of the {part}, MB':<34}{first:>6.2f} to {last:.2f}")
    return is_flat and not left and not any(soak.counts[offence] for offence in OFFENCES)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak")
    parser.add_argument("--actions", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--faults", type=float, default=0.02, help="the share of actions with a freeze or a kill"
    )
    parser.add_argument("--delivery", choices=["auto", "background", "foreground"], default="auto")
    parser.add_argument("--transcript", type=Path, default=Path(os.devnull))
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        options.transcript.open("w", buffering=1) as transcript,
        contextlib.redirect_stdout(transcript),
    ):
        soak, left = asyncio.run(_soak(options, Path(home)))
    return 0 if _report(soak, left) else 1


if __name__ == "__main__":
    sys.exit(main())
