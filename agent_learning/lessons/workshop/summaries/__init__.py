"""Stage 12: summaries."""
