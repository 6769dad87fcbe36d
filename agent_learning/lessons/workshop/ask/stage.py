from agent_learning.lessons.workshop.ask import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def message(talk: Talk) -> object:
    return talk.replies[-1]


STAGE = Stage(1, "ask", scenarios.SCENARIOS, fact=message)
