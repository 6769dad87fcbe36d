"""The stand-in's replies are held to the SDKs' types, and it never trips on a request."""

import copy

import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

from agent_learning.lessons.workshop import worked
from agent_learning.workshop.grader.script import Fault
from agent_learning.workshop.grader.shapes import SHAPES, anthropic, openai
from tests.wire.sdk_types import check_reply, check_request
from tests.workshop import grader
from tests.workshop.grader import PART_ONE

SCENARIOS = [name for stage in PART_ONE for name in grader.scenario_names(stage)]


@pytest.mark.parametrize("shape", SHAPES)
def test_replies_and_the_worked_agents_requests_are_what_the_sdk_describes(shape):
    for name in SCENARIOS:
        exchanges = grader.watch(worked.source(7, shape), name, shape)[0].exchanges
        for exchange in exchanges:
            check_reply(shape, exchange.reply)
        # Only compatible servers send these fields, and the SDK's request types drop them.
        if shape != "openai" or name not in ("signature", "signed-run"):
            check_request(shape, exchanges[-1].request | {"model": "any"})


def test_the_known_parameters_are_the_sdks():
    assert set(CompletionCreateParamsNonStreaming.__annotations__) == openai.PARAMETERS
    assert set(MessageCreateParamsNonStreaming.__annotations__) <= anthropic.PARAMETERS


def test_a_refusal_is_a_400_that_raises_in_the_agent():
    source = worked.source(3).replace("[message, *answers]", "answers")
    conversation = grader.check(source).failure.conversation
    last = conversation.exchanges[-1]
    assert (last.status, last.reply["error"]["type"]) == (400, "invalid_request_error")
    assert conversation.traceback.endswith(f"HTTPError: 400: {last.reply['error']['message']}")


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("shape", SHAPES)
def test_any_value_anywhere_in_a_request_is_read_or_refused(shape):
    good = grader.watch(worked.source(7, shape), "signature", shape)[0].exchanges[-1].request
    odd = st.sampled_from([None, True, 0, "", "user", [], [[]], [{}], ["a"], {}, {"type": []}])

    @settings(max_examples=400)
    @given(st.integers(0, len(list(places(good))) - 1), odd)
    def holds(number, value):
        request = copy.deepcopy(good)
        holder, key = list(places(request))[number]
        holder[key] = value
        try:
            assert SHAPES[shape].read(request).entries
        except Fault as fault:
            assert fault.said

    holds()
