"""Does the loop help? Fixed workflows and agents, on the same tasks with the same model."""
