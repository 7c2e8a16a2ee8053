"""Measurements of the product, each through a real MCP client."""
