from agent_learning.lessons.workshop.conversation import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def users(talk: Talk) -> object:
    return sum(message["role"] == "user" for message in talk.requests[-1]["messages"])


STAGE = Stage(10, "conversation", scenarios.SCENARIOS, fact=users)
