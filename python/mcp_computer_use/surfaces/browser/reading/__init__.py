"""Reading a page: its lines, targets, conditions, content and pictures."""
