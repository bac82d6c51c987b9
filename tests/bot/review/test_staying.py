"""Fixes that stay: overwritten ones, exported ones, and those that the owner made some other way."""

import subprocess

import pytest

from bot.cards.pushes import push_cards
from tests.support.clock import clock_moved
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, REFLECT, SKILL, SKILL_TEXT, STALE_EDIT, Owner


def pushed(world):
    """An owner who has the latest push before them."""
    owner, latest = Owner(world, "1"), world.pushes()[-1:]
    owner.cards = list(world.within(lambda app: push_cards(app, latest)).values())
    return owner


@pytest.fixture
def overwritten(world):
    """The id of a finding whose fix a deploy has just overwritten."""
    finding = world.opened(*MISLED)
    world.review().tap("Apply")
    world.write(SKILL, SKILL_TEXT)
    world.analyse()
    return finding["id"]


def test_an_overwritten_fix_is_pushed_once_and_one_tap_puts_it_back(world, overwritten):
    world.analyse()
    finding = world.finding(overwritten)
    assert (finding["status"], finding["outcome"]["verdict"], len(world.pushes())) == ("applied", "overwritten", 2)
    assert world.read(SKILL) == SKILL_TEXT
    again = (owner := pushed(world)).action("Apply again")

    assert "Committed" in owner.tap_action(again).text

    assert "skills/plants/bin/water.sh" in world.read(SKILL)
    assert "out of date" in owner.tap_action(again).text


def test_apply_again_is_bound_to_the_pushed_diff_and_destination(world, overwritten):
    owner = pushed(world)
    world.git("checkout", "-qb", "other")
    assert "no longer as on the card" in owner.tap("Apply again").text
    assert ("branch `other`" in owner.text, world.read(SKILL)) == (True, SKILL_TEXT)


def test_a_fix_that_is_left_out_is_quiet_until_the_mistake_returns(world, overwritten):
    pushed(world).tap("Leave it out")
    assert (world.analyse(), world.review().text) == ([], "Nothing to review.")
    world.chat(*MISLED)
    with clock_moved(8):
        assert (len(world.analyse()), len(world.pushes())) == (1, 3)


def test_overwriting_the_first_of_two_fixes_is_no_failure(world):
    world.write("skills/herbs/SKILL.md", SKILL_TEXT)
    finding = world.opened(*MISLED)
    world.review().tap("Apply").tap("Apply")
    fixed = world.read(SKILL)
    world.write(SKILL, SKILL_TEXT)
    world.chat(*MISLED)
    world.analyse()
    assert world.finding(finding["id"])["outcome"]["verdict"] == "overwritten"
    world.review().tap("Apply again")
    assert (world.read(SKILL), world.analyse()) == (fixed, [])


def test_a_reworded_rule_comes_back_even_without_the_rule_that_it_replaced(world):
    world.opened(*STALE_EDIT)
    world.review().tap("Apply")
    world.chat(*STALE_EDIT)
    world.analyse()
    world.review().tap("Apply")
    reworded = world.read("AGENTS.md")
    world.write("AGENTS.md", AGENTS_TEXT)
    world.analyse()
    pushed(world).tap("Apply again")
    world.analyse()
    assert (world.read("AGENTS.md"), world.review().text) == (reworded, "Nothing to review.")


def test_a_return_after_already_handled_is_a_regression(world):
    finding = world.opened(*MISLED)
    world.review().tap("Reject").tap("Already handled")
    assert world.analyse() == []
    assert world.finding(finding["id"])["handled"]
    world.chat(*MISLED)
    [back] = world.analyse()
    assert (back["regression"], back["applied"], len(world.pushes())) == (True, None, 1)
    assert "though you marked it as handled" in world.review().text


def test_a_reverted_rule_is_not_offered_for_another_file_and_can_be_rejected_too(world):
    finding = world.opened(*STALE_EDIT)
    owner = world.review().tap("Apply").tap("Revert")
    assert world.analyse()[0]["patch"]["file"] == "AGENTS.md"
    owner.tap("Reject it too")
    assert world.finding(finding["id"])["status"] == "rejected"


def test_an_export_applies_to_a_second_repository_and_can_be_repeated(world):
    windows = AGENTS_TEXT.replace("\n", "\r\n").removesuffix("\r\n")
    world.write("AGENTS.md", windows)
    source = world.home / "source"
    world.commit("AGENTS.md", SKILL)
    world.git("clone", "-q", ".", str(source))
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    world.analyse()
    world.review().tap("Apply").tap("Apply")
    fixed = {name: world.read(name).encode() for name in ("AGENTS.md", SKILL)}
    world.write(SKILL, SKILL_TEXT)  # an overwritten fix is exported too

    def export(*flags):
        command = [*REFLECT, "--config", world.config_path, "export", *flags]
        return subprocess.run(command, cwd=source, capture_output=True, check=True).stdout

    patch = export()
    assert export("--against", ".") == patch
    subprocess.run(["git", "apply"], cwd=source, input=patch, capture_output=True, check=True)
    assert {name: (source / name).read_bytes() for name in fixed} == fixed
    assert export("--against", ".") == b""


def test_an_export_shows_no_secret(world):
    world.write(SKILL, SKILL_TEXT + "password=hunter2hunter2\n")
    world.opened(*MISLED)
    world.review().tap("Apply")
    result = subprocess.run([*REFLECT, "export"], capture_output=True, text=True)
    assert (result.returncode, result.stdout, "Left out" in result.stderr) == (1, "", True)
