"""The HTTP API and the MCP tools, with the operations and workers that they share."""
