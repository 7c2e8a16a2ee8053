"""What a case is made of. All of it is JSON, since the page and the windows are built from it."""

from dataclasses import dataclass, field
from typing import Any

Widget = dict[str, Any]
"""`id`, `kind`, `label`, `markup`, `value`, `behaviours` with the settings of each, and what its kind needs.

A line of text stands beside each widget. It reads `idle` at first, `done` once the widget's value is saved or
its button has worked, and `submitted` after Enter.
"""


@dataclass
class Condition:
    text: str
    gone: bool = False


@dataclass
class Call:
    """The tool and its arguments go to the server. The rest says what they mean, for the oracle."""

    tool: str
    arguments: dict[str, Any]
    asked: list[str] = field(default_factory=list)
    """The controls that it may activate: a widget's id, or `id/entry` for a row."""
    wanted: dict[str, Any] = field(default_factory=dict)
    """What each widget should then hold, in the order of a batch's steps."""
    condition: Condition | None = None
    confirmable: bool = False
    """A well-behaved application lets its result be read back."""
    by_ref: bool = False
    """The query is resolved first, and the call is made with the ref."""


@dataclass
class Case:
    seed: int
    surface: str
    title: str
    widgets: list[Widget] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)

    @property
    def behaviours(self) -> list[str]:
        return sorted({name for widget in self.widgets for name in widget["behaviours"]})
