"""Writes docs/examples/. Run: `python -m site_hooks.plugin.vendor_examples`."""

from dataclasses import asdict, replace

from agent_learning.tools import TOOLS
from agent_learning.wire.cycles import DEMONSTRATION, mock_cycle
from agent_learning.wire.exchange_details import pretty
from agent_learning.wire.session import ALL_SHAPES
from site_hooks.plugin.current_page import DOCS

FOLDER = DOCS / "examples"


def examples() -> dict[str, str]:
    """Each file's text, by name. The cycle holds a failure, to show how one is sent back."""
    found: dict[str, object] = {}
    for vendor, shape in ALL_SHAPES.items():
        _, session = mock_cycle(vendor, replace(DEMONSTRATION, fault="unknown_tool"))
        found[f"{vendor}-tools.json"] = [shape.definition(tool) for tool in TOOLS.values()]
        found[f"{vendor}-cycle.json"] = [asdict(exchange) for exchange in session.exchanges]
    return {name: pretty(value) + "\n" for name, value in found.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in examples().items():
        (FOLDER / name).write_bytes(text.encode())
