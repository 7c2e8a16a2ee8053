"""The window of the client and of `watch`: a page on loopback, and what it calls."""
