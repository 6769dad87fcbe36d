"""Stage 10: a conversation."""
