import io
import sys

from bot.cards.card import Act, Action
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, Owner, failing


def note(world, text):
    return Owner(world, "1").tap_action(Action(Act.NOTE, value=text))


def test_a_note_becomes_a_diff_and_writes_nothing_before_apply(world):
    before = world.snapshot()
    assert note(world, "Ask before you buy.").diff.endswith("\n+- Ask before you buy.")
    [finding] = world.analyse()
    assert (finding["title"], finding["patch"]["odds"], world.pushes()) == ("Ask before you buy", None, [])
    assert world.snapshot() == before

    note(world, "Ask before you buy.").tap("Apply")

    assert world.read("AGENTS.md").endswith("- Ask before you buy.\n")
    assert len(world.findings()) == 1


def test_a_note_with_a_secret_is_refused_and_not_stored(world):
    result = world.cli("note", "Sign in with password=hunter2hunter2")
    assert (result.code, "key or a password" in result.err, world.findings()) == (1, True, [])


def test_a_note_asks_for_its_workspace(world, monkeypatch):
    (shed := world.home / "shed").mkdir()
    world.table["workspace"].append({"name": "shed", "path": str(shed)})
    world.configure()
    assert note(world, "Lock up.").tap("shed").text.startswith("1/1 · shed: Lock up")
    assert world.cli("note", "Be kind.").code == 2
    monkeypatch.setattr(sys, "stdin", io.StringIO("ok\n"))
    assert "shed" not in world.cli("note", "--workspace", "home", "Be", "kind.").out
    assert world.read("AGENTS.md").endswith("- Be kind.\n")
    assert [world.cli("findings", "--workspace", name).out.count("Lock up") for name in ("home", "shed")] == [0, 1]
    assert world.cli("analyze", "--workspace", "barn").code == 2


def test_a_model_words_a_note_and_the_owners_words_can_be_had_back(world, model):
    patch = {"file": "AGENTS.md", "old_text": "", "new_text": "- Never buy anything unasked.\n"}
    model.answer = {"answers": [{"verdict": "mistake", "diagnosis": "It buys things unasked.", "patch": patch}]}
    owner = note(world, "It bought a kettle again")
    assert owner.diff.endswith("+- Never buy anything unasked.")
    assert owner.tap("Discard").diff.endswith("+- It bought a kettle again")


def test_a_card_with_no_patch_takes_a_rule_in_a_file_of_choice(world):
    world.opened(*[failing("weather", "HTTP 503")] * 2)
    world.review().tap("Edit").type("Say when the forecast is down.").tap("Another file").tap("SOUL.md").tap("Stop")
    world.analyse()
    world.review().tap("Apply")
    assert world.read("SOUL.md").endswith("- Say when the forecast is down.\n")
    assert world.read("AGENTS.md") == AGENTS_TEXT


def test_an_edit_has_no_odds_and_can_be_discarded(world):
    world.opened(*MISLED)
    proposed = (owner := world.review()).diff
    assert "%" not in owner.type("edit: Ask me.").text
    owner.tap("Stop")
    assert (owner := world.review().tap("Discard")).diff == proposed
    assert "~60%" in owner.text


def test_asking_for_another_file_moves_the_lesson_and_is_no_wording(world):
    world.opened(*MISLED)
    owner = world.review().type("uprav: dej to do AGENTS.md")
    assert "dej to" not in owner.text
    owner.tap("Apply")
    assert "`skills/plants/bin/water.sh`" in world.read("AGENTS.md")
    assert world.read(SKILL) == SKILL_TEXT


def test_only_an_instruction_file_can_be_chosen(world):
    world.opened(*MISLED)
    for name in ("../outside.md", "skills/plants/bin/water.sh"):
        assert "never written" in world.review().type(f"file: {name}").text


def test_an_escalation_keeps_the_owners_words(world):
    world.opened(*STALE_EDIT)
    world.review().type("edit: - Look first.").tap("Apply")
    world.chat(*STALE_EDIT)
    world.analyse()
    added = world.review().diff.rpartition("\n+")[2]
    assert ("Look first." in added, "from memory" in added) == (True, False)


def test_a_watched_finding_can_be_opened_for_a_rule(world):
    world.chat(*STALE_EDIT, ago=HOUR)
    world.analyse()
    owner = Owner(world, "1").type("seznam")
    assert "Not seen in two sessions yet" in owner.text
    owner.tap("1. ").tap("Open it").type("edit: Read first.").tap("Apply")
    assert len(world.findings("applied")) == 1


def test_a_reverted_note_asks_for_other_words(world):
    note(world, "Ask before you buy.").tap("Apply").tap("Revert")
    assert "You can write the rule yourself" in world.review().text


def test_the_owners_rule_stays_on_a_card_whose_advice_is_to_patch_nothing(world):
    world.opened(*MISLED)
    world.write("bin/water.sh", "echo basil\n")
    assert "exists by now" in (owner := world.review()).text
    owner.type("edit: Keep scripts in bin.").tap("Apply")
    world.write("AGENTS.md", AGENTS_TEXT)
    world.analyse()
    world.review().tap("Apply again")
    assert world.read("AGENTS.md").endswith("- Keep scripts in bin.\n")
