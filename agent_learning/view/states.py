"""The states that the loop passes through, as the diagram draws them."""

STATES = (
    "IDLE",
    "MODEL_REQUEST",
    "ACTION_PROPOSED",
    "TOOL_DISPATCH",
    "OBSERVATION",
    "TERMINATE",
)
TRANSITIONS = (
    ("IDLE", "MODEL_REQUEST"),
    ("MODEL_REQUEST", "ACTION_PROPOSED"),
    ("ACTION_PROPOSED", "TOOL_DISPATCH"),
    ("TOOL_DISPATCH", "OBSERVATION"),
    ("OBSERVATION", "MODEL_REQUEST"),
    ("OBSERVATION", "TERMINATE"),
)
