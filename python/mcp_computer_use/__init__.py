"""An MCP server through which an AI agent uses desktop applications and web pages, and its Python API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .code.api import Computer, ComputerError, Result, render

__all__ = ["Computer", "ComputerError", "Result", "render"]


def __getattr__(name: str) -> object:
    """Late, so that the commands which need none of it start soon."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .code import api

    return getattr(api, name)
