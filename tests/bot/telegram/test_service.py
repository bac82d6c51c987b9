"""The bot on a thread of the test's own process, which spares each test the seconds that aiogram takes to load."""

import asyncio
import re
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from bot.telegram import client, owners
from bot.telegram.delivery import Courier
from bot.telegram.service import serve
from store.sqlite import outbox
from tests.support.meddling import meddle
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, SKILL_TEXT, STALE_EDIT


@contextmanager
def running(world):
    started, handle = threading.Event(), {}

    async def until_cancelled(app):
        handle.update(loop=asyncio.get_running_loop(), task=asyncio.current_task(), app=app)
        started.set()
        with suppress(asyncio.CancelledError):
            await serve(app)

    thread = threading.Thread(target=world.within, args=[until_cancelled])
    thread.start()
    started.wait(30)
    try:
        yield lambda work: asyncio.run_coroutine_threadsafe(work(handle["app"]), handle["loop"]).result()
    finally:
        handle["loop"].call_soon_threadsafe(handle["task"].cancel)
        thread.join()


@pytest.fixture
def owner(world, api, monkeypatch):
    monkeypatch.setattr(client, "PAUSES", (0, 0))
    world.configure(
        telegram={"token": api.token, "api_base": api.url, "allowed_users": [7]}, schedule={"collect_seconds": 0.1}
    )
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    return api.user(7)


def first_card(owner):
    owner.tap(owner.expect("2 new recurring mistakes"), "Review")
    return owner.expect("1/2")


def settled(owner):
    """Waits until the bot has dealt with all that came before."""
    owner.say("/revert")
    owner.expect("revert")


def pushes(owner):
    return sum("recurring mistakes" in message.text for message in owner.messages)


def test_a_stranger_or_a_group_gets_nothing_and_causes_nothing(world, api, owner):
    stranger, group = api.user(8), api.user(7, chat_type="group")
    with running(world):
        card = first_card(owner)
        for other in (stranger, group):
            for text in ("/start", "/reflect", "/reflect now", "/reflect history", "ok"):
                other.say(text)
        apply = next(button.data for button in card.buttons if "Apply" in button.label)
        stranger.tap_data(card, apply)
        settled(owner)
    assert (stranger.messages, group.messages, world.read(SKILL)) == ([], [], SKILL_TEXT)


def test_an_ok_after_any_other_message_commits_nothing(world, owner):
    with running(world):
        first_card(owner)
        owner.say("/reflect status")
        assert "2 open" in owner.expect("Last run").text
        owner.say("ok")
        owner.expect("counts only right after its card")
    assert world.read(SKILL) == SKILL_TEXT


def test_two_oks_sent_while_the_bot_was_down_apply_one_card(world, owner):
    with running(world):
        first_card(owner)
        owner.say("/reflect")
        owner.expect("1/2")
    owner.say("ok")
    owner.say("ok")
    with running(world):
        owner.expect("counts only right after its card")
    assert (len(world.findings("applied")), pushes(owner)) == (1, 1)


def test_an_ok_typed_before_a_card_but_delivered_after_it_commits_nothing(world, api, owner):
    with running(world):
        first_card(owner)
        with api.changed:  # both are in the chat before the bot hears of either
            owner.say("ok")
            owner.say("ok")
            late = api._updates.pop()
        owner.expect("2/2")
        api.push_raw_update({"message": late["message"]})
        owner.expect("counts only right after its card")
    assert len(world.findings("applied")) == 1


def test_a_double_tap_is_answered_twice_and_commits_once(world, owner):
    with running(world):
        card = first_card(owner).snapshot()
        for tap in [owner.tap(card, "Apply"), owner.tap(card, "Apply")]:
            tap.wait()
        owner.expect("2/2")
        owner.say("/revert")
        owner.tap(owner.expect("Which commit"), "wrong path")
        owner.expect("Reverted")
    assert sum(" APPLIED " in line for line in world.audit()) == 1


def test_a_diff_too_long_for_a_message_is_sent_whole_as_a_file(world, api, owner):
    wording = "".join(f"Line <{number}> & \tmore.\n" for number in range(600))
    with running(world):
        owner.tap(first_card(owner), "Edit")
        owner.expect("Send the exact new wording")
        owner.upload("wording.md", wording.encode())
        owner.tap(owner.expect("too long for a message"), "Apply")
        owner.expect("Committed")
    [document] = [message.document for message in owner.messages if message.document]
    assert document.data.decode().count("\n+Line") == 600
    assert (world.read(SKILL).endswith(wording), api.rejected) == (True, [])


