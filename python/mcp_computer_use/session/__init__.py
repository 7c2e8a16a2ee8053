"""What one server process does and remembers."""
