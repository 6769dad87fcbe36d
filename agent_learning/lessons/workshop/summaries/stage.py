from agent_learning.lessons.workshop.summaries import scenarios
from agent_learning.workshop.stage import Stage
from agent_learning.workshop.talk import Talk


def summaries(talk: Talk) -> object:
    return [number for number, sent in enumerate(talk.requests, 1) if not sent.get("tools")]


STAGE = Stage(12, "summaries", scenarios.SCENARIOS, fact=summaries)
