"""The command behind each recording that the course ships."""

import shlex

from agent_learning import cli
from agent_learning.lessons.workshop.study.ladder import report_file
from agent_learning.wire.recording import SHIPPED
from site_hooks.tooling.live import install, server

SMALL, MEDIUM, LARGE = "SmolLM2-360M-Instruct", "SmolLM2-1.7B-Instruct", "SmolLM3-3B"
NOTES = "evaluate --fixture demo-notes --max-steps 8 --max-tokens 200"
REACT = "lab react --max-tokens 150"
COMPARE = "lab compare --max-tokens 150"
WORKED_AGENT = "agent_learning/lessons/workshop/context/worked.py"
READING_AGENT = "agent_learning/lessons/workshop/loop/worked.py"
QUESTION = "'Read scores.py once. Then finish, saying in one sentence what it does.' --max-turns 3"
WORKSHOP = "--yes --max-tokens 200 --mode json"
STUDY = "workshop compare --yes --max-tokens 300"
STUDIES = {
    "study-3b": "--mode text",
    "study-retried-3b": "--mode text --arm retried",
    "study-json-3b": "--mode json --agent stage-7 --arm agent",
    "study-text-3b": "--mode text --agent stage-7 --arm no_reasoning",
    "study-tools-3b": "--mode text --agent no-briefing --arm no_reasoning",
    "study-briefing-3b": "--mode text --agent no-fresh-tries --arm no_reasoning",
    "study-reasoning-3b": "--mode text --agent no-fresh-tries --arm agent",
    "study-projects-3b": "--mode text --arm agent --tasks projects",
}

# Named for their set-up and not for their outcome, which the lesson asks learners to predict.
PLANS = {
    "notes-3b-json": (LARGE, f"{NOTES} --mode json"),
    "notes-3b-tools": (LARGE, NOTES),
    "notes-1.7b-json": (MEDIUM, f"{NOTES} --mode json"),
    "notes-1.7b-tools": (MEDIUM, NOTES),
    "notes-360m-json": (SMALL, f"{NOTES} --mode json"),
    "notes-360m-tools": (SMALL, NOTES),
    "react-3b": (
        LARGE,
        f"{REACT} 'In which year was the town with the Brindle Lighthouse founded?'",
    ),
    "react-1.7b": (MEDIUM, f"{REACT} 'How do I eat a pudding?'"),
    "react-360m": (SMALL, f"{REACT} 'What is 612 times 48?'"),
    "fix-tests-3b": (LARGE, "lab fix-tests --max-turns 8 --yes --max-tokens 250 --mode json"),
    "compare-3b": (LARGE, COMPARE),
    "workshop-3b": (LARGE, f"workshop run {WORKED_AGENT} 'Make the tests pass.' {WORKSHOP}"),
    "workshop-question-3b": (LARGE, f"workshop run {READING_AGENT} {QUESTION} {WORKSHOP}"),
    "repairs-3b": (LARGE, f"workshop compare --agent stage-7 --tasks tuning {WORKSHOP}"),
    **{name: (LARGE, f"{STUDY} {setup}") for name, setup in STUDIES.items()},
}


def make(name: str, threads: int) -> int:
    model, command = PLANS[name]
    label = f"openai:{model}-{install.MODELS[model].quantisation}"
    with server.serving(model, threads=threads) as base_url:
        live = ["--model", label, "--base-url", base_url, "--temperature", "0"]
        live += ["--output", str(report_file(name))] if name in STUDIES else []
        return cli.main([*shlex.split(command), *live, "--record", str(SHIPPED / f"{name}.json")])
