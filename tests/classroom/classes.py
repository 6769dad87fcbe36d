"""A class's files for tests."""

import io
import json
from base64 import b64encode
from zipfile import ZIP_DEFLATED, ZipFile

from agent_learning.grading.exercises import find_exercise
from agent_learning.page import browser
from tests.grading.notebooks import attempt


def zipped(files, method=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


def moodle(name, id, file="notebook.json"):
    return f"{name}_{id}_assignsubmission_file/{file}"


def explained(exercise, words):
    """A self-assessed answer with every box ticked."""
    fields = find_exercise(exercise).fields
    return attempt(exercise, {f.name: "yes" if f.kind == "check" else words for f in fields})


def contents_of(files, **rest):
    encoded = [[name, b64encode(data).decode()] for name, data in files.items()]
    return {"files": encoded, "names": {}, "notes": [], "reruns": [], **rest}


def ask(call, lang="en", **args):
    request = {"call": f"classroom.{call}", "lang": lang, "args": args}
    reply = json.loads(browser.handle(json.dumps(request)))
    assert "value" in reply, reply
    return reply["value"]
