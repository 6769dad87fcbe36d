"""Files of a chosen size, for the stages that fill a request."""

from agent_learning.workshop.grader.scene import Scene, Script

_FILLER = "the next shelf was counted and found in order, "


def log_text(scene: Scene, length: int) -> str:
    """Three lines, each of which starts with a token of its own. JSON lengthens none of it."""
    filler = (_FILLER * (length // len(_FILLER) + 1))[: length // 3 - 11]
    return "".join(f"{scene.token()} {filler}\n" for _ in range(3))


def reads_logs(scene: Scene, count: int, length: int) -> Script[None]:
    for _ in range(count):
        scene.write({(path := f"{scene.token()}.log"): log_text(scene, length)})
        yield from scene.reads(path)
