"""What the finished agent does for a small model, beyond what the stages ask."""

import json

import pytest

from agent_learning.lessons.workshop.finished import Agent
from agent_learning.wire.openai_shape import mock_reply
from agent_learning.workshop import project
from agent_learning.workshop.host import Host

FILES = {
    "cart.py": "def total(x):\r\n    return x + Tax().on(x)\r\n\r\n\r\ndef unused():\r\n    pass",
    "tax.py": "class Tax:\n    @staticmethod\n    def on(x):\n        return x\ndef unused(): 1\n",
    "test_cart.py": "def total(): 'a test'\n",
    ".secret.py": "def total(): 'a key'\n",
    "broken.py": "def total(:\n",
}


RIGHT, WRONG = "def on(x):\n    return 1\n", "def on(x):\n    return 2\n"


@pytest.fixture
def agent(tmp_path):
    """It has no turns, until `fresh_replies` gives it some."""
    project.write(tmp_path, FILES)
    (tmp_path / "latin.py").write_bytes(b"# coding: latin-1\ndef total(): '\xe9'\n")

    def run_tests():
        text = (tmp_path / "tax.py").read_text()
        counts = f"1 failed, {3 + ('better' in text)} passed" if "crash" not in text else "1 error"
        return {"passed": "return 1" in text, "output": f"assert total(10) == 11\n{counts}\n"}

    host = Host(send=pytest.fail, workspace=tmp_path, approve=bool, run_tests=run_tests)
    return Agent(host, iter([]))


def fresh_replies(agent, *texts, turns=10):
    sent, agent.budget = [], iter(range(turns))

    def send(body):
        sent.append(body)
        return mock_reply(1, texts[min(len(sent), len(texts)) - 1], None)

    agent.host.send = send
    return sent


