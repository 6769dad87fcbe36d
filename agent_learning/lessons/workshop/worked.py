"""The worked agent after each stage, as one whole file that needs no other."""

import ast
import json
import re
from functools import cache
from pathlib import Path

from agent_learning.execution.loader import lines_of
from agent_learning.lessons.workshop.stages import STAGES

STARTER = """\
def run_agent(task, host):
    return {"stop": "done", "answer": "Nobody has asked the model yet."}
"""

COMMENT = re.compile(r'(?<=# ).+|(?<=""")\S(?s:.*?)(?=""")')
_HERE = Path(__file__).parent
_BASE = re.compile(rf"^from {__package__}\.(\w+)\.worked import (?:\([^)]*\)|.*)\n", re.MULTILINE)


def source(stage: int, shape: str = "openai", lang: str = "en") -> str:
    """Stage 0 is where a learner starts. Only part one's last agent is ported."""
    if stage == 0:
        return STARTER
    name = "anthropic_port.py" if shape == "anthropic" else f"{STAGES[stage].folder}/worked.py"
    return _translated(_whole(name), lang)


def finished(lang: str = "en") -> str:
    return _translated(_whole("finished.py"), lang)


def _translated(text: str, lang: str) -> str:
    """Only the comments and docstrings. What the model reads is the same in every language."""
    words = _comments(lang)
    return COMMENT.sub(lambda found: words.get(found[0], found[0]), text)


@cache
def _comments(lang: str) -> dict[str, str]:
    """Each is listed in the folder of the first stage that has it."""
    tables = (json.loads(file.read_bytes()) for file in _HERE.rglob(f"comments.{lang}.json"))
    return {english: said for table in tables for english, said in table.items()}


@cache
def _whole(name: str) -> str:
    """A file that imports from another stage's answer holds only what it adds or replaces."""
    text = (_HERE / name).read_text(encoding="utf-8")
    if not (base := _BASE.search(text)):
        return text
    _, old_imports, merged = _parts(_whole(f"{base[1]}/worked.py"))
    title, imports, own = _parts(text.replace(base[0], ""))
    place = len(merged) - 1
    for key, code in reversed(own):  # Something new goes just above what follows it.
        keys = [each for each, _ in merged]
        if key in keys:
            merged[place := keys.index(key)] = key, code
        else:
            merged.insert(place, (key, code))
    header = "".join(sorted(old_imports | imports, key=lambda line: (line[0] == "f", line)))
    return f"{title}\n{header}\n{_spaced([code for _, code in merged])}"


def _parts(text: str) -> tuple[str, set[str], list[tuple[str, str]]]:
    """The docstring, the imports, and each definition by its name, with the comments above it."""
    lines = lines_of(text)
    title, *nodes = ast.parse(text).body
    imports, definitions, end = set(), [], title.end_lineno
    for node in nodes:
        code, end = "".join(lines[end : node.end_lineno]).lstrip("\n"), node.end_lineno
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.add(code)
        else:
            assigned = re.match(r"\w+(?= =|:)", lines[node.lineno - 1])
            definitions.append((getattr(node, "name", assigned[0] if assigned else code), code))
    return "".join(lines[: title.end_lineno]), imports, definitions


def _spaced(definitions: list[str]) -> str:
    """Two blank lines on each side of a function, and none between constants."""
    text, after_function = "", False
    for code in definitions:
        is_function = re.search(r"^(def|class) ", code, re.MULTILINE) is not None
        text += "\n\n" * (is_function or after_function) + code
        after_function = is_function
    return text.replace("Json = dict[str, Any]\n", "Json = dict[str, Any]\n\n")
