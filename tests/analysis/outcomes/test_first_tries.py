"""A fix has worked once the right form comes first in five sessions, where every session before began wrongly."""

import pytest

from bot.cards.card import Act, Action
from tests.support.world import DAY, MISLED, RIGHT_PATH, SKILL, WRONG_PATH, Owner, read, sh

RIGHT = (read(SKILL), RIGHT_PATH)


@pytest.fixture
def fix(world):
    """Applies the patch for a path that failed in two sessions, and gives a way to go on and see the outcome."""

    def apply():
        finding = world.opened(*MISLED)
        world.review().tap("Apply")

        def after(count, *calls):
            world.chats(count, *calls)
            world.analyse()
            found = world.finding(finding["id"])
            return found["status"], found["outcome"]["verdict"]

        return after

    return apply


def test_five_right_first_tries_prove_a_fix_and_the_status_leads_with_it(world, fix):
    after = fix()
    assert after(4, *RIGHT) == ("applied", "too_early")
    assert "about 1 more session." in world.cli("history").out
    assert after(1, *RIGHT) == ("applied", "worked")
    assert after(2, *RIGHT) == ("applied", "worked")

    title, lead, line, *_ = Owner(world, "1").tap_action(Action(Act.STATUS)).text.split("\n")

    assert (title, lead) == ("Status", "One fix has worked, and saved about 7 calls.")
    assert line.startswith("✅ Fixed: Uses the wrong path")
    assert "`skills/plants/bin/water.sh` worked at the first try in 5 sessions of 5." in line


@pytest.mark.parametrize(
    "calls",
    [
        pytest.param([read(SKILL)], id="the skill is only read"),
        pytest.param([read(SKILL), sh("sh skills/plants/bin/water.sh due", "Error: no pump", 1)], id="it fails too"),
        pytest.param([read(SKILL), sh("ls skills/plants/bin/water.sh", "water.sh")], id="it is only listed"),
        pytest.param([read(SKILL), sh("sh bin/water.sh due", "basil"), RIGHT_PATH], id="the wrong form works now"),
    ],
)
def test_a_session_without_a_right_first_try_proves_nothing(fix, calls):
    assert fix()(6, *calls)[1] == "too_early"


def test_one_wrong_try_since_rules_the_short_proof_out(fix):
    after = fix()
    after(1, *MISLED)
    assert after(6, *RIGHT)[1] == "too_early"


def test_an_agent_that_was_sometimes_right_before_gets_no_short_proof(world, fix):
    world.chat(*RIGHT, ago=DAY)
    assert fix()(6, *RIGHT) == ("applied", "too_early")


def test_sessions_from_before_the_file_was_moved_do_not_stand_in_the_way(world, fix):
    world.chats(3, read(SKILL), sh(WRONG_PATH.arguments["command"], "basil"), ago=DAY)
    assert fix()(5, *RIGHT) == ("applied", "worked")


def test_a_short_proof_survives_one_slip_and_falls_with_the_second(fix):
    after = fix()
    after(5, *RIGHT)
    assert after(1, *MISLED) == ("applied", "worked")
    after(2, *RIGHT)
    assert after(1, *MISLED) == ("open", "too_early")
    assert after(0) == ("open", "too_early")
