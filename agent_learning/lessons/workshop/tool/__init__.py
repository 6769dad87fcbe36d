"""Stage 2: a tool."""
