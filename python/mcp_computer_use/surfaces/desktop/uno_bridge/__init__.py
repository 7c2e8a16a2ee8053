"""LibreOffice's documents through its own interface, UNO, which holds what accessibility leaves out.

The runtime starts this with a Python that has LibreOffice's `uno`, so it imports nothing else of ours.
"""
