"""A learner's file with a real host after it: one script that needs only the vendor's SDK.

The host is not written a second time. The script carries the text of `standalone.py` and of every
module that this imports at its top, under another package name.
"""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template

from agent_learning.files import textfile
from agent_learning.messages import Refusal, catalogue, catalogue_file, language
from agent_learning.workshop.program import FILENAME, HOST_BEGINS

PACKAGE, CARRIED_AS = "agent_learning", "agent_host"
_ROOT = Path(__file__).parents[3]
_START = f"\n\n{HOST_BEGINS}\ndef run_from_the_command_line():\n"
_FRAME = Template('''\
    """A real host: the course's own modules, below, imported from this file."""
    import importlib.util
    import json
    import sys

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in HOST_MODULES:
                return importlib.util.spec_from_loader(name, self, is_package=True)

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            exec(compile(HOST_MODULES[module.__name__], module.__name__, "exec"), vars(module))

    sys.meta_path.insert(0, Importer())
    messages = importlib.import_module("agent_host.messages")
    messages.catalogue = json.loads(HOST_SENTENCES).get
    messages.language.set("$language")
    standalone = importlib.import_module("agent_host.workshop.export.standalone")
    sys.exit(standalone.main(run_agent, "$shape"))


HOST_MODULES = {}
$modules
HOST_SENTENCES = $sentences

if __name__ == "__main__":
    run_from_the_command_line()
''')


def script(source: str, shape: str = "openai") -> str:
    """The host speaks the language in which it is asked for."""
    own, modules, lang = _own_code(source), carried(), language.get()
    listed = [f'HOST_MODULES["{name}"] = {_literal(text)}\n' for name, text in modules.items()]
    sentences = json.dumps(_sentences(lang), ensure_ascii=False, indent=0)
    filled = _FRAME.substitute(
        language=lang,
        shape=shape,
        modules="\n".join(listed).replace(PACKAGE, CARRIED_AS),
        sentences=_literal(sentences),
    )
    return own + _START + filled


@cache
def carried() -> dict[str, str]:
    """Each module's text, by name. A package that is only passed through is left empty."""
    texts: dict[str, str] = {}
    waiting = [f"{__name__}.standalone"]
    while waiting:
        if (name := waiting.pop(0)) not in texts and (file := _file_of(name)):
            texts[name] = file.read_text(encoding="utf-8")
            waiting += _imported_by(texts[name])
    packages = {name[: dot.start()] for name in texts for dot in re.finditer(r"\.", name)}
    return dict.fromkeys(sorted(packages), "") | texts


def _file_of(name: str) -> Path | None:
    path = _ROOT.joinpath(*name.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next((f for f in files if f.parent.is_dir() and f in f.parent.iterdir()), None)


def _imported_by(text: str) -> Iterator[str]:
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(PACKAGE):
            inside = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if _file_of(name) else str(node.module) for name in inside)


def _sentences(lang: str) -> dict[str, dict[str, dict[str, str]]]:
    """Those whose keys the modules name."""
    found: dict[str, dict[str, dict[str, str]]] = {}
    for area, key in re.findall(r'"([a-z_]+)\.(\w+)"', "".join(carried().values())):
        if catalogue_file(area).exists() and key in catalogue(area):
            found.setdefault(area, {})[key] = {lang: catalogue(area)[key][lang]}
    return found


def _literal(text: str) -> str:
    return f"r'''{text}'''" if text and "'''" not in text else repr(text)


def _own_code(source: str) -> str:
    """The learner's text as it is, except that a block of their own would start in main's place."""
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    source = textfile.declaring_utf8(source)
    # Exporting an exported script replaces its host.
    source = source.partition(_START)[0]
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
