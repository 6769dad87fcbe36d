"""Stage 14: instructions and skills."""
