"""Stage 6: untrusted text."""
