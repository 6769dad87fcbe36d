"""Stage 9: create, with care."""
