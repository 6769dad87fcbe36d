"""Stage 4: errors."""
