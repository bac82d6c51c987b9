"""What the agent went on with becomes a patch unasked only if it cannot be another job."""

from bot.cards.card import Act
from tests.support.world import AGENTS_TEXT, HOUR, SKILL, read, sh

ADDRESS = "Ask `curl http://nas.example:{}/pots/<name>` for a pot.\n"


def moved_port(world):
    world.write(SKILL, ADDRESS.format(80))
    for name in ("basil", "mint", "sage"):
        failing = sh(f"curl http://nas.example:80/pots/{name}", "curl: (7) Connection refused", 7)
        world.chat(read(SKILL), failing, sh(f"curl http://nas.example:81/pots/{name}", "wet"), ago=HOUR)
    [finding] = world.analyse()
    return finding


def acts(owner):
    return {button.action.act for row in owner.card.buttons for button in row}


def test_a_proven_retry_corrects_the_line_that_asks_for_the_failing_form(world):
    world.write(SKILL, "Run `sh news.sh <topic>`, then `sh other.sh now`.\n")
    for topic in ("art", "tea", "jam"):
        failing = sh(f"sh news.sh {topic}", "news.sh: 4: Syntax error", 2)
        world.chat(read(SKILL), failing, sh(f"bash news.sh {topic}"), ago=HOUR)
    world.analyse()

    world.review().tap("Apply")

    assert world.read(SKILL) == "Run `bash news.sh <topic>`, then `sh other.sh now`.\n"


def test_a_suggestion_has_no_patch_until_the_owner_asks_and_no_commit_until_apply(world):
    finding = moved_port(world)
    assert finding["patch"] is None
    assert "`curl http://nas.example:81/pots/<…>`" in finding["handover"]
    owner = world.review()
    assert "In 3 sessions it went on with `curl http://nas.example:81/pots/<…>`" in owner.text
    assert "▸ `curl http://nas.example:80/pots/sage`\n" in owner.text
    assert finding["cause"]["file"] == SKILL
    assert Act.APPLY not in acts(owner)

    owner.tap("Same job")
    assert Act.ADOPT not in acts(owner)
    assert "on your word, so there is no estimate" in owner.text
    assert world.read(SKILL) == ADDRESS.format(80)
    world.analyse()
    world.review().tap("Apply")

    assert (world.read(SKILL), world.read("AGENTS.md")) == (ADDRESS.format(81), AGENTS_TEXT)


def test_an_adopted_suggestion_can_be_discarded(world):
    finding = moved_port(world)

    owner = world.review().type("adopt").tap("Discard")

    assert Act.ADOPT in acts(owner)
    assert world.finding(finding["id"])["patch"] is None


def test_a_card_with_no_suggestion_adopts_nothing(world):
    finding = world.opened(sh("frob now", "sh: 1: frob: not found", 127))

    world.review().type("adopt")

    assert world.finding(finding["id"])["patch"] is None
