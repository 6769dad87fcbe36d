from agent_learning.lessons.workshop.create import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def created(talk: Talk) -> object:
    return talk.given("create_file", "path", failed_too=False)


STAGE = Stage(9, "create", scenarios.SCENARIOS, added={3: scenarios.ADDED}, fact=created)
