"""Driving a session from a program: the JavaScript REPL and the Python API."""
