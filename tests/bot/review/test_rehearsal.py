"""Rehearsal as the owner meets it: in a run, in `stats`, and in the review."""

import asyncio
import json
import threading

import pytest

from bot.review.conversation import Conversation
from tests.support.model import Failure, ModelServer
from tests.support.rehearsal import BARE, COPIES_THE_SKILL, FULL, RIGHT, heeds, open_off_path, run
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL, SKILL_TEXT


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


def test_with_no_section_a_patch_is_rehearsed_only_on_a_tap(world):
    world.opened(*MISLED)
    with ModelServer(COPIES_THE_SKILL) as server:
        world.configure(model={"base_url": server.url, "name": "judge"})
        assert json.loads(world.cli("stats", "--json").out)["rehearsals"] == 0
        owner = world.review()
        assert ("Rehearsed" in owner.text, server.requests) == (False, [])

        assert "the mistake in 6 without the patch, in 0 with it" in owner.tap("Rehearse").text

    assert "Rehearse" not in [button.action.act.title() for row in owner.card.buttons for button in row]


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


def test_the_counts_are_shown_until_the_file_changes(world, agent):
    finding = world.opened(*MISLED)
    assert finding["rehearsal"] == {"tries": 2, "without": 2, "with": 0, "model": "own"}
    assert "Rehearsed 2 times: the mistake in 2 without the patch, in 0 with it (`own`)." in world.review().text
    world.write(SKILL, f"{SKILL_TEXT}\nBe gentle.\n")
    assert "Rehearsed" not in world.review().text
    assert world.finding(finding["id"])["rehearsal"] is None


def test_the_card_says_that_it_offers_the_next_step(world, agent):
    agent.answer = heeds("STOP", then=run(FULL), otherwise=run(BARE))
    open_off_path(world)
    owner = world.review()
    assert "STOP" in owner.diff
    assert "The mistake survived a milder patch" in owner.text


def test_an_edit_loses_the_counts_and_gets_its_own_with_one_tap(world, agent):
    world.opened(*MISLED)
    owner = world.review().type(f"edit: Run `{RIGHT}`.")
    assert "Rehearsed" not in owner.text
    agent.queue(Failure(401, "no such key"))
    assert "Rehearsed" not in owner.tap("Rehearse").text
    assert "the mistake in 2 without the patch, in 0 with it" in owner.tap("Rehearse").text
    agent.answer = "Hello!"
    assert "shows nothing" in owner.type("edit: Look around.").tap("Rehearse").text


def test_the_review_goes_on_while_an_edit_is_rehearsed(world, agent):
    world.opened(*MISLED)
    owner = world.review().type(f"edit: Run `{RIGHT}`.")
    applied, asked = threading.Event(), len(agent.requests)
    agent.answer = lambda messages: applied.wait(60) and COPIES_THE_SKILL(messages)

    async def work(app):
        conversation = Conversation(app, "1")

        async def tap(label):
            return [card async for card in conversation.tap(owner.action(label))]

        rehearsing = asyncio.create_task(tap("Rehearse"))
        await asyncio.sleep(0)
        await tap("Rehearse")
        await tap("Apply")
        applied.set()
        return await rehearsing

    assert "the counts were not kept" in world.within(work)[-1].blocks[0].text
    assert f"Run `{RIGHT}`." in world.read(SKILL)
    assert len(agent.requests) - asked == 4
