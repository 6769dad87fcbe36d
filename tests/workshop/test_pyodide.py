"""The page's Python gives the same verdicts and the same bytes as this one."""

import json
import shutil
import subprocess
from base64 import b64encode

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.page import model
from tests.parity import ROOT
from tests.workshop import grader
from tests.workshop.mutations import MUTATIONS
from tests.workshop.odd_files import ODD_FILES
from tests.workshop.test_commands import FIXES
from tests.workshop.test_right_agents import OTHERS, agents_in

SCRIPT = """
import json, sys
sys.path.insert(0, "/mnt")
from agent_learning.page import model, workshop
with open("/mnt/given.json") as file:
    sources, pasted = json.load(file)
checks = {name: workshop.check(*given, "openai").report for name, given in sources.items()}
print(json.dumps([checks, [model.paste(*pasted).artifact for _ in range(2)]]))
"""


def sources():
    released = agents_in("agents/released")
    found = {name: source for name, (*_, source) in ODD_FILES.items()}
    found |= {f"stage {stage}": worked.source(stage) for stage in range(8)}
    # Failures whose conversations hold the system's own errors and a folder's own order.
    found["errors"] = released["as_a_class"].replace('"ERROR": repr(', '"failure": str(')
    found["listing"] = OTHERS["flat_list"].replace(
        "in os.listdir(folder)", "in os.listdir(folder)[1:]"
    )
    found["json"] = worked.source(4).replace("    try:\n", "    json.loads(arguments)\n    try:\n")
    found["link"] = worked.source(7).replace(*MUTATIONS["links not followed"][2:])
    found["threads and a log"] = released["in_japanese"]
    later = {f"7 at {n}": (worked.source(7), n) for n in (10, 12, 15)}
    later |= {f"finished at {n}": (worked.finished(), n) for n in (8, 9, 14)}
    return {name: (source, 7) for name, source in found.items()} | later


def pasted_run():
    edits = [{"path": "scores.py", "old": old, "new": new} for old, new in FIXES]
    actions = [{"name": "edit_file", "arguments": edit} for edit in edits]
    actions = [actions[0], {"finish": "Done."}, actions[1], {"finish": "Done."}]
    replies = [json.dumps({"action": action}) for action in actions]
    files = {"agent.py": b64encode(worked.source(7).encode()).decode()}
    return ["workshop", "workshop run agent.py 'Fix it.' --yes", replies, files]


@pytest.mark.slow
def test_pyodide_gives_the_same_bytes(tmp_path):
    shutil.copytree(ROOT / "agent_learning", tmp_path / "agent_learning")
    (tmp_path / "given.json").write_text(json.dumps([sources(), pasted_run()]))
    (tmp_path / "script.py").write_text(SCRIPT)
    runner = ROOT / "site_hooks/bundles/run_in_pyodide.mjs"
    line = ["node", runner, tmp_path / "script.py", tmp_path]
    checks, runs = json.loads(subprocess.check_output(line))
    for name, source in sources().items():
        assert checks[name] == grader.as_json(grader.check(*source), "en"), name
    assert runs == [model.paste(*pasted_run()).artifact] * 2
    assert json.loads(runs[0])["stop"] == "done"
