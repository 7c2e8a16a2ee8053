"""Each verb's arguments and handler. One model gives a tool's schema and a batch's step."""

from .apps import Capabilities, Clipboard, Launch, NamedAction, Windows
from .base import Verb
from .batch import Batch
from .browser import CloseBrowser, Evaluate, LaunchBrowser, Logs, Navigate, ObservePage, Pages
from .checks import Verify, Wait
from .looking import Observe, Read, Resolve
from .pointer import Click, Drag, Scroll
from .seeing import Locate, Screenshot
from .text import Key, SelectText, SetValue, Type

VERBS: list[type[Verb]] = [
    *(Capabilities, Windows, Launch, Observe, Resolve, Read),
    *(Click, Type, SetValue, Key, Scroll, Drag, SelectText, NamedAction, Clipboard),
    *(Wait, Verify, Screenshot, Locate),
    Batch,
    *(LaunchBrowser, Navigate, Pages, ObservePage, Logs, Evaluate, CloseBrowser),
]
Batch.verbs = [verb for verb in VERBS if verb is not Batch]

__all__ = ["VERBS", "Verb"]
