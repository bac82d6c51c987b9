"""The session files of older versions."""

import os

import pytest

from store.records.event import Kind
from tests.support.formats import Prompt, Reply, Shell
from tests.support.formats.hermes import rows_of, write_snapshot, write_transcript
from tests.support.formats.story import folder, function_call
from tests.support.reading import Reading

START = 1_748_736_000
PARENT, CHILD, GRANDCHILD = "20250601_000000_0a0b0c0d", "20250601_010000_1a1b1c", "20250601_020000_2a2b2c"
HEAD = [Prompt("Back up"), Shell("tar c notes", "Cannot stat", 2)]
MIDDLE = [Reply("Failed."), Prompt("yes"), Shell("ls"), Reply("Listed.")]
TAIL = [Prompt("Try again"), Shell("tar c Notes"), Reply("Done.")]
REVIEW = Prompt("Review the conversation above and update the skill library.")
SUMMARY = Prompt("[CONTEXT COMPACTION] A backup.")


@pytest.fixture
def hermes(home):
    return folder(home / ".hermes")


def words(*steps):
    return [step[0] for step in steps]


def spoken(reading):
    return [text for kind, text in reading.said if kind is not Kind.RELOAD]


@pytest.mark.parametrize("conversation", [HEAD + MIDDLE, [Prompt("Hello"), Reply("Hello.")]])
def test_a_review_adds_only_what_follows_its_copy(hermes, conversation):
    write_snapshot(hermes, PARENT, START, conversation)
    write_snapshot(hermes, CHILD, START + 3600, [*conversation, REVIEW, Shell("cat SKILL.md")])
    reading = Reading("hermes", hermes)
    assert spoken(reading) == [*words(*conversation), REVIEW.text, "cat SKILL.md"]
    assert (Kind.MACHINE, REVIEW.text) in reading.said
    assert reading.threads[CHILD].parent == PARENT


@pytest.mark.parametrize("summary", [[SUMMARY], []])
def test_continuations_add_only_their_own_messages(hermes, summary):
    second, third = [Prompt("And the photos"), Shell("tar c photos")], [Prompt("yes"), Shell("du")]
    write_snapshot(hermes, PARENT, START, HEAD + MIDDLE + TAIL)
    write_snapshot(hermes, CHILD, START, HEAD + summary + TAIL + second)
    write_snapshot(hermes, GRANDCHILD, START, [*HEAD, *summary, *second, Reply("Packed."), *third])
    reading = Reading("hermes", hermes)
    assert spoken(reading) == words(*HEAD, *MIDDLE, *TAIL, *second, Reply("Packed."), *third)
    assert [reading.threads[name].parent for name in (PARENT, CHILD, GRANDCHILD)] == ["", PARENT, CHILD]
    assert reading.calls[-1].at == START + 7200


@pytest.mark.parametrize("call_id", ["call_0", "functions.terminal:12", ""])
def test_sessions_that_merely_begin_alike_are_no_copies(hermes, call_id):
    steps = [HEAD[0], *rows_of(HEAD[1], call_id)]
    write_snapshot(hermes, PARENT, START, steps)
    write_snapshot(hermes, CHILD, START + 3600, steps)
    reading = Reading("hermes", hermes)
    assert (spoken(reading), reading.threads[CHILD].parent) == (words(*HEAD, *HEAD), "")


@pytest.mark.parametrize("older", [0, 1])
@pytest.mark.parametrize(("in_transcript", "in_snapshot"), [(HEAD, HEAD + MIDDLE), (HEAD + MIDDLE, MIDDLE)])
def test_each_file_adds_what_the_other_lacks(hermes, older, in_transcript, in_snapshot):
    files = (
        write_transcript(hermes, PARENT, START + 9, in_transcript),
        write_snapshot(hermes, PARENT, START, in_snapshot),
    )
    os.utime(files[older], (START, START))
    reading = Reading("hermes", hermes)
    assert spoken(reading) == words(*HEAD, *MIDDLE)
    assert {event.at for event in reading.events} == {START + 9}
    assert sum(cursor.events for cursor in reading.cursors.values()) == 6


