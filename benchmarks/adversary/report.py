"""A line for each fault as it is found, and the totals."""

import json
from collections import Counter

from .cases import SURFACES
from .job import Outcome
from .oracle import KINDS
from .spec import Case

_LEAST_SHARE = 0.98


class Report:
    def __init__(self) -> None:
        self._faults = Counter[tuple[str, str]]()
        self._cases = Counter[str]()
        self._seconds = dict.fromkeys(SURFACES, 0.0)
        self._confirmable = 0
        self._unconfirmed: list[str] = []
        self._not_run = 0

    def add(self, case: Case, outcomes: list[Outcome], seconds: float) -> None:
        self._cases[case.surface] += 1
        self._seconds[case.surface] += seconds
        for outcome in outcomes:
            for fault in outcome.faults:
                self._faults[fault.kind, case.surface] += 1
                print(f"{fault.kind}: {_describe(case, outcome)} | truth: {fault.truth}", flush=True)
            if outcome.call.confirmable and not case.behaviours:
                self._confirmable += 1
                if not outcome.reply.startswith("confirmed"):
                    self._unconfirmed.append(_describe(case, outcome))

    def add_failure(self, case: Case, error: Exception) -> None:
        self._not_run += 1
        print(f"not run: case {case.seed} {case.surface} {case.behaviours} | {error!r}", flush=True)

    def finish(self) -> bool:
        """Whether the run passes."""
        for line in self._unconfirmed:
            print(f"well-behaved, not confirmed: {line}")
        print()
        _row("", [*SURFACES, "all"])
        for kind in KINDS:
            _counts(kind, [self._faults[kind, surface] for surface in SURFACES])
        _counts("faults", [sum(self._faults[kind, surface] for kind in KINDS) for surface in SURFACES])
        _counts("cases", [self._cases[surface] for surface in SURFACES])
        times = [(self._seconds[surface], self._cases[surface]) for surface in SURFACES]
        times.append((sum(self._seconds.values()), self._cases.total()))
        _row("seconds a case", [f"{seconds / cases:.2f}" if cases else "" for seconds, cases in times])
        confirmed = self._confirmable - len(self._unconfirmed)
        share = confirmed / self._confirmable if self._confirmable else 1
        print(f"\nwell-behaved calls confirmed: {confirmed} of {self._confirmable} ({share:.1%})")
        if self._not_run:
            print(f"cases not run: {self._not_run}")
        return not self._faults and not self._not_run and share >= _LEAST_SHARE


def _describe(case: Case, outcome: Outcome) -> str:
    call = f"{outcome.call.tool} {json.dumps(outcome.call.arguments, ensure_ascii=False)}"
    call += " by ref" * outcome.call.by_ref
    first_line = outcome.reply.partition("\n")[0]
    return f"case {case.seed} {case.surface} [{', '.join(case.behaviours)}] | {call} | {first_line}"


def _counts(name: str, counts: list[int]) -> None:
    _row(name, [str(count) for count in (*counts, sum(counts))])


def _row(name: str, cells: list[str]) -> None:
    print(f"{name:<26}" + "".join(f"{cell:>7}" for cell in cells))
