import hashlib
import json

import pytest

from analysis.logs.agents import nanobot
from analysis.logs.agents.agent import ToolError
from store.records.event import Kind, Outcome
from tests.support.formats.nanobot import at_once, write_chat
from tests.support.formats.story import folder, function_call, write_lines
from tests.support.reading import Reading, instructions_of

START, HOUR, DAY = 1_750_000_000, 3600, 86_400
HINT = "\n\n[Analyze the error above and try a different approach.]"
CUT = "\n... (truncated)"


@pytest.fixture
def workspace(home):
    return folder(home / ".nanobot" / "workspace")


def read(workspace, records, key="telegram:1"):
    write_chat(workspace, key, records)
    return Reading("nanobot", workspace)


def turn(at, prompt, reply="Done.", **fields):
    return at_once(at, {"role": "user", "content": prompt} | fields, {"role": "assistant", "content": reply})


def answered(workspace, tool, content):
    call = {"role": "assistant", "tool_calls": [function_call("c", tool, command="x")]}
    [event] = read(workspace, at_once(START, call, {"role": "tool", "tool_call_id": "c", "content": content})).calls
    return event


@pytest.mark.parametrize(
    ("tool", "content", "outcome", "code"),
    [
        ("exec", "Error: one line of the log\n\nExit code: 0", Outcome.OK, 0),
        ("exec", f"a\nb{CUT}", Outcome.OK, None),
        ("exec", f"app.log: error: disk full{CUT}", Outcome.OK, None),
        ("exec", f"STDERR:\nCloning into 'notes'...{CUT}", Outcome.OK, None),
        ("exec", f"STDERR:\ncp: cannot stat 'a': No su{CUT}", Outcome.FAILED, None),
        ("exec", f"Starting\nTraceback (most recent call last):\n  File{CUT}", Outcome.FAILED, None),
        ("exec", f"Starting\nunknown flag: --fast\nUsa{CUT}", Outcome.FAILED, None),
        ("exec", "boom\nExit code: 3\nElapsed: 1.5s", Outcome.FAILED, 3),
        ("exec_session", "Session terminated.\nExit code: -9\nElapsed: 1.5s", Outcome.OK, -9),
        ("read_file", f"STDERR:\nfatal: a saved log{CUT}", Outcome.OK, None),
        ("edit_file", "Warning: old_text appears 2 times. Add context.", Outcome.FAILED, None),
        ("web_fetch", json.dumps({"error": "404", "url": "x"}), Outcome.FAILED, None),
        ("grep", "No matches found for pattern 'x'", Outcome.OK, None),
        ("exec", "Error: Task interrupted before this tool finished.", Outcome.CANCELLED, None),
    ],
)
def test_results(workspace, tool, content, outcome, code):
    call = answered(workspace, tool, content)
    assert (call.outcome, call.exit_code) == (outcome, code)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("Error: old_text not found in a.md. No similar text found.", ToolError.OLD_TEXT_ABSENT),
        ("Error applying patch: old_text appears multiple times in a.md", ToolError.OLD_TEXT_AMBIGUOUS),
        ("Warning: old_text appears 3 times.", ToolError.OLD_TEXT_AMBIGUOUS),
        ("Error: File not found: a.md", ToolError.NO_SUCH_PATH),
        ("Error: File too large to read (300.0 MiB).", ToolError.READ_TOO_LARGE),
        ("Error: Tool 'bash' not found. Available: exec", ToolError.UNKNOWN_TOOL),
        ("Error: Invalid parameters for tool 'exec': missing required command", ToolError.BAD_ARGUMENTS),
        ("Error: session stdin is closed", ToolError.INPUT_CLOSED),
        ("Error: Command timed out after 60 seconds", ToolError.TIME_LIMIT),
        ("Error: Command blocked by deny pattern filter", ToolError.BLOCKED),
        ("Error: exec session not found: 'a1'", ToolError.HARMLESS),
        ("deploy: File not found: a.md", None),
    ],
)
def test_its_tools_errors(workspace, content, error):
    text = answered(workspace, "edit_file", content + HINT).text
    assert next((kind for kind, words in nanobot.AGENT.tool_errors.items() if words.search(text)), None) is error


@pytest.mark.parametrize(
    ("role", "content", "said"),
    [
        ("user", "[Subagent 'tides' completed successfully]", Kind.MACHINE),
        ("user", "[System: subagent] [Subagent 'tides' failed]", Kind.MACHINE),
        ("user", "[Runtime Context — metadata only]\nCurrent Time: noon\n\nNo", [(Kind.HUMAN, "No")]),
        ("user", "No\n\n[Runtime Context]\nChannel: cli", [(Kind.HUMAN, "No")]),
        ("assistant", "[Runtime Context — metadata only]\nCurrent Time: noon", []),
        ("assistant", "Error calling Codex: HTTP 500", Kind.PROVIDER_ERROR),
        ("assistant", "I've completed processing but have no response to give.", Kind.PROVIDER_ERROR),
        ("assistant", "Errors: none.", Kind.REPLY),
    ],
)
def test_who_wrote_it(workspace, role, content, said):
    expected = [(said, content)] if isinstance(said, Kind) else said
    assert read(workspace, at_once(START, {"role": role, "content": content})).said == expected


