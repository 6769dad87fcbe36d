from agent_learning.lessons.workshop.context import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def sent(talk: Talk) -> object:
    return [len(request["messages"]) for request in talk.requests]


STAGE = Stage(7, "context", scenarios.SCENARIOS, added={2: scenarios.ADDED}, fact=sent)
