from agent_learning.lessons.workshop.helper import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def offered(talk: Talk) -> object:
    return ["delegate" in str(request.get("tools")) for request in talk.requests]


STAGE = Stage(13, "helper", scenarios.SCENARIOS, fact=offered)