def test_the_command_line_and_the_bot_work_at_once(world, owner):
    with running(world):
        card = first_card(owner)
        subprocess.run([*REFLECT, "review"], input=b"ok\n", capture_output=True, check=True)
        owner.tap(card, "Apply")
        owner.expect("no longer open")
    assert sum(" APPLIED " in line for line in world.audit()) == 1


def test_trend_sends_a_picture(world, api, owner):
    with running(world):
        owner.tap(first_card(owner), "Evidence")
        owner.tap(owner.expect("Occurrences"), "Trend")
        api.wait_until(lambda: owner.messages[-1].photo)
    assert "Uses the wrong path" in owner.messages[-1].text


@pytest.mark.parametrize("fault", [429, 500, 502, "drop"])
def test_a_push_outlasts_an_outage_and_comes_once(world, api, owner, fault):
    api.fail_next("getMe", fault, retry_after=0)
    api.fail_next("sendMessage", fault, times=7, retry_after=0)
    api.push_raw_update({"message": {"not": "a message"}})
    with running(world):
        first_card(owner)
    assert (pushes(owner), world.pushes()) == (1, [])


def test_a_push_waits_for_an_owner_who_blocked_the_bot(world, api, owner, caplog):
    other = api.user(9)
    world.configure(telegram=world.table["telegram"] | {"allowed_users": [7, 9]})
    owner.block()
    with running(world):
        other.expect("recurring mistakes")
        api.wait_until(lambda: len(api.rejected) >= 3)
        owner.unblock()
        first_card(owner)
    assert (pushes(owner), pushes(other), caplog.text.count("blocked")) == (1, 1, 1)
    assert caplog.text.count("is waiting to be sent. ") == 1


def test_an_outage_at_apply_delays_the_answer_and_a_second_tap_repeats_it(world, api, owner):
    with running(world):
        card = first_card(owner).snapshot()
        api.fail_next("sendMessage", 502, times=9)
        owner.tap(card, "Apply")
        late = owner.expect("Committed").text
        assert world.git("rev-parse", "--short=7", "HEAD") in late
        owner.tap(card, "Apply")
        assert owner.expect("Committed").text == late
        owner.say("/help")
        owner.expect("I read your agent's logs")
    assert sum("Committed" in message.text for message in owner.messages) == 2


def test_the_answer_to_a_revert_outlasts_a_restart_and_goes_to_its_owner_alone(world, api, owner):
    other = api.user(9)
    world.configure(telegram=world.table["telegram"] | {"allowed_users": [7, 9]})
    with running(world):
        owner.tap(first_card(owner), "Apply")
        owner.expect("2/2")
        owner.say(f"/revert {world.git('rev-parse', 'HEAD')}")
        owner.block()
        api.wait_until(lambda: len(api.rejected) >= 2)
    owner.unblock()
    with running(world):
        assert world.git("rev-parse", "--short=7", "HEAD") in owner.expect("Reverted").text
    assert sum("Committed" in message.text for message in owner.messages) == 1
    assert not any("Committed" in message.text or "Reverted" in message.text for message in other.messages)


def test_a_push_is_not_tried_again_before_retry_after(world, api, owner, monkeypatch):
    world.analyse()
    api.fail_next("sendMessage", 429, retry_after=600)

    async def deliver(app):
        async with client.connect(app.config.telegram) as bot:
            await (known := owners.Owners(app, bot)).load()
            courier = Courier(app, known)
            for _ in range(3):
                await courier.deliver()
            assert pushes(owner) == 0
            now = time.monotonic
            monkeypatch.setattr(time, "monotonic", lambda: now() + 600)
            await courier.deliver()

    world.within(deliver)
    assert pushes(owner) == 1


def test_a_running_bot_settles_a_change_that_another_process_left(world, api, owner, monkeypatch):
    with running(world):
        first_card(owner)
        with monkeypatch.context() as changed:
            meddle(changed, world.home / "bin", ["update-ref"], 1, after="kill -9 $PPID")
            subprocess.run([*REFLECT, "review"], input=b"ok\n", capture_output=True)
        for _ in range(300):
            if any(" APPLIED " in line for line in world.audit()):
                break
            time.sleep(0.1)
    assert " APPLIED " in "".join(world.audit())


def test_a_conflict_is_explained(world, api, owner, caplog):
    api.webhook = "https://agent.example/hook"
    with running(world):
        api.wait_until(lambda: len(api.rejected) >= 2)
    assert caplog.text.count("second bot") == 1


