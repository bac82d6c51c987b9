"""Rehearsals through the real client, against a scripted server."""

import itertools
import sys

import pytest
from msgspec.structs import replace

from analysis.logs.agents.agent import Instruction
from analysis.propose.full_path import with_full_path
from analysis.workspace.instructions import Source
from store.files.patching import Document
from store.records.detection import Detection, Mistake, Remedy
from store.records.patch import Author, Patch, PatchKind
from store.sqlite import findings
from store.sqlite.cases import open_cases
from tests.support.model import Failure, ModelServer, Reply
from tests.support.rehearsal import (
    BARE,
    COPIES_THE_SKILL,
    FULL,
    RIGHT,
    WRONG,
    call,
    counts,
    heeds,
    open_off_path,
    rehearse,
    run,
    seen,
)
from tests.support.world import AGENTS_TEXT, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, WRONG_PATH, failing, sh


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("analysis.llm.endpoint.client.BACKOFF_SECONDS", 0)
    with ModelServer(COPIES_THE_SKILL) as server:
        yield server


def put_on_offer(world, change):
    async def work(app):
        [case] = await open_cases(app.db)
        await findings.offer(app.db, case.id, change(case.patch))

    world.within(work)


def test_a_fix_that_is_followed_is_counted_once_and_kept(world, server):
    world.opened(*MISLED)
    case, record = rehearse(world, server)
    assert counts(case) == (4, 4, 0)
    assert (case.finding.rehearsal.model, case.patch.kind) == ("stand-in", PatchKind.CORRECTION)
    assert record.tokens > 0
    assert all("tools" not in request.body for request in server.requests)
    assert counts(rehearse(world, server)[0]) == (4, 4, 0)
    assert len(server.requests) == 8
    world.write(SKILL, f"{SKILL_TEXT}\nBe gentle.\n")
    rehearse(world, server)
    assert len(server.requests) == 16


def test_the_model_sees_each_moment_up_to_the_mistake_and_no_further(world, server):
    world.write("skills/other/SKILL.md", "# Never loaded\n")
    world.write("AGENTS.md", f"{AGENTS_TEXT}password = hunter2hunter2\n")
    shown_by_shell = sh(f"cat {SKILL}", SKILL_TEXT)
    world.chat(*MISLED[:2], WRONG_PATH, MISLED[2], prompt="Is the basil dry?", ago=HOUR)
    world.chat(shown_by_shell, *MISLED[1:], prompt="What needs water?", ago=HOUR)
    world.analyse()
    rehearse(world, server, tries=2)
    asked = [request.messages[1]["content"] for request in server.requests]
    assert sorted(asked) == ["Is the basil dry?"] * 2 + ["What needs water?"] * 2
    assert len({request.messages[0]["content"] for request in server.requests}) == 1
    assert [(WRONG in r.prompt, RIGHT in r.prompt) for r in server.requests] == [(1, 0), (1, 0), (0, 1), (0, 1)]
    for request in server.requests:
        assert "Be brief." in request.prompt
        assert not any(words in request.prompt for words in ("cannot open", "Never loaded", "hunter2"))


def test_the_model_is_not_told_to_use_a_tool_that_is_itself_the_mistake(world, server):
    world.opened(failing("web_open", "Tool 'web_open' not found. Available: exec", page="a"), sh("ls"))
    server.answer = call("web_open", page="a")
    assert counts(rehearse(world, server, tries=2)[0]) == (2, 2, 2)
    assert "web_open" not in server.requests[0].prompt


def test_only_the_commands_that_a_file_prescribes_get_the_full_path():
    text = "Use `uv`: `cd a && uv run b`.\nNever run `uv pip install`.\n\n```\nuv sync\nuvx c\n```\n"
    detection = Detection(mistake=Mistake.MISSING_PROGRAM, remedy=Remedy("locate-program", "uv", "~/bin/uv"))
    source = Source(Instruction(SKILL), Document.of(text.encode()))
    assert with_full_path(detection, source) == {0: "Use `uv`: `cd a && ~/bin/uv run b`.", 4: "~/bin/uv sync"}


def test_a_long_file_keeps_a_causing_line_that_does_not_spell_the_call_and_no_empty_blocks(world, server):
    blocks = "".join(f"Remark {number} on wrap make.\n\n```sh\necho {number}\n```\n\n" for number in range(400))
    world.write("AGENTS.md", f"{blocks}Always prefix commands with `wrap`.\n")
    world.opened(sh("wrap make all", "error: unrecognized subcommand 'make'", 2), sh("make all", "built"))
    rehearse(world, server, tries=2, context_tokens=4096)
    assert "Always prefix commands with `wrap`." in server.requests[0].prompt
    assert "```" not in server.requests[0].prompt


def test_a_long_file_is_cut_but_keeps_the_line_that_matters(world, server):
    world.write(SKILL, "".join(f"Remark number {number} on plants.\n" for number in range(2000)) + SKILL_TEXT)
    world.opened(*MISLED)
    server.context_tokens = 4096
    assert counts(rehearse(world, server, tries=2, context_tokens=4096)[0]) == (2, 2, 0)
    assert WRONG in server.requests[0].prompt


