"""Asking a model, through its provider's own library."""
