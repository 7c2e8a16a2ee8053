"""Debian's applications: how much of the text on screen an observation has, and whether their dialogs can be set."""
