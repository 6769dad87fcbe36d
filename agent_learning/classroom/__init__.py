"""The teacher's side: the notebooks that a class hands in, whose they are, and what goes back."""
