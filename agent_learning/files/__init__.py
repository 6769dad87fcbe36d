"""Reading text, writing whole, and keeping inside a folder."""
