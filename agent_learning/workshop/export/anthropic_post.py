"""How an exported script reaches Anthropic, or a server that imitates it."""

import os
import sys
from collections.abc import Callable
from typing import Any


def connect(args: Any) -> Callable[[dict[str, Any]], Any]:
    """Gives a function from a request to its reply and the assistant's message in that."""
    try:
        import anthropic
    except ImportError:
        sys.exit("This script needs the official SDK: pip install anthropic")
    address = args.base_url or os.environ.get("ANTHROPIC_BASE_URL") or None
    key = os.environ.get("ANTHROPIC_API_KEY", "")
    if not key and not address:
        sys.exit("Set ANTHROPIC_API_KEY, or give --base-url for a local server.")
    # This SDK adds /v1 itself.
    address = address and address.rstrip("/").removesuffix("/v1")
    client = anthropic.Anthropic(base_url=address, api_key=key or "none")
    model = args.model or "claude-haiku-5-5"

    def post(body: dict[str, Any]) -> Any:
        # The SDK has no parameter for some of what compatible servers take, such as temperature.
        needed = {name: body[name] for name in ("max_tokens", "messages")}
        needed["model"] = model
        try:
            reply = client.messages.create(**needed, extra_body=body | needed).to_dict()
        except anthropic.APIError as error:  # A server may quote the key back.
            refused = error.response if isinstance(error, anthropic.APIStatusError) else None
            said = f"{refused.status_code} {refused.text}" if refused else str(error)
            said = said.replace(key, "[key]") if len(key) > 11 else said
            raise ConnectionError(f"{client.base_url}: {said}") from None
        return reply, {"role": "assistant", "content": reply["content"]}

    return post
