from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL, STALE_EDIT


def revert(world, commit):
    assert world.cli("revert", world.git("rev-parse", "--short", commit)).code == 0


def test_reverting_a_fix_that_was_put_back_reopens_the_finding(world):
    finding = world.opened(*STALE_EDIT)
    world.review().tap("Apply")
    world.write("AGENTS.md", AGENTS_TEXT)
    world.analyse()
    world.review().tap("Apply again")

    revert(world, "HEAD")

    [reopened] = world.analyse()
    assert (reopened["id"], reopened["outcome"]) == (finding["id"], None)
    assert reopened["patch"] is None or reopened["patch"]["new_text"] != finding["patch"]["new_text"]
    assert "overwrote" not in world.review().text


def test_reverting_either_file_of_a_correction_reopens_the_finding(world):
    world.write("AGENTS.md", f"{AGENTS_TEXT}\nWater with `sh bin/water.sh due`.\n")
    world.chats(2, *MISLED, ago=HOUR)
    [finding] = world.analyse()
    world.review().tap("Apply").tap("Apply")
    assert world.analyse() == []

    revert(world, world.git("log", "-1", "--format=%H", "--", SKILL))

    assert [found["id"] for found in world.analyse()] == [finding["id"]]
