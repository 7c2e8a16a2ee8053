"""An MCP server through which an AI agent uses desktop applications."""
