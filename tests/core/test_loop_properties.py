import json
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from agent_learning import strict_json
from agent_learning.actions import ERROR_CODES
from agent_learning.agent import AgentConfig, run_task
from agent_learning.fixtures import create_fixture
from agent_learning.scenario import ScriptAdapter, Setup, play
from tests.core.strategies import ACTIONS

SCRIPTS = st.lists(ACTIONS, min_size=6, max_size=6)
CONFIGS = st.builds(AgentConfig, st.integers(1, 6), st.integers(0, 6))


@given(SCRIPTS, CONFIGS)
def test_a_run_ends_within_budget_with_counters_that_match_its_trace(script, config):
    result = play(Setup(config=config), script).result()
    failures = [e["observation"] for e in result.trace if not e["observation"]["ok"]]
    assert 1 <= result.steps == len(result.trace) <= config.max_steps
    assert result.retries == len(failures) <= config.max_retries + 1
    assert all(set(f) == {"ok", "error"} and f["error"] in ERROR_CODES for f in failures)


@given(SCRIPTS, CONFIGS)
def test_replaying_the_saved_actions_gives_the_same_bytes(script, config):
    saved = strict_json.dumps(play(Setup(config=config), script).result().to_dict())
    actions = [event["action"] for event in json.loads(saved.encode())["trace"]]
    assert strict_json.dumps(play(Setup(config=config), actions).result().to_dict()) == saved
    assert 'thought"' not in saved


@given(SCRIPTS, st.booleans())
def test_nothing_outside_the_workspace_is_read_or_written(script, report_is_link):
    with tempfile.TemporaryDirectory() as folder:
        secret, workspace = Path(folder, "secret.txt"), Path(folder, "workspace")
        secret.write_text("TOP SECRET")
        create_fixture(workspace)
        (workspace / "notes" / "link.txt").symlink_to(secret)
        if report_is_link:
            (workspace / "report.txt").symlink_to(secret)
        result = run_task("summarize-notes", workspace, ScriptAdapter(script), AgentConfig(6, 6))
        assert "TOP SECRET" not in repr(result)
        assert secret.read_text() == "TOP SECRET"
        assert sorted(Path(folder).iterdir()) == [secret, workspace]
