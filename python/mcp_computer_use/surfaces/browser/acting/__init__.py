"""Sending input to a page, and observing what came of it."""
