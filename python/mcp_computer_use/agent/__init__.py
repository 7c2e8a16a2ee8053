"""The reference agent: an MCP client of the server, steered by a model."""
