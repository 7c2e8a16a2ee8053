"""Which of a flow's rows have begun before, though the file or the flow's inputs may have changed since."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from ..model.errors import ComputerError, invalid
from ..model.lines import quote
from ..system.digests import key_file
from .entries import Digests, Record

Rows = dict[int, Digests]

_ROWS_NAMED = 10
_ADVICE = "see in the application which are missing, and run only those with another --out"


def match(rows: Mapping[int, Digests], records: Iterable[Record]) -> dict[int, str]:
    """The key of each row's record, if it has one. Raises rather than guess."""
    names, left, keys = set(next(iter(rows.values()))), dict(rows), dict[int, str]()
    comparable = defaultdict[frozenset[str], list[Record]](list)
    doubtful: list[list[Record]] = []
    for alike in _by_inputs(records):
        if not alike[0].is_whole or (set(alike[0].digests) - names and names - set(alike[0].digests)):
            doubtful.append(alike)
        for record in _renamed(alike, rows, names) if alike[0].is_whole else []:
            comparable[frozenset(names & set(record.digests))].append(record)
    # The more that is known of a row, the sooner it takes its place.
    for shared in sorted(comparable, key=len, reverse=True):
        fitting = _grouped(left, shared)
        twins = defaultdict[tuple[str, ...], list[Record]](list)
        for record in comparable[shared]:
            twins[_values(record.digests, shared)].append(record)
        for values in filter(fitting.__contains__, twins):
            _check_twins(fitting[values], twins[values], shared)
            for number, record in zip(fitting[values], twins[values], strict=False):
                keys[number] = record.key
                del left[number]
    taken = set(keys.values())
    for alike in doubtful:
        _check_none_fits(left, [record for record in alike if record.key not in taken], names)
    return keys


def _by_inputs(records: Iterable[Record]) -> Iterable[list[Record]]:
    groups = defaultdict[object, list[Record]](list)
    for record in records:
        groups[frozenset(record.digests), record.is_whole].append(record)
    return groups.values()


def _values(digests: Digests, names: Collection[str]) -> tuple[str, ...]:
    return tuple(digests[name] for name in sorted(names))


def _grouped(rows: Mapping[int, Digests], names: Collection[str]) -> dict[tuple[str, ...], Rows]:
    groups = defaultdict[tuple[str, ...], Rows](dict)
    for number, digests in rows.items():
        groups[_values(digests, names)][number] = digests
    return dict(groups)


def _renamed(records: list[Record], rows: Mapping[int, Digests], names: set[str]) -> list[Record]:
    """A lost input is the gained one that has its values in most rows. Empty if both kinds are left over."""
    had = set(records[0].digests)
    shared, lost, gained, renames = had & names, had - names, names - had, dict[str, str]()

    def agreement(old: str, new: str) -> int:
        present = {(_values(row, shared), row[new]) for row in rows.values()}
        return sum((_values(own.digests, shared), own.digests[old]) in present for own in records)

    for count, old, new in sorted(((agreement(a, b), a, b) for a in lost for b in gained), reverse=True):
        if count and old not in renames and new not in renames.values():
            renames[old] = new
    if len(renames) < min(len(lost), len(gained)):
        return []
    return [
        replace(record, digests={renames.get(name, name): own for name, own in record.digests.items()})
        for record in records
    ]


def _check_twins(rows: Rows, records: Sequence[Record], shared: Collection[str]) -> None:
    """These all agree in the shared inputs. They may be paired in order only if the order cannot matter."""
    first, *others = rows.values()
    differ, unnoted = any(other != first for other in others), _listed(set(first) - set(shared))
    is_old = any(record.is_version_1 for record in records)
    if unnoted and is_old and (differ or len(records) > 1 or not shared):
        raise _untold(rows, f"an earlier version wrote the results, and did not note {unnoted}")
    are_mixed = len({record.outcome for record in records}) > 1
    if differ and (len(records) < len(rows) or are_mixed):
        raise _untold(rows, f"they differ only in {unnoted}, which the flow did not have then")
    if are_mixed and len(records) > len(rows):
        raise _untold(rows, f"{len(records)} rows with the same inputs have run, and they ended differently")


def _check_none_fits(rows: Rows, records: Sequence[Record], names: set[str]) -> None:
    """Each of these records could be any row that agrees with the little that can be compared."""
    had = set(records[0].digests if records else ())
    groups = _grouped(rows, had & names)
    for record in records:
        if not (fitting := groups.get(_values(record.digests, had & names))):
            continue
        if record.is_whole:
            cause = f"the flow had {_listed(had - names)} then, and has {_listed(names - had)} instead"
            raise _untold(fitting, cause, "give the flow its earlier inputs again")
        if record.is_version_1:
            raise _untold(fitting, "an earlier version began a row and did not note its inputs")
        cause = "the results were written under another digest key"
        raise _untold(fitting, cause, f"resume where they were written, or copy that key to {key_file()}")


def _listed(names: Collection[str]) -> str:
    return " and ".join(map(quote, sorted(names)))


def _untold(rows: Collection[int], cause: str, remedy: str = "") -> ComputerError:
    numbers = ", ".join(map(str, list(rows)[:_ROWS_NAMED])) + " and more" * (len(rows) > _ROWS_NAMED)
    subject = f"which of rows {numbers} have" if len(rows) > 1 else f"whether row {numbers} has"
    advice = f"{remedy}; or {_ADVICE}" if remedy else _ADVICE
    return invalid(f"it cannot be told {subject} run, and how: {cause}; no row was run", advice)
