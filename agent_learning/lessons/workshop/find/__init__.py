"""Stage 8: find."""
