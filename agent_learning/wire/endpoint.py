"""Where a server is, and plain words for its failures: the same in the terminal and the page."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from agent_learning import strict_json
from agent_learning.messages import Refusal, printable
from agent_learning.wire.parts import Json, Settings

# With any name in front: `jp.api.openai.com` is a region, and each Azure resource has its own.
VENDOR_HOSTS = ("api.openai.com", "openai.azure.com", "api.anthropic.com")
# The only hosts that a vendor's key goes to unasked.
OWN_HOSTS = {"openai": "api.openai.com", "anthropic": "api.anthropic.com"}
# Azure serves other makers' models here too, and only some of them speak Responses.
MIXED_HOSTS = ("cognitiveservices.azure.com", "services.ai.azure.com")
PATHS = {"openai": "/chat/completions", "responses": "/responses", "anthropic": "/v1/messages"}
# Named here so that the terminal and the page ask for the same one, whichever SDK is installed.
ANTHROPIC_VERSION = "2026-10-21"
MAX_DETAIL = 300
# Where servers put an error's words, with or without an "error" round them.
WORDS_AT = ("message", "msg", "detail")
STATUS_MESSAGES = {
    401: "wire.wrong_key",
    402: "wire.rate_limit",
    403: "wire.forbidden",
    404: "wire.not_found",
    429: "wire.rate_limit",
}
# Any fault of a request is a 400, so only the server's words can tell which advice would help.
REJECTIONS = {
    r"api[ _]key|authorization": "wire.wrong_key",
    r"use /v1/responses": "wire.needs_responses",
    r"not support tool|tool.*(not supported|requires --)": "wire.no_tool_calls",
    r"tools[\[.]\d|schema for function": "wire.bad_definition",
    r"context (length|size|window)|prompt is too long": "wire.context_full",
    r"credit balance": "wire.rate_limit",
    r"response_format|json_schema|output_config": "wire.no_json_mode",
    r"temperature": "wire.takes_no_temperature",
    r"max_(completion_|output_)?tokens": "wire.other_max_tokens",
}


def http_failure(status: int, body: str, url: str = "") -> Refusal:
    detail = _detail(body)
    if status == 404 and url.endswith(PATHS["responses"]):
        key = "wire.no_responses"
    elif status >= 500:
        key = "wire.server_error"
    else:
        fitting = (key for words, key in REJECTIONS.items() if re.search(words, detail, re.I))
        key = STATUS_MESSAGES.get(status) or next(fitting, "wire.rejected")
    return Refusal(key, status=status, detail=detail, address=printable(url, MAX_DETAIL))


def amended(request: Json, status: int, body: str) -> Json | None:
    """The request as this server wants it, if all that it refused was the limit's older name."""
    if status in (400, 422) and "max_tokens" in request and "max_completion_tokens" in body:
        rest = {name: value for name, value in request.items() if name != "max_tokens"}
        return rest | {"max_completion_tokens": request["max_tokens"]}
    return None


def refuse_error(body: object) -> None:
    """A gateway that has already sent its 200 can only put an error in the body."""
    match body:
        case {"error": error} | {"choices": [{"error": error}]} | [{"error": error}] if error:
            raise Refusal("wire.error_in_reply", detail=_sentence(error))
        case dict() if not any(map(body.get, ("choices", "output", "content"))):
            if any(isinstance(body.get(key), str) for key in WORDS_AT):
                raise Refusal("wire.error_in_reply", detail=_sentence(body))


def _detail(body: str) -> str:
    with suppress(Refusal):
        return _sentence(strict_json.parse(body))
    return _sentence(body)


def _sentence(found: object) -> str:
    """The server's own words. Gemini puts a list round its error."""
    if isinstance(found, list) and found:
        found = found[0]
    for key in ("error", *WORDS_AT):
        if isinstance(found, dict):
            found = found.get(key) or found
    return printable(str(found).strip(), MAX_DETAIL) or "-"


def settings_for(vendor: str, model: str, base_url: str | None, chosen: Json) -> Settings:
    """The settings that suit this server, or the vendor's own, apart from those `chosen`."""
    compatible = base_url is not None and is_compatible(base_url)
    mixed = base_url is not None and _is_under(base_url, MIXED_HOSTS)
    api = "responses" if vendor == "openai" and not (compatible or mixed) else "chat"
    if vendor == "openai" and (base_url or "").rstrip("/").endswith(PATHS["responses"]):
        api = "responses"
    settings = Settings(vendor, model, compatible=compatible, **{"api": api, **chosen})
    if vendor == "anthropic" and not compatible and settings.temperature is not None:
        raise Refusal("wire.no_temperature")
    return settings


def is_compatible(base_url: str) -> bool:
    """Whether this is someone's imitation of a vendor's server. A bad address is refused."""
    return not _is_under(base_url, (*VENDOR_HOSTS, *MIXED_HOSTS))


def is_vendors_own(vendor: str, base_url: str) -> bool:
    return _is_under(base_url, (OWN_HOSTS[vendor],)) and urlsplit(base_url).scheme == "https"


def _is_under(base_url: str, hosts: tuple[str, ...]) -> bool:
    with suppress(ValueError):
        parts = urlsplit(base_url)
        plain = base_url.isprintable() and not set(base_url) & set(" \\@?#")
        if plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            name = "." + parts.hostname.removesuffix(".")
            return any(name.endswith(f".{host}") for host in hosts)
    raise Refusal("wire.bad_address")


def sdk_base(vendor: str, base_url: str) -> str:
    """Anthropic's SDK adds `/v1` and OpenAI's does not. Let the same address serve for both."""
    # Providers' guides show the whole address that is posted to, so that is what people paste.
    base = re.sub(r"/(chat/completions|responses|messages)$", "", base_url.rstrip("/"))
    if vendor == "anthropic":
        return base.removesuffix("/v1")
    if urlsplit(base).path:
        return base
    return f"{base}/openai/v1" if base.lower().endswith(".azure.com") else f"{base}/v1"


def url(vendor: str, base_url: str) -> str:
    """The address that the SDK would post to. `vendor` may be any `Settings.shape`."""
    return sdk_base(vendor, base_url) + PATHS[vendor]
