"""Put each request and reply beside the step of the trace that it led to."""

import json
from collections.abc import Iterator
from dataclasses import replace

from agent_learning.messages import Message
from agent_learning.view import Detail, TraceView
from agent_learning.wire.session import Exchange, Session


def with_exchanges(view: TraceView, session: Session) -> TraceView:
    details = _details_by_step(session)
    events = [replace(event, details=[*event.details, *next(details, ())]) for event in view.events]
    return replace(view, events=events)


def exchange_details(number: int, exchange: Exchange) -> list[Detail]:
    return [
        Detail(Message("wire.request_title", number=number), pretty(exchange.request)),
        Detail(Message("wire.reply_title", number=number), pretty(exchange.reply)),
    ]


def pretty(body: object) -> str:
    return json.dumps(body, ensure_ascii=False, indent=2)


def _details_by_step(session: Session) -> Iterator[list[Detail]]:
    """In every loop a reply makes one step for each of its calls, and one step if it has none."""
    for number, exchange in enumerate(session.exchanges, 1):
        steps = max(1, len(session.shape.read(exchange.reply).calls))
        yield from [exchange_details(number, exchange)] * steps
