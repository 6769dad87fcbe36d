"""Running code that a learner or a model wrote: load it, cap its output, and stop it.

Nothing here is a security boundary. In the page the boundary is the sandbox interpreter, which
is separate from the one that makes graded runs.
"""
