"""Figures that are a column of boxes. They are HTML, so that their text wraps on a phone."""

from html import escape

from agent_learning.actions import LAYERS
from agent_learning.messages import Message
from site_hooks.plugin.words import spoken

__all__ = ["flow", "layers_figure"]


def flow(*boxes: tuple[str, str, str]) -> str:
    """Boxes joined by arrows. Each has a title, a line of text, and what leaves it sideways."""
    return _flow([(title, text, escape(leaves)) for title, text, leaves in boxes])


def layers_figure() -> str:
    """Each layer with its question, and the codes that it can answer with."""
    return _flow(
        [
            (
                f"{number}. {spoken(Message(f'layers.{layer}'))}",
                spoken(Message(f"inspector.asks_{layer}")),
                " ".join(f"<code>{code}</code>" for code in codes),
            )
            for number, (layer, codes) in enumerate(LAYERS.items(), start=1)
        ]
    )


def _flow(boxes: list[tuple[str, str, str]]) -> str:
    items = "".join(
        f'<li><span class="course-flow-box"><strong>{escape(title)}</strong>{escape(text)}</span>'
        + (f'<span class="course-flow-exit"><span>{exit_html}</span></span>' if exit_html else "")
        + "</li>"
        for title, text, exit_html in boxes
    )
    return f'\n<ol class="course-flow">{items}</ol>\n'
