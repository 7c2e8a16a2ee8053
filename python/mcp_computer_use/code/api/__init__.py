"""The Python API: the server's verbs, with no server."""

from ...model.errors import ComputerError
from ...model.render import render
from ...model.results import Result
from .computer import Computer

__all__ = ["Computer", "ComputerError", "Result", "render"]
