"""The server behind the person's approval."""
