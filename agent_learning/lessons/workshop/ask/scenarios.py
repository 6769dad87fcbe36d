"""Stage 1: send a system message and the task, and return the reply's text."""

from agent_learning.workshop.grader.scene import Scenario, Scene, Script


def ask(scene: Scene) -> Script[None]:
    word = scene.word()
    yield from scene.begin(f"Suggest a name for a function that counts each {word}.", {})
    yield from scene.finish(f"Call it count_{word}_{scene.word()}.")


SCENARIOS: dict[str, Scenario] = {"ask": ask}
