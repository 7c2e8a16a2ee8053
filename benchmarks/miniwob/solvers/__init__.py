"""A solver for each task. Importing a module registers its solvers."""

from . import apps, clicks, forms, widgets
from .registry import SOLVERS

__all__ = ["SOLVERS", "apps", "clicks", "forms", "widgets"]
