"""At every git call of Apply and of revert, reflect is killed or the agent commits; then the agent may edit."""

import itertools
from contextlib import suppress

import pytest

from bot.app import decisions
from bot.review.deck import Deck
from store.sqlite.cases import live_cases
from store.text.problem import Problem
from tests.support.meddling import Saved, before_each_git_call
from tests.support.world import MISLED, SKILL, SKILL_TEXT

FIX = "plants/bin"
EDIT = "By the agent.\n"
edits = pytest.mark.parametrize("edit", ["", EDIT], ids=["alone", "then an edit"])


@pytest.fixture(params=["apply", "revert"])
def change(request, world):
    """A change that is ready to run. Apply's file is ignored, so it also makes a checkpoint."""
    world.opened(*MISLED)
    owner = world.review()
    if request.param == "revert":
        owner.tap("Apply")
        sha = world.git("rev-parse", "HEAD")
        return lambda app: decisions.revert(app, sha)

    async def apply(app):
        async with (deck := Deck(app, "1")).in_use():
            [case] = await live_cases(app.db)
        await decisions.apply(app, case, deck.shown.approval, None)

    return apply


def append(world, text):
    with (world.path / SKILL).open("a") as file:
        file.write(text)


def is_fixed(world, edit):
    """After a restart. The file, the index, the branch and the journal must agree, and the edit must be there."""
    [case] = world.within(lambda app: live_cases(app.db))
    fixed, text = case.standing.fix is not None, world.read(SKILL)
    assert text == (SKILL_TEXT.replace("bin/", "skills/plants/bin/") if fixed else SKILL_TEXT) + edit
    assert (FIX in world.git("show", f"HEAD:{SKILL}", check=False)) == fixed
    assert world.git("diff", "--cached", "--name-only") == ""
    assert sorted(path.name for path in (world.path / SKILL).parent.iterdir()) == ["SKILL.md", "bin"]
    return fixed


@edits
def test_killed_at_every_git_call(world, change, edit):
    moments = []
    with before_each_git_call(lambda _: moments.append(Saved(world))):
        world.within(change)

    outcomes = []
    for moment in moments:
        moment.restore()
        append(world, edit)
        outcomes.append(is_fixed(world, edit))

    assert len(list(itertools.groupby(outcomes))) == 2  # absent up to one call, and whole from then on


@edits
def test_the_agent_commits_all_at_every_git_call(world, change, edit):
    start, calls = Saved(world), []
    with before_each_git_call(calls.append):
        world.within(change)
    wanted = is_fixed(world, "")

    for number in range(len(calls)):
        start.restore()
        reported = raced(world, change, number, edit)
        assert reported or edit, "only an edit is a reason to refuse"
        assert (is_fixed(world, edit) == wanted) == reported


def raced(world, change, number, edit):
    """Runs the change with the agent stepping in at that call. Returns whether it was reported as made."""
    counter = itertools.count()

    def agent(_):
        if next(counter) == number:
            world.write("SOUL.md", "# Soul, dreamt\n")
            world.git("commit", "-qam", "dream")
            append(world, edit)

    with before_each_git_call(agent), suppress(Problem):
        world.within(change)
        return True
    return False
