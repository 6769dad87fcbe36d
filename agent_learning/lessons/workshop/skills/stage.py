from agent_learning.lessons.workshop.skills import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def loaded(talk: Talk) -> object:
    return talk.given("load_skill", "name", failed_too=False)


STAGE = Stage(14, "skills", scenarios.SCENARIOS, fact=loaded)
