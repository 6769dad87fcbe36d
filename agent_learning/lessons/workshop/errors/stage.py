from agent_learning.lessons.workshop.errors import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def errors(talk: Talk) -> object:
    return sum(map(talk.failed, talk.calls))


STAGE = Stage(4, "errors", scenarios.SCENARIOS, added={2: scenarios.ADDED}, fact=errors)
