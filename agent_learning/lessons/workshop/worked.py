"""The worked agent as it stands after each stage. Each file is whole, and needs no other."""

from pathlib import Path

STARTER = """\
def run_agent(task, host):
    return {"stop": "done", "answer": "Nobody has asked the model yet."}
"""


def source(stage: int, shape: str = "openai") -> str:
    """Stage 0 is where a learner starts. Only the finished agent is ported to Anthropic's shape."""
    if stage == 0:
        return STARTER
    folder = ("ask", "tool", "loop", "errors", "verify", "untrusted", "context")[stage - 1]
    name = "anthropic_port.py" if shape == "anthropic" else f"{folder}/worked.py"
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
