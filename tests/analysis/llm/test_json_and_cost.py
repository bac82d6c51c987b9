import math

import pytest

from analysis.llm.budget import open_model
from analysis.llm.errors import ModelError
from analysis.llm.settings import ModelSettings
from tests.support.claude_code import ClaudeCode, result, started
from tests.support.model import DONE, Events, Failure, ModelServer, delta

QUESTION = [{"role": "user", "content": "Answer in JSON."}]


@pytest.fixture
def server():
    with ModelServer("{}") as server:
        yield server


async def ask_twice(settings, **options):
    async with open_model(settings, math.inf, math.inf) as model:
        for _ in range(2):
            assert await model.complete(QUESTION, max_tokens=100, **options) == "{}"
    return model


def formats(server):
    return [request.body.get("response_format") for request in server.requests]


@pytest.mark.parametrize(("as_json", "sent"), [(True, {"type": "json_object"}), (False, None)])
async def test_json_is_asked_for_only_where_the_caller_wants_it(server, as_json, sent):
    await ask_twice(server.settings(), as_json=as_json)
    assert formats(server) == [sent, sent]


@pytest.mark.parametrize(
    "refusal",
    [
        Failure(400, "'response_format.type' must be 'json_schema' or 'text'"),
        Failure(400, "JSON mode is not enabled for this model"),
        Failure(404, "No endpoints found that support response_format"),
    ],
)
async def test_a_format_that_is_refused_is_not_sent_again(server, refusal):
    server.queue(refusal)
    await ask_twice(server.settings(), as_json=True)
    assert formats(server) == [{"type": "json_object"}, None, None]


async def test_the_refusal_of_another_parameter_keeps_the_format(server):
    server.queue(Failure(400, {"message": "Unsupported parameter", "param": "max_tokens"}))
    await ask_twice(server.settings(), as_json=True)
    assert all(formats(server))


async def test_a_request_that_is_rejected_without_a_format_too_fails(server):
    server.answer = Failure(400, "Bad request")
    with pytest.raises(ModelError, match="model-request-rejected"):
        await ask_twice(server.settings(), as_json=True)
    assert len(server.requests) == 2


@pytest.mark.parametrize(("stated", "total"), [(0.125, 0.25), (0, 0.0), (None, None), ("free", None), (-1, None)])
async def test_the_cost_is_the_sum_of_what_the_provider_states(server, home, stated, total):
    server.answer = Events([delta("stop", content="{}"), {"choices": [], "usage": {"cost": stated}}, DONE])
    assert (await ask_twice(server.settings())).cost == total
    ClaudeCode(home / ".local" / "bin").play(started(), result("{}", total_cost_usd=stated))
    assert (await ask_twice(ModelSettings(program="claude"))).cost == total
