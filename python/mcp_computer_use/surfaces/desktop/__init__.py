"""The desktop surface: the runtime, and the display that it runs on."""
