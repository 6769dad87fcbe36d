"""Stage 13: a helper."""
