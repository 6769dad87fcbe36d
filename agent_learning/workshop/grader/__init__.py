"""Check a learner's agent against a scripted stand-in for a model's server, by what it does."""
