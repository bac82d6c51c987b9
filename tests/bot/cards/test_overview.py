import time

import pytest

from bot.app.report import write_report
from bot.cards.card import Act, Action
from bot.cards.pushes import push_cards
from store.sqlite import runs
from store.sqlite.runs import Run
from tests.support.world import DAY, HOUR, MISLED, STALE_EDIT, Owner, missing_command


@pytest.fixture
def owner(world):
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    world.analyse()
    return world.review()


def test_the_list_opens_a_rejected_finding_and_takes_it_back(world, owner):
    owner.type("reject: no").tap("Stop")
    assert "Uses the wrong path" in owner.type("list").tap("Rejected: 1").text
    assert "1/2 · Uses the wrong path" in owner.tap("1. ").tap("Undo").text
    assert "no finding `fffff`" in owner.tap_action(Action(Act.OPEN, value="fffff")).text


def test_the_history_leads_with_changes_and_has_one_line_for_all_skips(world, owner):
    owner.tap("Apply").tap("Skip")
    world.review().tap("Skip")
    text = Owner(world, "1").type("Co jsem už rozhodl?").text
    assert text.index("Applied to") < text.index("Skipped ×2")
    assert text.count("Skipped") == 1


def test_later_hides_a_finding_for_a_week(world, owner, monkeypatch):
    assert "Still open: 1" in owner.type("later").tap("Stop").text
    now = time.time()
    for days, place in ((6, "1/1"), (8, "1/2")):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY)
        assert world.review().text.startswith(place)


def test_news_restarts_the_review_and_comes_first(world, owner, monkeypatch):
    owner.tap("Skip")
    later = time.time() + HOUR
    monkeypatch.setattr(time, "time", lambda: later)
    world.chats(2, *missing_command("pip"), ago=2 * HOUR)
    world.analyse()
    assert world.review().text.startswith("1/3 · Runs `pip`")


def test_a_push_counts_what_it_does_not_name(world):
    world.chats(2, *(call for n in range(5) for call in missing_command(f"tool{n}")), ago=HOUR)
    world.analyse()
    pushes = world.pushes()
    [card] = world.within(lambda app: push_cards(app, pushes)).values()
    assert "and 2 more" in [block.text for block in card.blocks]


@pytest.mark.parametrize(
    ("cost", "said"),
    [
        (None, "Tokens used: 900."),
        (0.004, "Tokens used: 900. The provider states a cost under $0.01."),
        (1.239, "Tokens used: 900. The provider states a cost of $1.24."),
    ],
)
def test_the_status_and_the_report_give_a_runs_tokens_and_its_stated_cost(world, cost, said):
    run = Run(time.time(), 0, tokens=900, cost=cost)
    world.within(lambda app: runs.add(app.db, run))
    assert said in Owner(world, "1").tap_action(Action(Act.STATUS)).text.split("\n")
    assert said in world.within(lambda app: write_report(app, run)).read_text()
