"""The server over HTTP: for any client, for a shell, and behind the person's approval."""
