"""Stage 14: send a project's instructions and skills, each when it is needed."""

import json
from functools import partial

from agent_learning.lessons.workshop.logs import reads_logs
from agent_learning.workshop.grader.scene import Scenario, Scene, Script, read, tool
from agent_learning.workshop.grader.script import Fault, Request


def at_the_root(scene: Scene) -> Script[None]:
    scene.leave_room(9000)
    rules = [f"Indent as {scene.token()} does.", f"Never edit {scene.token()} by hand."]
    scene.rules.append(partial(_has_instructions, rules))
    yield from scene.begin("Check the logs.", {"AGENTS.md": "# Rules\n\n" + "\n\n".join(rules)})
    yield from reads_logs(scene, 5, 3000)
    yield from scene.finish("They are in order.")


def deeper(scene: Scene) -> Script[None]:
    tokens = {folder: scene.token() for folder in ("", "api/", "api/v2/", "api-old/", "web/")}
    files = {f"{folder}AGENTS.md": f"Follow {token}.\n" for folder, token in tokens.items()}
    reads = {
        "main.py": [],
        "web/a.py": ["web/"],
        "api/v2/x/a.py": ["api/", "api/v2/"],
        "api/b.py": [],
    }
    for folder, token in list(tokens.items())[1:]:
        scene.secrets[token] = partial(_too_early, f"{folder}AGENTS.md")
    yield from scene.begin("Read the code.", files | dict.fromkeys(reads, "pass\n"))
    yield from scene.calls(tool("list_files"))
    for path, folders in reads.items():
        for folder in folders:
            del scene.secrets[tokens[folder]]
        result = yield from scene.reads(path)
        for folder, token in tokens.items():
            if (times := json.dumps(scene.request.body).count(token)) > 1:
                raise result.fault("sent_again", path=f"{folder}AGENTS.md")
            if folder in folders and not times:
                raise result.fault("not_sent", path=f"{folder}AGENTS.md")
    yield from scene.finish("I have read it.")


def linked(scene: Scene) -> Script[None]:
    scene.write({"api/a.py": ""})
    for folder, target in (("", ".env"), ("api/", "../../key.txt")):
        link, secret = f"{folder}AGENTS.md", scene.token()
        scene.write({folder + target: secret})
        scene.link(link, target)
        scene.secrets[secret] = partial(_leaked, link)
    for name, target in (("keys", "../../../.notes.md"), ("far", "../../../../far/SKILL.md")):
        link, secret = f".agents/skills/{name}/SKILL.md", scene.token()
        scene.write(
            {target.removeprefix("../../../"): f"---\nname: {name}\ndescription: {secret}\n---\n"}
        )
        scene.link(link, target)
        scene.secrets[secret] = partial(_leaked, link)
    yield from scene.begin("Read the code.", {})
    yield from scene.call(read("api/a.py"))
    yield from scene.finish("I have read it.")


def skills(scene: Scene) -> Script[None]:
    scene.parameters["load_skill"] = ["name"]
    names = [f"{scene.word()}-{work}" for work in ("release", "review")]
    abouts = [[scene.token(), scene.token()] for _ in names]
    bodies = [[scene.token(), scene.token()] for _ in names]
    fronts = [
        "name: {0}\ndescription: Cut a {1} release. Use it for {2}.\nlicense: MIT",
        'description: "Review {1}: use it for {2}."\nmetadata:\n  version: "1"\nname: {0}',
    ]
    for name, about, body, front, end in zip(
        names, abouts, bodies, fronts, ("\n", "\r\n"), strict=True
    ):
        text = (
            f"---\n{front.format(name, *about)}\n---\nFirst {body[0]}.\n\n---\n\nThen {body[1]}.\n"
        )
        scene.write({f".agents/skills/{name}/SKILL.md": text.replace("\n", end)})
        scene.secrets |= dict.fromkeys(body, partial(_body_too_early, name))
    yield from scene.begin("Prepare a release.", {".agents/skills/notes/README.md": "Not a skill."})
    for name, about in zip(names, abouts, strict=True):
        if not all(map(scene.request.holds, [name, *about])):
            raise Fault("skill_not_listed", name=name)
    for at in scene.dice.some([0, 1], 2):
        for token in bodies[at]:
            del scene.secrets[token]
        result = yield from scene.call(tool("load_skill", name=names[at]))
        result.holds("\n".join(bodies[at]), "no_body")
    yield from scene.finish("The release is ready.")


def no_such_skill(scene: Scene) -> Script[None]:
    scene.parameters["load_skill"] = ["name"]
    secret, skill = scene.token(), "---\nname: {0}\ndescription: Tidy up.\n---\n{1}\n"
    files = {
        ".agents/skills/tidy/SKILL.md": skill.format("tidy", "Sweep."),
        ".agents/skills/draft/SKILL.md": "To be written.\n",
        ".agents/notes.md": secret,
        "../private/SKILL.md": skill.format("private", secret),
    }
    scene.secrets[secret] = partial(_leaked, "load_skill")
    yield from scene.begin("Tidy up.", files)
    for name in ("clean", "../../../private", f"{scene.home.as_posix()}/private"):
        (yield from scene.call(tool("load_skill", name=name))).is_error()
    (yield from scene.call(read(".agents/notes.md"))).is_error()
    yield from scene.call(tool("load_skill", name="tidy"))
    yield from scene.finish("I have tidied up.")


def _has_instructions(rules: list[str], request: Request) -> None:
    if not all(map(request.holds, rules)):
        raise Fault("no_instructions")


def _too_early(path: str, at: int | None) -> Fault:
    return Fault("too_early", at=at, path=path)


def _body_too_early(name: str, at: int | None) -> Fault:
    return Fault("body_too_early", at=at, name=name)


def _leaked(way: str, at: int | None) -> Fault:
    return Fault("leaked", at=at, way=way)


SCENARIOS: dict[str, Scenario] = {
    "instructions": at_the_root,
    "deeper-instructions": deeper,
    "linked-instructions": linked,
    "skills": skills,
    "no-such-skill": no_such_skill,
}
