"""The agent's window: a page on loopback, and what it calls."""
