"""Driving each family of controls."""
