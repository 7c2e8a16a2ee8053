"""MCP's server side."""
