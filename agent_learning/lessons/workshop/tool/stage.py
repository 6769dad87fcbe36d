from agent_learning.lessons.workshop.tool import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def read(talk: Talk) -> object:
    return talk.given("read_file", "path")


STAGE = Stage(2, "tool", scenarios.SCENARIOS, added={2: scenarios.ADDED}, fact=read)
