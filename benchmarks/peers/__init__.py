"""This server beside its peers, on the same applications and pages in one run."""