def test_a_workspace_that_disappears_is_told_once(world, owner):
    with running(world):
        card = first_card(owner)
        shutil.move(world.path, world.home / "away")
        owner.expect("is not there")
        owner.tap(card, "Apply")
        settled(owner)
    assert not world.path.exists()
    assert sum(message.text.startswith("⚠️ home:") for message in owner.messages) == 1
    assert not any("Committed" in message.text for message in owner.messages)


def test_with_a_read_only_database_the_bot_says_so_and_carries_on(world, owner):
    with running(world) as in_bot:
        card = first_card(owner).snapshot()
        in_bot(lambda app: app.db.run("PRAGMA query_only = ON"))
        world.chat(*MISLED)
        owner.expect("home: The database")
        owner.tap(card, "Apply")
        owner.expect("The database")
        assert world.read(SKILL) == SKILL_TEXT

        in_bot(lambda app: app.db.run("PRAGMA query_only = OFF"))
        settled(owner)
        owner.say("/reflect")
        owner.say("/help")
        owner.expect("I read your agent's logs")
    assert sum("home: The database" in message.text for message in owner.messages) == 1


@pytest.mark.parametrize("why", ["guessed too often", "expired"])
def test_pairing_is_limited(world, api, owner, capsys, monkeypatch, why):
    world.configure(telegram=world.table["telegram"] | {"allowed_users": []})
    if why == "expired":
        monkeypatch.setattr(owners, "CODE_SECONDS", 0)
    with running(world):
        api.wait_for_poll()
        code = re.search(r"start=(\S+)", capsys.readouterr().out)[1]
        for _ in range(owners.GUESSES_EACH * (why != "expired")):
            owner.say("/start wrong")
        owner.say(f"/start {code}")
        if why == "expired":
            api.wait_until(lambda: sum(call.method == "getUpdates" for call in api.calls) >= 2)
        else:
            (other := api.user(9)).say(f"/start {code}")
            other.expect("Paired")
    assert owner.messages == []


def test_evidence_edit_and_back_stay_in_the_cards_message(world, api, owner):
    with running(world):
        card = first_card(owner)
        shown = card.text
        for label, then in (("Evidence", "Occurrences"), ("Back", None), ("Edit", "exact new wording"), ("Back", None)):
            owner.tap(card, label)
            api.wait_until(lambda then=then: then in card.text if then else card.text == shown)
        assert owner.messages[-1] is card
        owner.say("what?")
        owner.expect("I know")
        owner.say("ok")
        owner.expect("Committed")
    assert card.text == "✅ Applied · Uses the wrong path bin/water.sh"


def test_an_ok_typed_before_a_card_changed_in_place_commits_nothing(world, api, owner):
    with running(world):
        before = first_card(owner).snapshot()
        with api.changed:
            owner.say("edit: Ask me.")
            owner.say("ok")
            late = api._updates.pop()
        owner.expect("has the new diff")
        owner.tap(before, "Apply")
        owner.expect("out of date")
        api.push_raw_update({"message": late["message"]})
        owner.expect("counts only right after its card")
    assert world.read(SKILL) == SKILL_TEXT


def test_teaching_and_an_overwritten_fix_in_czech(world, api, owner):
    world.configure(language="cs", schedule={"collect_seconds": 0.1})
    with running(world) as in_bot:
        owner.expect("2 nové")
        owner.say("/reflect poznámka Před nákupem se zeptej.")
        owner.tap(card := owner.expect("+ • Před nákupem se zeptej."), "Jiný soubor")
        owner.tap(owner.expect("Do kterého souboru"), "SOUL.md")
        owner.expect("nový diff")
        owner.tap(card, "Použít")
        owner.expect("je upraven")
        taught = world.read("SOUL.md")

        world.write("SOUL.md", "# Soul\n")
        owner.say("/ted")
        owner.tap(push := owner.expect("zmizela"), "Použít znovu")
        api.wait_until(lambda: not push.buttons)
        owner.say("/seznam")
        owner.tap(owner.expect("Otevřené: 2"), "Opravené: 1")
        assert "Před nákupem" in owner.expect("Opravené: 1").text
        in_bot(lambda app: outbox.add(app.db, outbox.Push(summary=True)))
        assert "Opraveno tento týden: 1" in owner.expect("Týdenní souhrn").text
    assert (world.read("SOUL.md"), api.rejected) == (taught, [])
    assert {"seznam", "poznamka", "historie", "stav", "ted"} <= api.commands[""].keys()
