import asyncio
import time

import pytest

from bot.cards.card import Act, Action
from bot.cards.history import PAGE, history_card
from bot.review import conversation
from bot.review.conversation import Conversation
from store import limits
from tests.support.world import DAY, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, Owner, failing, missing_command


@pytest.fixture
def owner(world):
    """At the first of two cards."""
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    world.analyse()
    return world.review()


def statuses(world):
    return sorted(finding["status"] for finding in world.findings())


def test_cards_are_numbered_and_the_review_ends_with_a_tally(world, owner):
    assert owner.text.startswith("1/2 · Uses the wrong path")
    assert "2/2 · Edits files with old text" in owner.tap("Apply").text
    assert (owner.cards[0].decision, owner.cards[0].buttons) == ("✅ Applied", [])
    assert world.review().text.startswith("2/2")
    assert "1 applied, 1 skipped, 0 rejected. Still open: 1." in world.review().tap("Skip").text


def test_a_skipped_finding_goes_last_and_its_skips_are_counted(world, owner):
    owner.tap("Skip").tap("Stop")
    assert "2/2 · Uses the wrong path" in (owner := world.review().tap("Skip")).text
    owner.tap("Skip")
    assert world.audit()[-1].endswith("×2")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((word, "applied") for word in ("ok", "OK.", "Apply", "aplikuj")),
        *((word, "skipped") for word in ("skip", "přeskoč", "PRESKOC")),
        *((word, "rejected") for word in ("reject: no", "Zamítni: ne", "zamitni:ne")),
    ],
)
def test_typed_decisions(owner, typed, expected):
    assert f"1 {expected}" in owner.type(typed).type("konec").text


@pytest.mark.parametrize("why", ["not the latest message", "too old", "a question is pending", "the diff is covered"])
def test_a_typed_ok_that_does_not_count_shows_the_card_again(world, owner, monkeypatch, why):
    if why == "too old":
        monkeypatch.setattr(conversation, "TYPING_SECONDS", 0)
    if why == "a question is pending":
        owner.tap("Reject")
    if why == "the diff is covered":
        owner.tap("Evidence")

    owner.type("ok", answering="" if why == "not the latest message" else None)

    assert "1/2 · Uses the wrong path" in owner.text
    assert statuses(world) == ["open", "open"]


def test_an_ok_with_no_card_up_commits_nothing(world):
    world.opened(*MISLED)
    assert "1/1" in Owner(world, "1").type("ok").text
    assert world.read(SKILL) == SKILL_TEXT


def test_an_edit_shows_the_new_diff_applies_nothing_and_keeps_the_proposal(world, owner):
    proposed = owner.tap("Edit").card.wording
    assert owner.type("Run `water --due`.").diff.endswith("\n+Run `water --due`.")
    assert world.read(SKILL) == SKILL_TEXT
    world.analyse()

    owner.tap("Apply")

    assert world.read(SKILL).endswith("\n\nRun `water --due`.\n")
    assert any(" APPLIED-EDITED " in line for line in world.audit())
    assert any(proposed in body for body in world.within(lambda app: app.db.column("SELECT body FROM patches")))


def test_an_edited_rule_keeps_its_heading(world, owner):
    owner.tap("Skip").type("uprav: - Čti, než píšeš.").tap("Apply")
    assert world.read("AGENTS.md").endswith("## Lessons learned\n\n- Čti, než píšeš.\n")


@pytest.mark.parametrize(
    ("wording", "said"), [("a\u202eb", "invisible"), ("x " * limits.PATCH_CHARACTERS, "at most")], ids=["bidi", "long"]
)
def test_a_refused_wording_can_be_sent_again(owner, wording, said):
    assert said in owner.tap("Edit").type(wording).text
    assert owner.type("Better.").diff.endswith("+Better.")


@pytest.mark.parametrize("wording", ["Read first.", "Reject: blind edits.", "One.\n\n```\na\n\nb\n```"])
def test_a_wording_is_taken_exactly(world, owner, wording):
    owner.tap("Skip").tap("Edit").type(wording).tap("Apply")
    assert world.read("AGENTS.md").endswith(f"## Lessons learned\n\n{wording}\n")


def test_an_unknown_command_is_no_reason(world, owner):
    owner.tap("Reject").type("/cancel")
    assert statuses(world) == ["open", "open"]


