import base64
import hashlib
import re

import pytest

from site_hooks.bundles import runtime, toolchain
from site_hooks.bundles.policy import with_policy


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(toolchain, "CACHE", tmp_path)


def test_the_cache_makes_a_thing_once_for_each_content():
    made = []
    inputs = ([b"a", b"b"], [b"ab"], [b"a", b"b"])
    first, other, again = (toolchain.cached("thing", parts, made.append) for parts in inputs)
    assert len(made) == 2
    assert first == again != other


def test_a_first_run_is_sent_only_the_sentences_that_its_modules_can_say():
    used = {"/mnt/site/agent_learning/messages/__init__.py"}
    code = 'Message("cli.about"), Message(f"layers.{layer}"), catalogue("flags")'
    areas = ("cli", "layers", "flags", "grader", "lay")
    names = {area: f"agent_learning/messages/{area}.json" for area in areas}
    sent = [area for area in areas if runtime.is_for_startup(names[area], used, code)]
    assert sent == ["cli", "layers", "flags"]


def test_an_interrupted_build_is_not_cached():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        toolchain.cached("thing", [b""], interrupted)
    folder = toolchain.cached("thing", [b""], lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_the_policy_allows_the_themes_scripts_by_hash_and_no_others():
    page = (
        '<meta charset="utf-8"><script>theme()</script><script type="application/json">1</script>'
    )
    sources = re.search(r"script-src ([^;]*)", with_policy(page))[1].split()
    digest = base64.b64encode(hashlib.sha256(b"theme()").digest()).decode()
    assert sources == ["'self'", "blob:", "'wasm-unsafe-eval'", f"'sha256-{digest}'"]
