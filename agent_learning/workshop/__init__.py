"""The workshop's engine: the host that an agent is given, its check, and its export."""
