"""A result as the text that a model reads."""

from collections.abc import Iterator
from itertools import groupby

from .brief import MOST_PLAIN, Brevity, BriefLine, address_of, brief
from .diff import Change
from .elements import Capability, Download, Element
from .errors import Failure
from .lines import caption, cut, element_line, quote, scope_line
from .results import (
    Changes,
    Excerpt,
    FlowSummary,
    Log,
    LogEntry,
    Matches,
    Observation,
    Result,
    Screenshot,
    Sighted,
    Visual,
)

_MARKS = {"added": "+", "removed": "-", "changed": "~"}
_LEAST_COUNTED = 8
_GONE_CHARS = 60
"""Enough to know a line again."""


def render(result: Result) -> str:
    return "\n".join(_lines(result))


def indented(element: Element) -> str:
    return "  " * element.depth + element_line(element)


def _lines(result: Result) -> Iterator[str]:
    if result.error:
        yield from _failure(result.error)
    elif result.effect:
        yield _headline(result)
    yield from (f"note: {note}" for note in result.notes)
    yield from map(element_line, result.found)
    if result.output:
        yield result.output
    yield from map(_download, result.downloads)
    yield from _steps(result)
    yield from _all_changes(result)
    if result.repainted:
        yield f'~ pixels bounds="{result.repainted}"'
    yield from (f"- {scope.ref} {quote(scope.title)} closed" for scope in result.closed)
    for observation in result.observations:
        yield from _observation(observation)
    if result.desktop:
        yield f"desktop: {result.desktop}"
    if result.windows is not None:
        yield from (
            map(scope_line, result.windows) if result.windows else ["no windows; launch an application"]
        )
    if result.pages is not None:
        yield from map(scope_line, result.pages) if result.pages else ["no pages; navigate to one"]
    if result.flows is not None:
        yield from map(_flow, result.flows) if result.flows else ["no flows; do a task, then save it"]
    for record in result.data:
        yield " ".join(["data:", *(f"{quote(name)}={quote(text)}" for name, text in record.items())])
    if result.log:
        yield from _log(result.log)
    if result.value is not None:
        yield f"value = {result.value}"
    yield from map(_capability, result.capabilities)
    if result.matches:
        yield from _matches(result.matches)
    if result.screenshot:
        yield from _screenshot(result.screenshot)
    if result.sighted:
        yield from _sighted(result.sighted)
    if result.clipboard is not None:
        yield f"clipboard = {quote(result.clipboard)}"
    if result.content:
        yield from _excerpt(result.content)
    if timings := result.timings:
        yield (
            f"debug: {timings.text_bytes} bytes, {timings.total_ms:.0f} ms, "
            f"of which {timings.runtime_ms:.0f} ms in {timings.runtime_calls} runtime calls"
        )


def _headline(result: Result) -> str:
    words = [
        f"{result.effect}: {result.action}",
        caption(result.target) if result.target else None,
        f"in {result.scope.ref}" if result.scope else None,
        result.route and f"via {result.route}",
    ]
    return " ".join(filter(None, words)) + (f", {result.evidence}" if result.evidence else "")


def _steps(result: Result) -> Iterator[str]:
    """The caller knows what it has asked for, so plain steps that went alike share a line."""
    groups: dict[object, list[int]] = {}
    for number, step in enumerate(result.steps, 1):
        bare = step.model_copy(update={"notes": [], "found": [] if step.came_to_hold else step.found})
        is_plain = step.effect in ("confirmed", "changed") and render(bare) == _headline(step)
        groups.setdefault(
            (step.effect, *step.notes, *map(element_line, step.found)) if is_plain else number, []
        ).append(number)
    for key, numbers in groups.items():
        last = result.steps[numbers[-1] - 1]
        if isinstance(key, int):
            yield f"{key}. {render(last)}"
        elif len(groups) > 1 or key != (result.effect,):
            is_cited = last.evidence and not result.evidence and numbers[-1] == len(result.steps)
            yield f"{_spans(numbers)}. {last.effect}" + f", {last.evidence}" * bool(is_cited)
            yield from (f"note: {note}" for note in last.notes)
            yield from map(element_line, last.found)