@pytest.mark.parametrize(
    ("key", "text", "fields", "name"),
    [
        ("cron:j1", "Water the ferns", {}, "Ferns"),
        ("cron:gone", "Water the ferns", {}, "Ferns"),
        ("telegram:1", "Water the ferns", {}, "Ferns"),
        ("telegram:1", "Scheduled cron job triggered: Plants\n\nWater the ferns", {"_automation_turn": 1}, "Plants"),
        ("telegram:1", "Water the ferns", {"_cron_turn": True, "cron_job_name": "Plants"}, "Plants"),
        (
            "cron:j1",
            "[Scheduled Task] Timer finished.\n\nTask 'Pots' has been triggered.\n"
            "Scheduled instruction: Water the ferns",
            {},
            "Pots",
        ),
        (
            "heartbeat",
            "[Your response will be delivered directly to the user.]\n\nYou are executing tasks:\n\nWater the ferns",
            {},
            "heartbeat",
        ),
    ],
)
def test_a_jobs_turn_has_its_name_and_its_own_prompt(workspace, key, text, fields, name):
    job = {"id": "j1", "name": "Ferns", "payload": {"message": "Water the ferns"}}
    write_lines(workspace.parent / "cron" / "jobs.json", [{"jobs": [job]}])
    prompt, reply = read(workspace, turn(START, text, **fields), key).events
    assert (prompt.kind, prompt.text, prompt.job, reply.job) == (Kind.MACHINE, "Water the ferns", name, name)


@pytest.mark.parametrize(
    ("text", "times", "kind"),
    [
        ("Copy the notes to the other disk", [0, 4 * HOUR + 20, 8 * HOUR + 5], Kind.MACHINE),
        ("Copy the notes to the other disk", [0, DAY + 90, 2 * DAY + 5 * HOUR], Kind.MACHINE),
        ("Copy the notes to the other disk", [0, 60, 120], Kind.HUMAN),
        ("Copy the notes to the other disk", [0, 3 * HOUR, 11 * HOUR], Kind.HUMAN),
        ("Morning", [0, DAY, 2 * DAY], Kind.HUMAN),
    ],
)
def test_an_unmarked_job_is_known_by_its_regularity(workspace, text, times, kind):
    records = [record for at in times for record in turn(START + at, text)]
    *events, question, answer = read(workspace, records + turn(START + 9 * DAY, "Did it work?")).events
    assert [event.kind for event in events] == [kind, Kind.REPLY] * 3
    assert {event.job for event in events} == {text if kind is Kind.MACHINE else ""}
    assert (question.kind, answer.job) == (Kind.HUMAN, "")


def test_a_punctual_owner_is_no_job_in_a_version_that_marks_its_jobs(workspace):
    records = []
    for day in range(3):
        records += at_once(START + day * DAY, {"role": "user", "content": "Copy the notes to the other disk"})
        records += at_once(START + day * DAY + 5, {"role": "assistant", "content": "Done."})
    assert [kind for kind, _ in read(workspace, records).said] == [Kind.HUMAN, Kind.REPLY] * 3


def test_the_tools_that_an_old_turn_lists_are_calls_with_no_known_outcome(workspace):
    reply = {"role": "assistant", "content": "Done.", "tools_used": ["exec", "exec", "read_file"]}
    calls = read(workspace, at_once(START, reply)).calls
    assert [(call.tool, call.outcome) for call in calls] == [(tool, Outcome.PENDING) for tool in reply["tools_used"]]


@pytest.mark.parametrize(("key", "endless"), [("telegram:1", True), ("websocket:a1", False), ("cron:j1", False)])
def test_only_a_messengers_chat_is_endless(workspace, key, endless):
    assert read(workspace, turn(START, "Hello"), key).threads[key].endless is endless


def test_files_that_dream_rewrites_take_no_rules(workspace):
    found = instructions_of("nanobot", workspace, ["SOUL.md", "USER.md", "memory/MEMORY.md"])
    assert {file: found[file].takes_rules for file in found if found[file].takes_rules} == {"AGENTS.md": True}
    assert len(found) == 4


@pytest.mark.parametrize(("text", "untouched"), [("Stock text\r\n", True), ("Stock text\n- Be brief.\n", False)])
def test_an_untouched_template_is_known_by_its_hash(workspace, monkeypatch, text, untouched):
    monkeypatch.setitem(nanobot.TEMPLATES, "AGENTS.md", hashlib.sha256(b"Stock text").hexdigest())
    assert instructions_of("nanobot", workspace, {"AGENTS.md": text})["AGENTS.md"].wakes_template is untouched