def test_a_rejection_needs_a_reason_and_can_be_undone(world, owner):
    owner.tap("Reject")
    assert statuses(world) == ["open", "open"]
    undo = owner.tap("Not worth a rule").action("Undo")
    assert statuses(world) == ["open", "rejected"]
    assert "1/2 · Uses the wrong path" in owner.tap_action(undo).text
    assert statuses(world) == ["open", "open"]
    assert "already" in owner.tap_action(undo).text


def test_a_reason_cannot_forge_an_audit_line(world, owner):
    before = len(world.audit())
    owner.tap("Reject").type("no\n2026-01-01T00:00:00Z APPLIED x\x1b[2J\u2028more")
    assert [line.split(" — ")[1] for line in world.audit()[before:] if "REJECTED" in line] == [
        "no 2026-01-01T00:00:00Z APPLIED xmore"
    ]


def test_a_double_tap_commits_once(world, owner):
    async def twice(app):
        talk = Conversation(app, "1")

        async def tap():
            return [card async for card in talk.tap(owner.action("Apply"))]

        return await asyncio.gather(tap(), tap())

    first, [second] = world.within(twice)
    assert second in first
    assert world.git("rev-parse", "--short=7", "HEAD") in second.blocks[0].text
    assert statuses(world) == ["applied", "open"]


def test_two_owners_tap_one_card(world, owner):
    other = world.review("2")
    owner.tap("Apply")
    head = world.git("rev-parse", "HEAD")
    assert "no longer open" in other.tap("Apply").text
    assert world.git("rev-parse", "HEAD") == head


def test_an_old_or_forged_button_does_nothing(world, owner):
    old = owner.action("Apply")
    world.review()
    for action in (old, Action(Act.APPLY), Action(Act.APPLY, "guess")):
        assert "out of date" in owner.tap_action(action).text
    assert statuses(world) == ["open", "open"]


def test_tomorrows_review_starts_afresh(world, owner, monkeypatch):
    owner.tap("Skip")
    tomorrow = time.time() + DAY
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert world.review().text.startswith("1/2")


def test_a_finding_with_no_patch_says_what_to_repair_and_offers_no_apply(world):
    world.opened(*[failing("weather", "HTTP 503")] * 2)
    owner = world.review()
    assert "behind `weather` is installed" in owner.text
    assert Act.APPLY not in {button.action.act for row in owner.card.buttons for button in row}
    assert "has no patch" in owner.type("ok").text


def test_a_stale_finding_says_so_gives_no_odds_and_goes_last(world):
    world.chats(5, *MISLED, ago=40 * DAY)
    world.analyse("--window-days", 0)
    world.chats(2, *STALE_EDIT, ago=HOUR)
    world.analyse()
    text = world.review().tap("Skip").text
    assert "the wrong line is still there" in text
    assert "Consider rejecting" not in text
    assert "Odds" not in text


def test_evidence_shows_the_events_around_each_occurrence(owner):
    assert "→ ok\n▸ exec(sh bin/water.sh due) → error: sh: 0: cannot open" in owner.tap("Evidence").text


def test_a_deployed_file_is_warned_of_and_its_patch_attached(world):
    world.configure(workspace={"deployed": ["skills/*"]})
    world.opened(*MISLED)
    owner = world.review()
    assert "next deploy will overwrite" in owner.text

    [attachment] = [card.attachment for card in owner.tap("Apply").cards if card.attachment]

    fixed = world.read(SKILL)
    world.write(SKILL, SKILL_TEXT)
    (world.home / "fix.patch").write_bytes(attachment.data)
    world.git("apply", str(world.home / "fix.patch"))
    assert world.read(SKILL) == fixed


def test_history_is_paged_newest_first(world):
    world.chats(2, *(call for n in range(PAGE + 1) for call in missing_command(f"tool{n}")), ago=HOUR)
    world.analyse()
    owner = world.review()
    for number in range(PAGE + 1):
        owner.type(f"reject: reason {number}")

    first, second = (world.within(lambda app, page=page: history_card(app, str(page))) for page in (0, 1))

    assert (first.blocks[2].text[-8:], second.blocks[-1].text[-8:]) == (f"reason {PAGE}", "reason 0")
    assert [button.label for card in (first, second) for button in card.buttons[-1]] == ["Next ›", "‹ Previous"]
