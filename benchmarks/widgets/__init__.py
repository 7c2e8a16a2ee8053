"""Real component libraries from npm: a page for each widget, one natural call, and the page's own state."""
