"""The debugger, and the game in which a learner plays the model."""

from agent_learning.agent import FAULTS, AgentConfig
from agent_learning.fixtures import FIXTURES
from agent_learning.grading.moves import FIXTURE
from site_hooks.plugin.elements import element

__all__ = ["be_the_model", "debugger"]

# Both start on the demonstration, which gives no exercise away.
_FIXTURES = {"names": list(FIXTURES), "first": FIXTURE}


def debugger(fallback: str) -> str:
    budgets = vars(AgentConfig())
    return element("al-debugger", fallback, fixtures=_FIXTURES, faults=FAULTS, budgets=budgets)


def be_the_model(fallback: str) -> str:
    return element("al-be-the-model", fallback, fixtures=_FIXTURES)