def use(agent, name, **arguments):
    call = {"id": "a", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return agent.answer(call)["content"]


def test_the_opening_follows_calls_from_the_failure_and_shows_nothing_else(agent):
    opening = agent.briefing()
    assert all(part in opening for part in ("total(10) == 11", "def total(x)", "def on(x)"))
    assert not any(part in opening for part in ("unused", "a test", "a key"))


def test_the_opening_shows_the_function_that_raised(agent):
    agent.host.run_tests = lambda: {"passed": False, "output": "TypeError at tax.py:4: return x"}
    assert "def on(x)" in agent.briefing() and "def total" not in agent.briefing()


def test_the_opening_leaves_room_for_the_work(agent):
    project.write(agent.root, {"cart.py": "def total(x):\n" + "    x += 1\n" * 5000})
    assert len(agent.briefing()) < 100


def test_a_function_is_replaced_where_it_stands_and_the_tests_run(agent):
    agent.briefing()
    code = "def total(x):\n    return Tax().on(x) + x\nclass Tax:\n  def on(x):\n      return 1"
    assert "The tests pass" in use(agent, "rewrite_function", code=code)
    for path, old, new in (
        ("cart.py", "x + Tax().on(x)", "Tax().on(x) + x"),
        ("tax.py", "return x", "return 1"),
    ):
        assert (agent.root / path).read_bytes().decode() == FILES[path].replace(old, new)


@pytest.mark.parametrize("doc", ["", '    """Tax.\n\n    In yen."""\n'])
def test_a_rewrite_keeps_the_docstring_and_gets_the_imports_that_it_needs(agent, doc):
    start = 'import re\nclass Tax:\n    def on(x):\n        """Tax.\n\n        In yen."""\n'
    project.write(agent.root, {"tax.py": f"{start}        return x\n"})
    agent.briefing()
    body = "return 1 + math.floor(re.I)\n"
    use(
        agent,
        "rewrite_function",
        code=f"import math\nimport os\nimport re\ndef on(x):\n{doc}    {body}",
    )
    assert (agent.root / "tax.py").read_text() == f"{start}        import math\n        {body}"


@pytest.mark.parametrize(
    "code",
    [
        "def unused(): 2",
        "def new(): 2",
        "x = 1",
        "def on(:",
        "def on(x):\n    return x",
        f"def total(x):\n    return 0\n{WRONG}",
        "def on(x):\n    crash",
    ],
)
def test_a_rewrite_that_is_ambiguous_broken_unchanged_or_no_help_leaves_nothing(agent, code):
    agent.briefing()
    before = {file: file.read_bytes() for file in agent.root.iterdir()}
    assert use(agent, "rewrite_function", code=code).startswith("Error")
    assert {file: file.read_bytes() for file in agent.root.iterdir()} == before


@pytest.mark.parametrize("code", ["return 1", "async def on(x):\n    return 1"])
def test_code_that_is_no_function_is_not_called_unchanged(agent, code):
    assert "use edit_file" in use(agent, "rewrite_function", code=code)


def test_a_rewrite_stays_if_more_tests_pass_and_goes_if_it_breaks_them(agent):
    agent.briefing()
    assert use(agent, "rewrite_function", code="def on(x):\n    better").startswith("Edited")
    assert "The tests pass" in use(agent, "rewrite_function", code=RIGHT)
    assert "The tests pass" in use(agent, "rewrite_function", code=RIGHT)
    assert "undone" in use(agent, "rewrite_function", code=WRONG)
    assert "return 1" in (agent.root / "tax.py").read_text()


def test_an_undo_leaves_alone_a_file_that_the_person_has_saved_meanwhile(agent):
    agent.briefing()
    file, run_tests = agent.root / "tax.py", agent.host.run_tests

    def slow_tests():
        if "return 2" in file.read_text():
            file.write_text("# Mine.\n")
        return run_tests()

    agent.host.run_tests = slow_tests
    use(agent, "rewrite_function", code=WRONG)
    assert file.read_text() == "# Mine.\n"


def test_a_refusal_undoes_the_rest_of_that_rewrite_and_starts_no_fresh_try(agent):
    agent.briefing()
    sent = fresh_replies(agent, "")
    agent.host.approve = lambda question: "cart.py" not in question
    assert "refused" in use(agent, "rewrite_function", code=f"{RIGHT}def total(x):\n    return 0")
    assert ((agent.root / "tax.py").read_text(), sent) == (FILES["tax.py"], [])


def test_after_a_wrong_guess_each_fresh_try_starts_clean_with_a_lead_of_its_own(agent):
    project.write(agent.root, {"AGENTS.md": "Use tabs."})
    agent.briefing()
    quoted = "```python\ndef on(x):\n    return x\n```\nshould be"
    sent = fresh_replies(agent, f"```\n{WRONG}```", "No idea.", f"{quoted}\n```python\n{RIGHT}```")
    said = use(agent, "rewrite_function", code=WRONG)
    assert RIGHT in said and "The tests pass" in said
    texts = [json.dumps(body) for body in sent]
    assert len(set(texts)) == 3 and "be in on." in texts[1] and "be in total." in texts[2]
    assert all("Use tabs." in text and "return 2" not in text for text in texts)


@pytest.mark.parametrize(("turns", "tries"), [(10, 4), (2, 2)])
def test_fresh_tries_are_few_are_never_repeated_and_count_as_turns(agent, turns, tries):
    agent.briefing()
    sent = fresh_replies(agent, f"```\n{WRONG}```", turns=turns)
    for _ in range(2):
        assert "undone" in use(agent, "rewrite_function", code=WRONG)
    assert (len(sent), len(list(agent.budget))) == (tries, turns - tries)


def test_an_edit_must_follow_a_read_and_leave_python_as_python(agent):
    assert "Read its file" in use(agent, "rewrite_function", code="def on(x): 1")
    use(agent, "read_file", path="tax.py")
    assert "no longer be Python" in use(agent, "edit_file", path="tax.py", old="Tax:", new="Tax")
    use(agent, "read_file", path="broken.py")
    assert "Edited" in use(agent, "edit_file", path="broken.py", old="(:", new="():")
