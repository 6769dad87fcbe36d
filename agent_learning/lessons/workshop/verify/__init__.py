"""Stage 5: change and verify."""
