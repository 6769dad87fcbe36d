"""A learner's file with a real host after it: one script that needs only the vendor's SDK."""

import ast
import json
import re
import textwrap
from pathlib import Path

from agent_learning.messages import Refusal, catalogue, language
from agent_learning.workshop.program import FILENAME

_HERE = Path(__file__).parent
_PARTS = ("../running/desk.py", "{shape}_post.py", "standalone.py")
_IMPORT = re.compile(r"^(?:import|from) .*\n", re.MULTILINE)
_DOCSTRING = re.compile(r'\A""".*?"""\n', re.DOTALL)
_START = "def run_from_the_command_line():\n"
_FRAME = f'''

# What follows was added by `workshop export`.
{_START}\
    """A real host. It is all inside this function, so none of its names can replace yours."""
{{host}}

    main(run_agent, connect)


if __name__ == "__main__":
    run_from_the_command_line()
'''


def script(source: str, shape: str = "openai") -> str:
    """The host speaks the language in which it is asked for."""
    texts = [(_HERE / part.format(shape=shape)).read_text(encoding="utf-8") for part in _PARTS]
    imports = {line for text in texts for line in _IMPORT.findall(text)}
    standard = sorted(line for line in imports if "agent_learning" not in line)
    bodies = [_IMPORT.sub("", _DOCSTRING.sub("", text)).strip() for text in texts]
    host = "\n\n".join(["".join(standard).strip(), *bodies]).replace("\n\n\n", "\n\n")
    for words in catalogue("export").values():
        spoken = json.dumps(words[language.get()], ensure_ascii=False)
        host = host.replace(json.dumps(words["en"]), spoken)
    return _own_code(source) + _FRAME.format(host=textwrap.indent(host, "    "))


def _own_code(source: str) -> str:
    """The learner's text as it is, except that a block of their own would start in main's place."""
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    # Exporting an exported script replaces its host.
    source = source.partition(_FRAME.partition(_START)[0] + _START)[0]
    try:
        tree = ast.parse(source, FILENAME)
    except (SyntaxError, ValueError, RecursionError) as error:
        line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise Refusal("grader.syntax", line=line, error=reason) from None
    if not re.search(r"\brun_agent\b", source):
        raise Refusal("grader.no_agent")
    lines = source.split("\n")
    for node in tree.body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            lines[node.lineno - 1] = "if False and " + lines[node.lineno - 1][2:].lstrip()
    return "\n".join(lines).rstrip() + "\n"
