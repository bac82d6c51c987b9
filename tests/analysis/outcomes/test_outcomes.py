import time

import pytest

from analysis.outcomes.verdict import mostly_holds, sessions_needed, verdict_of
from store.records.finding import Share
from tests.support.clock import clock_moved
from tests.support.world import (
    AGENTS_TEXT,
    CLEAN_EDIT,
    DAY,
    HOUR,
    MISLED,
    RIGHT_PATH,
    SKILL,
    SKILL_TEXT,
    STALE_EDIT,
    read,
    sh,
)


@pytest.mark.parametrize(
    ("before", "since", "verdict"),
    [
        ((14, 40), (0, 31), "worked"),
        ((14, 40), (0, 0), "too_early"),
        ((14, 40), (0, 6), "too_early"),
        ((14, 40), (4, 12), "too_early"),
        ((2, 2), (0, 500), "too_early"),
        ((2, 60), (0, 200), "too_early"),
        ((30, 60), (40, 80), "no_effect"),
        ((6, 60), (20, 30), "worse"),
    ],
)
def test_verdicts(before, since, verdict):
    assert verdict_of(Share(*before), Share(*since)) == verdict


def test_the_sessions_still_needed_are_just_enough():
    needed = sessions_needed(Share(14, 40), Share(0, 3))
    assert [verdict_of(Share(14, 40), Share(0, 3 + more)) for more in (needed - 1, needed)] == ["too_early", "worked"]


@pytest.fixture
def fixed(world):
    """The id of a finding that hit 14 of 20 sessions, and whose rule has just been applied."""
    for number in range(20):
        world.chat(*(STALE_EDIT if number % 10 < 7 else CLEAN_EDIT), ago=DAY)
    [finding] = world.analyse()
    world.review().tap("Apply")
    return finding["id"]


def after(world, finding_id, count=0, *calls):
    world.chats(count, *calls)
    world.analyse()
    finding = world.finding(finding_id)
    return finding["status"], finding["outcome"] and finding["outcome"]["verdict"], len(world.pushes())


def test_a_fix_works_stays_quiet_through_a_slip_and_wakes_on_a_relapse(world, fixed):
    assert after(world, fixed, 30, sh("date")) == ("applied", "too_early", 1)  # no edit, so no chance to err
    assert "more sessions" in world.cli("history").out
    assert after(world, fixed, 15, *CLEAN_EDIT) == ("applied", "worked", 1)
    assert "It worked. None in the 15 sessions since; before, 14 in 20." in world.cli("history").out
    assert after(world, fixed, 1, *STALE_EDIT) == ("applied", "worked", 1)
    with clock_moved(8):
        assert after(world, fixed, 6, *STALE_EDIT)[::2] == ("open", 2)
        assert after(world, fixed)[::2] == ("open", 2)


def test_an_overwritten_fix_is_offered_again_at_the_same_odds(world, fixed):
    with_fix = world.read("AGENTS.md")
    world.write("AGENTS.md", AGENTS_TEXT)
    assert after(world, fixed) == ("applied", "overwritten", 2)
    assert after(world, fixed, 1, *STALE_EDIT) == ("open", "overwritten", 2)

    owner = world.review()
    assert "vanished" in owner.text
    assert "~40%" in owner.text
    owner.tap("Apply")
    assert world.read("AGENTS.md") == with_fix


def test_a_fix_that_is_put_back_is_no_longer_overwritten(world, fixed):
    world.write("AGENTS.md", AGENTS_TEXT)
    after(world, fixed)
    world.git("checkout", "AGENTS.md")
    assert after(world, fixed) == ("applied", "too_early", 2)


def test_plain_git_revert_is_recognised(world, fixed):
    world.git("revert", "--no-edit", "HEAD")
    assert after(world, fixed) == ("open", None, 1)
    assert " REVERTED " in "".join(world.audit())


def test_where_a_fix_mostly_holds_good_enough_is_recommended(world, fixed):
    world.chats(4, *CLEAN_EDIT)
    assert after(world, fixed, 1, *STALE_EDIT) == ("open", "too_early", 1)

    owner = world.review()
    assert "In 1 of the 5 sessions since; before, 14 in 20." in owner.text.split("\n")[1]
    assert "Recommended: Good enough" in owner.text
    owner.tap("Good enough")
    assert after(world, fixed, 1, *STALE_EDIT)[::2] == ("applied", 1)


def test_a_rule_with_no_effect_is_offered_for_removal(world, fixed):
    world.chats(15, *CLEAN_EDIT)
    assert after(world, fixed, 45, *STALE_EDIT)[:2] == ("open", "no_effect")

    assert "removes it" in (owner := world.review()).text
    owner.tap("Apply")

    assert world.read("AGENTS.md") == AGENTS_TEXT
    assert after(world, fixed) == ("open", None, 1)


@pytest.mark.parametrize(("later", "heading_stays"), [("\n### Mine\n", True), ("\n## Mine\n", False)])
def test_a_removal_leaves_a_heading_that_still_heads_something(world, fixed, later, heading_stays):
    world.write("AGENTS.md", world.read("AGENTS.md") + later)
    world.chats(15, *CLEAN_EDIT)
    after(world, fixed, 45, *STALE_EDIT)
    world.review().tap("Apply")
    text = world.read("AGENTS.md")
    assert ("Lessons learned" in text, "from memory" in text, text.endswith(later)) == (heading_stays, False, True)


def test_a_chat_that_spans_the_fix_stays_in_the_baseline(world):
    finding = world.opened(*MISLED)
    world.review().tap("Apply")
    assert world.finding(finding["id"])["outcome"]["before"] is None
    world.chat(*MISLED, key="telegram:1")
    world.analyse()

    owner = world.review()

    assert "In 1 of the 1 session since; before, 2 in 2." in owner.text
    assert "hard stop" in owner.text
    assert "+**STOP before" in owner.diff


def test_a_skills_fix_is_measured_only_where_the_skill_is_used(world):
    finding = world.opened(*MISLED)
    world.review().tap("Apply")
    world.chats(5, sh("date"))
    after(world, finding["id"], 2, read(SKILL), RIGHT_PATH)
    assert world.finding(finding["id"])["outcome"]["since"] == {"hits": 0, "sessions": 2}


def test_the_onset_names_the_commit_that_brought_the_causing_line(world, monkeypatch):
    world.write(SKILL, "# Plants\n")
    world.commit(SKILL)
    world.chats(12, read(SKILL), RIGHT_PATH, ago=5 * DAY)
    world.write(SKILL, SKILL_TEXT)
    monkeypatch.setenv("GIT_AUTHOR_DATE", f"{int(time.time() - DAY)} +0000")
    world.commit(SKILL, message="dream: tidy the skills")
    world.chats(5, *MISLED, ago=HOUR)
    world.analyse()

    text = world.review().tap("Evidence").text

    assert "after 12 sessions without it" in text
    assert f"The agent's own commit `{world.git('rev-parse', '--short=7', 'HEAD')}`" in text


def test_good_enough_is_not_recommended_on_what_may_be_luck():
    assert not mostly_holds(Share(2, 34), Share(1, 37))
