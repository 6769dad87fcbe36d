from agent_learning.lessons.workshop.mcp import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def remote(talk: Talk) -> object:
    names = [tool["function"]["name"] for tool in talk.requests[0]["tools"]]
    return sorted(name for name in names if "__" in name)


STAGE = Stage(15, "mcp", scenarios.SCENARIOS, fact=remote)
