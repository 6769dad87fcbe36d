"""Stage 3: the loop."""
