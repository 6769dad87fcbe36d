"""Stage 7: a full context."""
