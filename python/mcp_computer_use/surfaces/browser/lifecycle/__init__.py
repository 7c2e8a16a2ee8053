"""The browser's process, its profile, and what it may request."""
