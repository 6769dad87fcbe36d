"""Stage 11: commands."""