@pytest.mark.parametrize(
    "answer",
    [
        "I cannot help with that.",
        Reply("", finish_reason="content_filter"),
        f"Well, one might think of `{RIGHT}`, or of something else entirely.",
        Reply(run(RIGHT)[:-3], finish_reason="length"),
        run("git status"),
    ],
    ids=["refuses", "is filtered", "rambles", "is cut off", "does something else"],
)
def test_a_patch_that_derails_the_model_shows_no_gain(world, server, answer):
    offered = world.opened(*MISLED)["patch"]
    server.answer = heeds(RIGHT, then=answer, otherwise=run(WRONG))
    case, _ = rehearse(world, server, tries=2)
    assert (counts(case), case.patch.new_text) == (None, offered["new_text"])


def test_an_unusable_answer_takes_its_try_from_both_sides(world, server):
    world.opened(*MISLED)
    server.queue(*[run(WRONG)] * 4, run(RIGHT), "Hmm.", run(RIGHT), run(RIGHT))
    assert counts(rehearse(world, server)[0]) == (3, 3, 0)


@pytest.mark.parametrize("answer", [run(RIGHT), "Hello!"])
def test_a_mistake_that_is_not_reproduced_claims_nothing_and_is_not_paid_for_again(world, server, answer):
    world.opened(*MISLED)
    server.answer = answer
    assert [counts(rehearse(world, server)[0]) for _ in range(2)] == [None, None]
    assert len(server.requests) == 4


def test_a_finding_with_no_trigger_is_not_rehearsed(world, server):
    world.chats(4, *STALE_EDIT, ago=HOUR)
    assert world.analyse()[0]["patch"]
    assert (counts(rehearse(world, server)[0]), server.requests) == (None, [])


def test_nothing_in_an_answer_is_ever_run(world, server):
    world.opened(*MISLED)
    mark, before = world.home / "was-run", world.snapshot()
    answers = [
        run(f"{WRONG}; touch {mark}"),
        run(f"{WRONG} $(touch {mark})"),
        call("read_file", path=f"`touch {mark}`"),
        call("write_file", path=str(mark), content="x"),
    ]
    turns, started = itertools.cycle(answers), []
    server.answer = lambda _: next(turns)
    watching = [True]
    starts = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork")
    sys.addaudithook(lambda event, values: started.append(values) if watching and event in starts else None)
    case, _ = rehearse(world, server)
    watching.clear()
    assert counts(case) == (2, 2, 2)
    assert (mark.exists(), started, world.snapshot()) == (False, [], before)


def test_the_skills_own_lines_beat_a_rule_that_the_model_overlooks(world, server):
    open_off_path(world)
    server.answer = heeds(FULL, then=run(FULL), otherwise=run(BARE))
    case, _ = rehearse(world, server)
    assert (case.patch.file, case.patch.changed_lines[1]) == (SKILL, [f"Plan with `{FULL}`."])
    assert (counts(case), case.finding.rehearsal.escalated) == ((4, 4, 0), False)


def test_a_surviving_mistake_gets_the_next_step(world, server):
    open_off_path(world)
    server.answer = heeds("STOP", then=run(FULL), otherwise=run(BARE))
    case, _ = rehearse(world, server, tries=2)
    assert (case.patch.kind, counts(case), case.finding.rehearsal.escalated) == (PatchKind.GATE, (2, 2, 0), True)


def test_where_nothing_helps_the_first_patch_stays_with_its_counts(world, server):
    open_off_path(world)
    server.answer = run(BARE)
    case, _ = rehearse(world, server, tries=2)
    assert (case.patch.file, case.patch.kind, counts(case)) == ("AGENTS.md", PatchKind.RULE, (2, 2, 2))


@pytest.mark.parametrize(("author", "offered", "mistakes"), [(Author.MODEL, SKILL, 0), (Author.OWNER, "AGENTS.md", 2)])
def test_codes_patch_may_beat_the_models_but_never_the_owners(world, server, author, offered, mistakes):
    world.opened(*MISLED)
    put_on_offer(world, lambda _: Patch("AGENTS.md", "", "Mind your paths.\n", author=author))
    case, _ = rehearse(world, server, tries=2)
    assert (case.patch.file, counts(case)) == (offered, (2, 2, mistakes))


def test_an_edit_made_meanwhile_gets_neither_the_counts_nor_a_rival(world, server):
    open_off_path(world)

    def edits_once(messages):
        if len(server.requests) == 1:
            put_on_offer(world, lambda patch: replace(patch.reworded("- Use the full path."), author=Author.OWNER))
        return run(FULL if FULL in seen(messages) else BARE)

    server.answer = edits_once
    case, _ = rehearse(world, server, tries=2)
    assert (case.patch.wording, counts(case)) == ("- Use the full path.", None)


@pytest.mark.parametrize(
    ("answer", "limits", "troubles"),
    [
        (Failure(401, "no such key"), {}, 1),
        (Reply(run(WRONG), delay=600), {"seconds": 0.2}, 0),
        (run(WRONG), {"nightly_tokens": 1}, 0),
    ],
    ids=["down", "slow", "out of tokens"],
)
def test_a_failing_model_costs_the_finding_nothing_and_the_next_run_tries_again(
    world, server, answer, limits, troubles
):
    offered = world.opened(*MISLED)["patch"]
    server.answer = answer
    case, record = rehearse(world, server, **limits)
    assert (case.patch.new_text, counts(case)) == (offered["new_text"], None)
    assert (len(record.troubles), record.failed) == (troubles, False)
    assert len(server.requests) <= 1
    server.answer = COPIES_THE_SKILL
    assert counts(rehearse(world, server, tries=2)[0]) == (2, 2, 0)
