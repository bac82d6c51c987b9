"""A secret that only a log gives away stands in an instruction file, with nothing there to mark it."""

import json

import pytest

from tests.support.opinions import MISTAKE, answer, asked
from tests.support.world import DAY, HOUR, MISLED, SKILL, SKILL_TEXT, sh

SECRET = "kolotoc4471"
TEXT = f"{SKILL_TEXT.rstrip()} The pump takes **{SECRET}**.\n"
FIXED = TEXT.replace("bin/", "skills/plants/bin/")


@pytest.fixture(autouse=True)
def _known_from_a_log(world):
    world.write(SKILL, TEXT)
    world.chat(sh(f"pump --password {SECRET} on"), ago=DAY)
    world.chats(2, *MISLED, ago=HOUR)


def stored(world):
    return "".join(path.read_bytes().decode(errors="replace") for path in world.state.rglob("*") if path.is_file())


def test_it_is_in_no_card_report_or_commit_and_stays_in_the_file(world):
    [finding] = world.analyse()
    owner = world.review()
    assert "The pump takes **[redacted]**." in owner.diff
    shown = [owner.text, json.dumps(finding), owner.tap("Edit").text, repr(owner.tap("Back").tap("Apply").cards)]

    assert world.read(SKILL) == FIXED
    assert [text for text in (*shown, stored(world), world.git("log", "-p")) if SECRET in text] == []

    assert world.cli("revert", world.git("rev-parse", "HEAD")).code == 0
    assert (world.read(SKILL), SECRET in world.git("log", "-p")) == (TEXT, False)


def test_it_is_in_no_prompt_or_answer_to_the_models_question(world, model):
    world.configure(model=world.table["model"] | {"context_tokens": 32_768})
    answer(model, MISTAKE | {"questions": [{"search_files": "pump"}, {"read": SKILL}]})

    world.cli("analyze")

    assert "The pump takes **[redacted]**." in asked(model)[-1].rpartition("<answers>")[2]
    assert not any(SECRET in request.prompt for request in model.requests)


def test_a_dry_run_knows_it_too(world, model):
    world.configure(model=world.table["model"] | {"context_tokens": 32_768})
    answer(model)
    world.cli("analyze")
    world.chat(sh(f"pumpctl {SECRET}"), *MISLED)

    assert world.cli("analyze", "--dry-run").code == 0

    assert ("The pump takes" in stored(world), SECRET in stored(world)) == (True, False)


def test_a_note_cannot_bring_it_into_a_title_and_so_into_a_commits_message(world):
    world.analyse()
    assert "a key or a password" in world.cli("note", f"Start the pump with {SECRET}").err
    assert SECRET not in stored(world)


@pytest.mark.parametrize("is_applied", [False, True])
def test_a_fix_survives_when_a_word_of_its_line_turns_out_to_be_a_secret(world, is_applied):
    text = TEXT.replace(SECRET, "houpacka9035")
    world.write(SKILL, text)
    world.analyse()
    if is_applied:
        world.review().tap("Apply")
    world.chat(sh("pump --password houpacka9035 on"))

    world.analyse()
    if not is_applied:
        world.review().tap("Apply")

    assert (world.read(SKILL), "houpacka" in stored(world)) == (text.replace("bin/", "skills/plants/bin/"), False)
    assert world.cli("revert", world.git("rev-parse", "HEAD")).code == 0
    assert world.read(SKILL) == text
