"""Each stage's scenarios, by name. The first of a stage is the one that its lesson is about."""

from collections.abc import Mapping

from agent_learning.lessons.workshop.ask import scenarios as ask
from agent_learning.lessons.workshop.context import scenarios as context
from agent_learning.lessons.workshop.errors import scenarios as errors
from agent_learning.lessons.workshop.loop import scenarios as loop
from agent_learning.lessons.workshop.tool import scenarios as one_tool
from agent_learning.lessons.workshop.untrusted import scenarios as untrusted
from agent_learning.lessons.workshop.verify import repeats
from agent_learning.lessons.workshop.verify import scenarios as verify
from agent_learning.workshop.grader.scene import Scenario

BY_STAGE: dict[int, Mapping[str, Scenario]] = {
    1: ask.SCENARIOS,
    2: one_tool.SCENARIOS,
    3: loop.SCENARIOS,
    4: errors.SCENARIOS,
    5: {**verify.SCENARIOS, **repeats.SCENARIOS},
    6: untrusted.SCENARIOS,
    7: context.SCENARIOS,
}
