"""Stage 15: MCP."""
