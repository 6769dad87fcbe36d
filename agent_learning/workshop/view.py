"""A run of the learner's agent as a conversation to step through."""

from dataclasses import replace

from agent_learning.conversations.view import (
    ConversationView,
    Fault,
    Sent,
    exchanges_view,
    messages_in,
)
from agent_learning.messages import Message
from agent_learning.view import Detail
from agent_learning.workshop.report import Conversation, Exchange, Failure


def run_view(conversation: Conversation, failure: Failure | None = None) -> ConversationView:
    """A scenario's conversation, with what the agent printed, asked, returned or raised."""
    exchanges = conversation.exchanges
    view = exchanges_view([_sent(each) for each in exchanges], limit=conversation.max_request_bytes)
    view = replace(
        view,
        requests=[
            replace(request, afterwards=_afterwards(exchange))
            for request, exchange in zip(view.requests, exchanges, strict=True)
        ],
        opening=_details(printed=conversation.printed),
        ending=_details(returned=conversation.returned, raised=conversation.traceback),
        title=conversation.title,
        scripted=True,
    )
    return _marked(view, failure) if failure else view


def _marked(view: ConversationView, failure: Failure) -> ConversationView:
    mark, exchanges = failure.mark, failure.conversation.exchanges
    if mark.exchange is None:
        last = len(exchanges) - 1 if exchanges else None
        return replace(view, marked=last, fault=Fault(failure.sentence, "end"))
    message = None
    request = exchanges[mark.exchange].request
    if mark.message is not None and isinstance(listed := request.get("messages"), list):
        spans = view.requests[mark.exchange].sent
        sent = [index for span in spans for index in range(span.start, span.end)]
        message = sent[len(messages_in(request)) - len(listed) + mark.message]
    return replace(view, marked=mark.exchange, fault=Fault(failure.sentence, mark.part, message))


def _sent(exchange: Exchange) -> Sent:
    if exchange.reply and "error" in exchange.reply:
        said = exchange.reply["error"]["message"]
        return Sent(exchange.request, exchange.reply, f"{exchange.status}: {said}")
    return Sent(exchange.request, exchange.reply)


def _afterwards(exchange: Exchange) -> list[Detail]:
    asked = [
        Detail(Message("grader.approved" if each.approved else "grader.declined"), each.text)
        for each in exchange.questions
    ]
    called = [
        Detail(Message("grader.called"), f"host.{each.call}\n→ {each.returned}")
        for each in exchange.host_calls
    ]
    return asked + called + _details(printed=exchange.printed)


def _details(**texts: str | None) -> list[Detail]:
    return [Detail(Message(f"grader.{name}_label"), text) for name, text in texts.items() if text]