def _spans(numbers: list[int]) -> str:
    runs = ([*run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ",".join(f"{run[0][1]}" + f"-{run[-1][1]}" * (len(run) > 1) for run in runs)


def _failure(failure: Failure) -> Iterator[str]:
    yield f"{failure.code}: {' '.join(failure.message.splitlines())}"
    yield f"sent: {failure.sent}"
    yield f"next: {failure.next}"
    if failure.candidates:
        yield "found instead:" if failure.code == "CONDITION_FAILED" else "candidates:"
        yield from (f"  {_in_row(element)}" for element in failure.candidates)


def _in_row(element: Element) -> str:
    """Twins differ only by their rows, or in pixels by their places."""
    facts = (
        f' bounds="{element.bounds}" confidence="{element.confidence:g}"'
        if isinstance(element, Visual)
        else ""
    )
    holder = element.holder or (element.row != element.name and element.row)
    return element_line(element) + (f" (in {quote(holder)})" if holder else "") + facts


def _all_changes(result: Result) -> Iterator[str]:
    """In the order of time, so that the last line about an element is its present state."""
    follows_late = False
    for changes in sorted(result.changes, key=lambda changes: not changes.late):
        if not (lines := list(_changes(changes, result))):
            continue
        is_elsewhere = not result.scope or changes.scope.ref != result.scope.ref
        if changes.late or follows_late:
            yield f"{'earlier' if changes.late else 'then'} in {changes.scope.ref}:"
        elif is_elsewhere and not changes.retitled:
            yield f"in {changes.scope.ref}:"
        follows_late = changes.late
        yield from lines


def change_lines(changes: list[Change], brevity: Brevity) -> list[BriefLine]:
    """Each begins with its mark."""
    lines: list[BriefLine] = []
    for (kind, flipped), group in groupby(changes, _kind_of):
        elements = [each.element.model_copy(update={"depth": each.nesting}) for each in group]
        start = lines[-1].end if lines else 0
        if flipped and len(elements) >= _LEAST_COUNTED:
            extent = f"{caption(elements[0])} to {caption(elements[-1])}"
            lines.append(
                BriefLine(0, f"~ {extent}: {len(elements)} lines are now {flipped}", start + len(elements))
            )
            continue
        if flipped == "enabled":
            elements = [each.model_copy(update={"states": [*each.states, flipped]}) for each in elements]
        if kind == "removed":
            bare: dict[str, object] = {"value": None, "states": [], "attributes": {}}
            elements = [
                each.model_copy(update=bare | {"name": cut(each.name, _GONE_CHARS)}) for each in elements
            ]
        for depth, text, end in brief(elements, brevity):
            lines.append(BriefLine(0, f"{_MARKS[kind]} {'  ' * depth}{text}", start + end))
    return lines


def _kind_of(change: Change) -> tuple[str, str | None]:
    """A sheet's cell is always there, whether or not it had a line."""
    if change.kind == "added" and address_of(change.element):
        return "changed", None
    is_disabled = "disabled" in change.element.states
    return change.kind, ("disabled" if is_disabled else "enabled") if change.is_only_availability else None


def _changes(changes: Changes, result: Result) -> Iterator[str]:
    if changes.retitled:
        attributes = {key: own for key, own in changes.scope.attributes.items() if key != "app"}
        yield f"~ {scope_line(changes.scope.model_copy(update={'attributes': attributes}))}"
    news = [change for change in changes.lines if change.element.id not in changes.echoes]
    yield from (line.text for line in change_lines(news, changes.brevity))
    if (
        changes.redrawn
        and not (changes.lines or changes.behind or changes.retitled)
        and result.effect == "changed"
    ):
        yield "note: a part was drawn anew, just as it was"
    if changes.scrolled_in:
        yield f"more: {changes.scrolled_in} lines came into view as the target was scrolled to"
    if changes.pushed_out:
        yield f"more: {changes.pushed_out} lines are now out of view"
    if changes.behind:
        yield f"more: {changes.behind} changes behind the modal dialog"
    if changes.kept_rows:
        yield f"note: {changes.kept_rows} old rows lie between the new ones; observe to see the order"
    if changes.scrolled:
        yield "note: it has scrolled, so a - may only be out of view"
    if changes.unshown:
        yield f"more: {changes.unshown} further changes; observe to see all"


def _observation(observation: Observation) -> Iterator[str]:
    yield scope_line(observation.scope)
    elements, is_cut = observation.elements, any(map(_is_cut, observation.elements))
    if observation.brevity is None:
        yield from map(indented, elements)
    else:
        is_cut |= len(elements) > MOST_PLAIN and any(
            len(each.name) > observation.brevity.text_chars for each in elements
        )
        yield from ("  " * depth + text for depth, text, _ in brief(elements, observation.brevity))
    if observation.empty:
        yield f"empty: {observation.empty}"
    if observation.is_loading:
        yield "more: it shows a sign of loading; wait for what you expect"
    if observation.unshown:
        yield f"more: {observation.unshown} further lines; pass cursor={quote(observation.cursor or '')}"
    if omitted := [f"{count} {where}" for where, count in observation.omitted if count]:
        yield f"more: {', '.join(omitted)}; scroll" + (
            ", or pass offscreen=true" if observation.whole else ""
        )
    if observation.behind:
        yield f"more: {observation.behind} behind the modal dialog"
    if is_cut:
        yield "more: text is cut at a *; computer_read gives all of it"


def _is_cut(element: Element) -> bool:
    return "length" in element.attributes or ("shown" in element.attributes and element.value is not None)


def _download(download: Download) -> str:
    if download.path:
        return f"download: saved as {quote(download.path)}"
    cause = f" ({download.error})" if download.error else ""
    return f"download: {download.state}{cause}, from {quote(download.url)}"


def log_lines(entry: LogEntry) -> Iterator[str]:
    facts = f" request={entry.request}" * bool(entry.request) + (
        f" body={quote(entry.body)}" if entry.body else ""
    )
    yield f"{entry.level} {quote(entry.text)}{facts}" + f": {entry.times} times" * bool(entry.times)
    yield from (f"  at {quote(frame)}" for frame in entry.stack)


def _log(log: Log) -> Iterator[str]:
    if log.dropped:
        yield f"more: {log.dropped} earlier entries are not kept or do not fit"
    yield from (line for entry in log.entries for line in log_lines(entry))
    if not log.entries:
        yield f"the {log.kind} log is empty"


def _flow(flow: FlowSummary) -> str:
    words = [
        f"{'saved: ' * bool(flow.file)}flow {quote(flow.name)} steps={flow.steps}",
        f"fragile={flow.fragile}" * bool(flow.fragile),
        f"inputs={quote(', '.join(flow.inputs))}" * bool(flow.inputs),
        f"description={quote(flow.description)}" * bool(flow.description),
        flow.file and f"file={quote(flow.file)}",
    ]
    return " ".join(filter(None, words))


def _capability(capability: Capability) -> str:
    words = [
        f"{capability.part}: {'available' if capability.available else 'unavailable'}",
        f"backend={quote(capability.backend)}",
        f"permission={quote(capability.permission)}",
        capability.detail and f"({capability.detail})",
    ]
    return " ".join(filter(None, words))


def _matches(matches: Matches) -> Iterator[str]:
    yield scope_line(matches.scope)
    if not matches.exact:
        yield "no match"
    for prefix, elements in (("", matches.exact), ("near: ", matches.near)):
        for element in elements:
            bounds = element.bounds and f'bounds="{element.bounds}"'
            actions = element.actions and f"actions={quote(', '.join(element.actions))}"
            yield prefix + " ".join(part for part in (_in_row(element), bounds, actions) if part)
    if matches.unshown:
        yield f"more: {matches.unshown} further matches; raise limit"


def _screenshot(picture: Screenshot) -> Iterator[str]:
    scope = picture.scope
    source = f"{scope.ref} {quote(scope.title)}" if scope.title else scope.ref
    yield f'{picture.ref} {picture.width}x{picture.height} of {source} uri="{picture.uri}"'
    if not picture.is_latest:
        yield f'to point at it, pass capture="{picture.ref}" with x and y in its pixels'
    elif picture.scale != 1 or picture.area.size != scope.bounds.size:
        yield f"x and y in {scope.ref}, and the bounds in replies, are now pixels of this picture"
    if picture.marks:
        ref = picture.marks[0].ref or ""
        yield f"marks: {len(picture.marks)}, by number: {ref.partition('_')[2]} is {ref}"
        yield from map(caption, picture.news)
    elif picture.marks is not None:
        yield "marks: none, since nothing in it has a ref"


def _sighted(sighted: Sighted) -> Iterator[str]:
    yield f"{sighted.capture} of {sighted.scope.ref}, seen by {sighted.provider}"
    yield from map(_in_row, sighted.visuals) if sighted.visuals else ["no text"]
    if sighted.unshown:
        yield f"more: {sighted.unshown} further lines; crop the picture"
    if sighted.unsure:
        yield f"more: {sighted.unsure} that could not be read with confidence"


def _excerpt(excerpt: Excerpt) -> Iterator[str]:
    """The content comes last, after its length, so that nothing in it can pass for a line of ours."""
    end = excerpt.start + len(excerpt.text)
    if excerpt.note:
        yield f"more: {excerpt.note}"
    if excerpt.cursor:
        yield f"more: {excerpt.length - end} further characters; pass cursor={quote(excerpt.cursor)}"
    source = f"{caption(excerpt.element)} in {excerpt.scope.ref}" if excerpt.element else excerpt.scope.ref
    yield f"{source}, {len(excerpt.text)} characters:"
    yield excerpt.text
