"""The validation layers, and the codes that a failed observation can carry."""

from agent_learning.messages import Message

# In the order that an action meets them. The first to refuse decides the code.
LAYERS: dict[str, tuple[str, ...]] = {
    "serialization": ("malformed_action",),
    "dispatch": ("unknown_tool",),
    "schema": ("invalid_arguments",),
    "resource_limit": ("size_limit",),
    "tool_runtime": ("not_found", "read_error", "write_error", "invalid_arguments"),
}
ERROR_CODES = tuple(dict.fromkeys(code for codes in LAYERS.values() for code in codes))
# No layer refused: the tool itself broke. The three tools of the fixtures never do.
TOOL_ERROR = "tool_error"


class ToolError(Exception):
    """A layer refused an action. Only `code` reaches the trace; the rest explains it."""

    def __init__(self, layer: str, code: str, message: Message) -> None:
        super().__init__(code)
        self.layer = layer
        self.code = code
        self.message = message

    @property
    def explanation(self) -> Message:
        """The layer and its reason, as one sentence."""
        layer = Message(f"layers.{self.layer}")
        return Message("layers.explanation", layer=layer, reason=self.message)
