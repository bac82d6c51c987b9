"""The real `reflect run` process, against the local Bot API server."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.world import HOUR, MISLED, REFLECT, SKILL, SKILL_TEXT, WRONG_PATH, read


@contextmanager
def running():
    with subprocess.Popen([*REFLECT, "run"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_whole_loop(world, api):
    world.configure(
        telegram={"token": api.token, "api_base": api.url, "allowed_users": [7]}, schedule={"collect_seconds": 0.2}
    )
    world.chats(2, *MISLED, ago=HOUR)
    owner = api.user(7)
    with running() as process:
        push = owner.expect("A new recurring mistake")
        assert push.silent
        owner.tap(push, "Review")
        owner.tap(first := owner.expect("1/1"), "Edit")
        owner.expect("Send the exact new wording")
        owner.say("Run sh skills/plants/bin/water.sh due.", [{"type": "code", "offset": 4, "length": 33}])
        card = owner.expect("+ Run `sh skills/plants/bin/water.sh due`.")
        assert (card, world.read(SKILL)) == (first, SKILL_TEXT)

        owner.tap(card, "Apply")
        sha = re.search(r"git revert (\w+)", owner.expect("Committed").text)[1]
        assert world.git("rev-parse", "HEAD").startswith(sha)
        assert world.read(SKILL).endswith("Run `sh skills/plants/bin/water.sh due`.\n")
        assert (card.buttons, card.text[:9]) == ([], "✅ Applied")
        owner.say("/reflect history")
        assert f"/revert {sha}" in owner.expect("Decisions").text

        world.chat(read(SKILL), WRONG_PATH)
        owner.say("/reflect now")
        owner.expect("One finding opened")  # within a week of the first push, no second one comes
        owner.say(f"/revert {sha}")
        owner.expect("Reverted")
        assert world.read(SKILL) == SKILL_TEXT

        second = subprocess.run([*REFLECT, "run"], capture_output=True, text=True)
        assert (second.returncode, "Another bot" in second.stderr) == (1, True)
        process.terminate()
        log = process.communicate()[1]
    assert (process.returncode, api.rejected) == (0, [])
    assert log.endswith("Stopped.\n")
    assert "Traceback" not in log
    assert [link for message in owner.messages for link in message.accidental_links] == []


def test_from_init_through_pairing_to_a_first_apply_in_czech(world, api, monkeypatch):
    world.config_path.unlink()
    world.chats(2, *MISLED, ago=HOUR)
    answers = f"cs\n{api.token}\nne\n"
    init = subprocess.run([*REFLECT, "init", "--api-base", api.url], input=answers, capture_output=True, text=True)
    assert "Token funguje" in init.stdout
    owner, stranger = api.user(7), api.user(8)

    with running() as process:
        code = process.stdout.readline().strip().partition("?start=")[2]
        owner.say(f"/start {code}")
        owner.expect("Spárováno")
        stranger.say(f"/start {code}")
        owner.tap(owner.expect("Nová opakovaná chyba"), "Projít")
        owner.expect("Používá špatnou cestu")
        owner.say("Aplikuj")
        owner.expect("je upraven")
        assert "Projít nálezy" in json.dumps(api.commands, ensure_ascii=False)

        api.revoke()
        owner.say("/help")
        log = process.communicate()[1]
    assert (process.returncode, stranger.messages) == (1, [])
    assert "token odmítá" in log
    assert api.token not in log
    assert "plants/bin" in world.read(SKILL)


def test_the_bot_builds_only_the_models_of_aiogram_that_it_uses():
    program = """
import bot.telegram
from aiogram.types import Invoice, Update
message = {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}, "dice": {"emoji": "x", "value": 6}}
print(Update.model_validate({"update_id": 1, "message": message}).message.dice.value, Invoice.__pydantic_complete__)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "6 False\n"
