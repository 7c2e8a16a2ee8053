"""A line of the results, and what it tells of its row's inputs."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations, islice
from typing import Annotated, Any, Literal

from pydantic import Field

from ..flows.model import input_key
from ..model.elements import Model
from ..system.digests import keyed_digest
from .hiding import MASKED
from .job import Ending, Job, Outcome

VERSION = 2

_SUBSETS_TRIED = 256

Event = Literal["begun", "ended"]
Digests = dict[str, str]
"""The keyed digest of each value, by its `input_key`."""


class Entry(Model):
    version: Literal[1, 2]
    event: Event
    key: str = Field(pattern=r"^[\w-]+$")
    flow: str
    row: int | None
    digest_key: str | None = None
    """Tells whose key made the digests."""
    digests: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{32}$")]] = {}
    inputs: dict[str, str] = {}


@dataclass(frozen=True)
class Record:
    """A row that has begun."""

    key: str
    outcome: Outcome
    digests: Digests
    is_whole: bool = True
    """Whether the digests are of all the inputs that its line was written with."""
    is_version_1: bool = False
    """That left out the inputs that were not kept, and even their names."""


def line_of(job: Job, event: Event, ending: Ending | None = None) -> bytes:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    entry: dict[str, Any] = {"version": VERSION, "event": event, "time": time, "key": job.key}
    entry |= {"flow": job.flow.name, "row": job.row}
    if job.inputs:
        entry |= {"digest_key": _own_key(), "digests": _blinded(job.key, digests_of(job.inputs))}
    if ending:
        entry |= {"inputs": {}} | ending.model_dump(exclude_defaults=True)
    return json.dumps(entry).encode() + b"\n"


def digests_of(inputs: dict[str, str]) -> Digests:
    return {input_key(name): keyed_digest(value) for name, value in inputs.items()}


def _own_key() -> str:
    return keyed_digest("the key of a replay's results")[:8]


def _blinded(key: str, digests: Digests) -> Digests:
    """Or the file would show which rows share a value. Doing it again undoes it."""
    return {
        name: f"{int(digest, 16) ^ int(keyed_digest(f'{key} {name}'), 16):032x}"
        for name, digest in digests.items()
    }


def records_of(entries: Sequence[tuple[Entry, Outcome]], jobs: Sequence[Job]) -> Iterator[Record]:
    """From the last line of each row of one flow."""
    found = _inputs_of_version_1([entry for entry, _ in entries if entry.version == 1], jobs)
    for entry, outcome in entries:
        if entry.version == 1:
            if entry.key in found:
                inputs = found[entry.key]
                yield Record(
                    entry.key, outcome, digests_of(inputs or {}), inputs is not None, is_version_1=True
                )
        elif entry.digest_key == _own_key():
            yield Record(entry.key, outcome, _blinded(entry.key, entry.digests))
        else:
            shown = digests_of({name: own for name, own in entry.inputs.items() if not MASKED.search(own)})
            yield Record(entry.key, outcome, shown, is_whole=len(shown) == len(entry.digests))


def _inputs_of_version_1(entries: list[Entry], jobs: Sequence[Job]) -> dict[str, dict[str, str] | None]:
    """By key, or None if they are not known. A row that is surely none of these jobs is left out.

    A row that never ended has only its key, a plain digest of the inputs that were kept then.
    """
    ended = {entry.key: entry.inputs for entry in entries if entry.event == "ended"}
    if not (unended := [entry.key for entry in entries if entry.key not in ended]):
        return dict(ended)
    flow, seen = jobs[0].flow, {tuple(sorted(inputs)) for inputs in ended.values()}
    subsets = (own for size in range(len(flow.inputs), -1, -1) for own in combinations(flow.inputs, size))
    by_digest = {key.partition("-")[0]: inputs for key, inputs in ended.items()}
    for names in [jobs[0].kept_inputs, *(seen or islice(subsets, _SUBSETS_TRIED))]:
        for job in jobs:
            facts = sorted((name, value) for name, value in job.inputs.items() if name in names)
            by_digest[hashlib.sha256(json.dumps([flow.name, facts]).encode()).hexdigest()[:16]] = dict(facts)
    is_search_whole = seen and all(name in flow.inputs for names in seen for name in names)
    found = {key: by_digest.get(key.partition("-")[0]) for key in unended}
    return ended | {key: inputs for key, inputs in found.items() if inputs is not None or not is_search_whole}
