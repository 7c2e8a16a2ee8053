"""Scripted solvers for MiniWoB++, which see only the text of replies."""