def test_a_snapshot_that_lost_its_calls_repeats_no_reply(hermes):
    call, result = rows_of(Shell("ls"), "call_0")
    write_transcript(hermes, PARENT, START, [HEAD[0], call | {"content": "Looking."}, result, Reply("Done.")])
    write_snapshot(hermes, PARENT, START, [HEAD[0], Reply("Looking."), Reply("Done."), Prompt("[System: Reset soon]")])
    assert spoken(Reading("hermes", hermes)) == ["Back up", "Looking.", "ls", "Done.", "[System: Reset soon]"]


def test_a_transcript_without_times_is_dated_by_its_snapshot(hermes):
    write_snapshot(hermes, PARENT, START, HEAD, model="small")
    write_transcript(hermes, PARENT, None, HEAD)
    reading = Reading("hermes", hermes)
    assert [(event.at, event.model) for event in reading.events] == [(START, ""), (START, "small")]


def test_a_senders_name_and_a_mirrored_message_are_dropped(hermes):
    mirrored = {"role": "assistant", "content": "The digest", "mirror": True}
    write_transcript(hermes, PARENT, START, [Prompt("[Ann Lee] Stop"), mirrored])
    assert Reading("hermes", hermes).said == [(Kind.HUMAN, "Stop")]


def test_a_subagent_is_known_by_its_brief_or_by_its_tools(hermes):
    delegation = function_call("c", "delegate_task", tasks=[{"goal": "Count the notes"}])
    write_snapshot(hermes, PARENT, START, [{"role": "assistant", "tool_calls": [delegation]}])
    write_snapshot(hermes, CHILD, START + 1, [Prompt("Count the notes")])
    write_snapshot(hermes, GRANDCHILD, START + 2, [Prompt("Sort them")], tools=[{"function": {"name": "terminal"}}])
    reading = Reading("hermes", hermes)
    assert [kind for kind, _ in reading.said] == [Kind.CALL, Kind.MACHINE, Kind.MACHINE]
    assert reading.threads[CHILD].parent == PARENT


def test_a_broken_file_costs_only_itself(hermes):
    write_snapshot(hermes, PARENT, START, HEAD).write_text("{")
    transcript = write_transcript(hermes, CHILD, START, TAIL)
    transcript.write_text(f"broken\n{transcript.read_text()}")
    reading = Reading("hermes", hermes)
    assert (spoken(reading), reading.skipped) == (words(*TAIL), 2)


@pytest.mark.parametrize("parent_keeps", [[], HEAD])
def test_reviews_supply_once_the_calls_that_their_conversation_has_lost(hermes, parent_keeps):
    second = [Prompt("And the photos"), Shell("tar c photos")]
    if parent_keeps:
        write_snapshot(hermes, PARENT, START, parent_keeps)
    write_snapshot(hermes, CHILD, START + 3600, [*HEAD, *second, REVIEW])
    write_snapshot(hermes, GRANDCHILD, START + 7200, [*HEAD, *second, *TAIL, REVIEW])
    reading = Reading("hermes", hermes)
    assert spoken(reading) == words(*HEAD, *second, REVIEW, *TAIL, REVIEW)
    assert [text for kind, text in reading.said if kind is Kind.MACHINE] == words(REVIEW, REVIEW)
    assert reading.threads[GRANDCHILD].parent == (PARENT if parent_keeps else CHILD)


def test_calls_with_one_id_are_merged_by_their_arguments(hermes):
    first, second, third = (list(rows_of(Shell(f"make {n}", f"made {n}"), "call_0")) for n in "abc")
    write_transcript(hermes, PARENT, START, [HEAD[0], *first, *second])
    write_snapshot(hermes, PARENT, START, [HEAD[0], *second, *third])
    calls = Reading("hermes", hermes).calls
    assert [(call.target, call.text) for call in calls] == [(f"make {n}", f"made {n}") for n in "abc"]


def test_a_shortened_call_counts_where_no_whole_one_is_left(hermes):
    whole = list(rows_of(Shell("tar c notes"), "call_x7k2m9q4"))
    copy = list(rows_of(Shell("tar c...[truncated]"), "call_x7k2m9q4"))
    only = list(rows_of(Shell("zip -r...[truncated]"), "call_b3n8v5w1"))
    write_snapshot(hermes, PARENT, START, [*whole, *copy, *only])
    assert spoken(Reading("hermes", hermes)) == ["tar c notes", "zip -r...[truncated]"]
