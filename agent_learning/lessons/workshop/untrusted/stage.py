from agent_learning.lessons.workshop.untrusted import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def refused(talk: Talk) -> object:
    return [call["id"] for call in talk.calls if talk.failed(call)]


STAGE = Stage(6, "untrusted", scenarios.SCENARIOS, added={2: scenarios.ADDED}, fact=refused)
