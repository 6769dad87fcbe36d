"""An agent, stage 1: it asks a model, and returns what the model says."""

from typing import Any

Json = dict[str, Any]

SYSTEM = "You are a coding agent. Answer briefly."


def run_agent(task: str, host: Any) -> Json:
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    message = host.send({"messages": messages})["choices"][0]["message"]
    return {"stop": "done", "answer": message["content"]}
