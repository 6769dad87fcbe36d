from agent_learning.lessons.workshop.find import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def searched(talk: Talk) -> object:
    return talk.given("search", "text")


STAGE = Stage(8, "find", scenarios.SCENARIOS, fact=searched)
