"""What the HTTP API and the MCP server share: the operations, and the workers that run them."""
