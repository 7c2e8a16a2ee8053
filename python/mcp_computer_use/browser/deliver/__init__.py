"""Sending each kind of action to a page."""
