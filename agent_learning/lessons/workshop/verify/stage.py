from agent_learning.lessons.workshop.verify import bytes_kept, repeats, scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def rejected(talk: Talk) -> object:
    return sum(not reply.get("tool_calls") for reply in talk.replies[:-1])


STAGE = Stage(
    5,
    "verify",
    scenarios.SCENARIOS | repeats.SCENARIOS,
    added={2: scenarios.ADDED | bytes_kept.ADDED},
    fact=rejected,
)
