"""Saving and running flows. All but the verb is imported on first use."""
