"""The open pages, and what the browser tells of each."""
