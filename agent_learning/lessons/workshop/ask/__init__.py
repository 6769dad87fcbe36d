"""Stage 1: ask."""
