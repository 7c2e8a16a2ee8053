"""Flows: their files, their placeholders, and writing one from what a session has done."""
