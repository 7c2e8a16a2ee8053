"""Debian's applications: how much of their text an observation has, and whether their dialogs can be set."""
