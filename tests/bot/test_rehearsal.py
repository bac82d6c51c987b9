"""Rehearsal as the owner meets it: in a run, in `stats`, and in the review."""

import json

import pytest

from tests.support.model import Failure, ModelServer
from tests.support.rehearsal import BARE, COPIES_THE_SKILL, FULL, heeds, open_off_path, run
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL


@pytest.fixture
def agent(world):
    """The agent's own model, in a world that has no other."""
    with ModelServer(COPIES_THE_SKILL) as server:
        world.configure(rehearsal={"base_url": server.url, "name": "own", "tries": 2})
        yield server


def test_stats_and_a_dry_run_foresee_what_the_run_asks(world, agent):
    world.chats(2, *MISLED, ago=HOUR)
    figures = json.loads(world.cli("stats", "--json").out)
    world.cli("analyze", "--dry-run")
    written = {path.read_text() for path in world.state.rglob("rehearsal-*.txt")}
    assert agent.requests == []
    world.analyse()
    assert written == {request.prompt for request in agent.requests}
    assert figures["rehearsals"] == 1
    assert sum(len(request.prompt) for request in agent.requests) / 4 < figures["rehearsal_tokens"] <= figures["tokens"]


def test_a_model_that_is_down_does_not_fail_the_run_or_hold_the_push(world, agent):
    agent.answer = Failure(401, "no such key")
    finding = world.opened(*MISLED)
    assert finding["patch"]["file"] == SKILL
    assert (finding["id"],) in [push.findings for push in world.pushes()]


def test_the_winner_stays_on_offer_and_the_other_files_follow_it(world, agent):
    agent.answer = heeds(FULL, then=run(FULL), otherwise=run(BARE))
    world.write("skills/seeds/SKILL.md", "Sow with `uv run sow.py`.\n")
    open_off_path(world)
    asked = len(agent.requests)
    [finding] = world.analyse()
    assert (finding["patch"]["file"], len(agent.requests)) == (SKILL, asked)
    owner = world.review()
    assert f"+Plan with `{FULL}`." in owner.diff
    assert "+Sow with `~/.local/bin/uv run sow.py`." in owner.tap("Apply").diff
    assert world.read("AGENTS.md") == AGENTS_TEXT
