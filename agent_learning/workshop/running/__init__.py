"""A learner's agent on a real model, a pasted chatbot or a recording."""
