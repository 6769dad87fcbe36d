from agent_learning.lessons.workshop.loop import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def calls(talk: Talk) -> object:
    return len(talk.calls)


STAGE = Stage(3, "loop", scenarios.SCENARIOS, fact=calls)
