from agent_learning.lessons.workshop.commands import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def programs(talk: Talk) -> object:
    commands = talk.given("run_command", "command", failed_too=False)
    return [command.split()[0] for command in commands]


STAGE = Stage(11, "commands", scenarios.SCENARIOS, fact=programs)
