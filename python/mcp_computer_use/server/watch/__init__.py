"""What a server offers to a person who watches it: its steps, a live view, and taking over."""
