import json

import pytest

from analysis.logs.agents import nanobot
from analysis.logs.agents.agent import ToolError
from analysis.logs.transcripts import transcripts
from analysis.logs.workspace import Workspace
from store.records.event import Kind, Outcome
from store.sqlite.database import Database
from store.sqlite.sessions import Session
from tests.support.formats.nanobot import at_once, used, write_chat
from tests.support.formats.story import folder, function_call, write_lines
from tests.support.reading import Reading
from tests.support.world import Call, sh

START, HOUR, DAY = 1_750_000_000, 3600, 86_400
HINT = "\n\n[Analyze the error above and try a different approach.]"
NEW_HINT = "\n\n[Consider this result in the context of the user's goal and decide whether and how to proceed.]"
SAVED = (
    "[tool output persisted]\nFull output saved to workspace path: /w/c.txt\nOriginal size: 50064 chars\nPreview:\n{}"
    "\n...\nPreview is also truncated.\nResult truncated. Read the saved file if you need the complete output."
)
RUNNING = "Process running. session_id: {}\nRuntime remaining: 3599.0s\nElapsed: 1.0s"
STARTED = RUNNING + "\nInitial wait ended; session remains active."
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
        ("exec_session", "Session terminated. Reason: cancelled.\nExit code: -9\nElapsed: 1.5s", Outcome.OK, -9),
        ("exec_session", "boom\nExit code: 3\nElapsed: 1.5s\nWait target not observed: 'up'", Outcome.FAILED, 3),
        ("exec", STARTED.format("a1"), Outcome.PENDING, None),
        ("exec", "Process running. session_id: a1\nis what the log says\nExit code: 0", Outcome.OK, 0),
        ("exec", SAVED.format("1\n...\n9\nExit code: 3\nElapsed: 0.1s"), Outcome.FAILED, 3),
        ("exec", SAVED.format("1\n...\n9\nExit code: 0\nElapsed: 0.1s"), Outcome.OK, 0),
        ("exec", SAVED.format("1\n2"), Outcome.PENDING, None),
        ("mcp_mail_send", f"The mailbox is full{NEW_HINT}", Outcome.FAILED, None),
        ("mcp_mail_send", SAVED.format(f"The mailbox is full{NEW_HINT}"), Outcome.FAILED, None),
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
        ("Error: exactly one of every_seconds, cron_expr, or at is required", ToolError.BAD_ARGUMENTS),
        ("Error: one-time job time '2020-01-01T08:00' is not in the future. Try again.", ToolError.BAD_ARGUMENTS),
        ("Error: timeout and max_runtime are mutually exclusive.", ToolError.BAD_ARGUMENTS),
        ("Error: Output silence limit reached; session was terminated. Reason: idle_timeout.", ToolError.TIME_LIMIT),
        ("Tool not available through call_tool. Search for it with tool_search in this run.", ToolError.UNKNOWN_TOOL),
        (json.dumps({"error": "URL validation failed: only http is allowed", "url": "x"}), ToolError.BLOCKED),
    ],
)
@pytest.mark.parametrize("hint", [HINT, NEW_HINT])
def test_its_tools_errors(workspace, content, error, hint):
    text = answered(workspace, "some_tool", content + hint).text
    assert hint.strip() not in text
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
        ("assistant", "Error calling Codex (ReadTimeout): no answer", Kind.PROVIDER_ERROR),
        ("assistant", "Error: Error code: 402 - {'error': 'Insufficient credits'}", Kind.PROVIDER_ERROR),
        ("assistant", 'Error: {"error": {"message": "Key limit exceeded", "code": 403}}', Kind.PROVIDER_ERROR),
        ("assistant", "Error: Forbidden", Kind.PROVIDER_ERROR),
        ("assistant", "HTTP 402: payment required", Kind.PROVIDER_ERROR),
        ("assistant", "Azure OpenAI API Error 403: denied", Kind.PROVIDER_ERROR),
        ("assistant", "HTTP 402 means that payment is required.", Kind.REPLY),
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


def test_an_error_that_the_agent_reports_of_its_call_is_not_the_providers(workspace):
    records = [*used("exec", "403\nExit code: 22", command="curl x"), {"role": "assistant", "content": "Error: 403"}]
    assert read(workspace, at_once(START, *records)).said[-1] == (Kind.REPLY, "Error: 403")


@pytest.mark.parametrize(
    ("ending", "outcome", "code", "words"),
    [
        ("STDERR:\nno such package\nExit code: 1", Outcome.FAILED, 1, "no such package"),
        ("built\nExit code: 0", Outcome.OK, 0, "built"),
        (
            f"Error: Command timed out; session was terminated.\nExit code: -9{NEW_HINT}",
            Outcome.FAILED,
            -9,
            "Error: Command timed out; session was terminated.",
        ),
        (
            "Session terminated. Reason: cancelled.\nExit code: -9",
            Outcome.CANCELLED,
            -9,
            "Session terminated. Reason: cancelled.",
        ),
    ],
)
def test_a_slow_command_gets_the_ending_that_a_poll_reports(workspace, ending, outcome, code, words):
    waited = (
        RUNNING.format("a1") + "\nWait target not observed: 'up'\nWait timed out after 10s; session remains active."
    )
    records = [
        *used("exec", "fetching\n" + STARTED.format("a1"), command="npx frob"),
        *used("exec", STARTED.format("b2"), command="serve"),
        *used("exec_session", f"unpacking\n{waited}", session_id="a1"),
        *used("exec_session", ending, session_id="a1"),
    ]
    command, never_polled, *polls = read(workspace, at_once(START, *records)).calls
    assert (command.outcome, command.exit_code, command.text) == (outcome, code, f"fetching\nunpacking\n{words}")
    assert [call.outcome for call in (never_polled, *polls)] == [Outcome.PENDING, Outcome.OK, Outcome.OK]


def test_a_poll_that_fails_says_nothing_of_the_command(workspace):
    records = [
        *used("exec", STARTED.format("a1"), command="make"),
        *used("exec_session", f"Error: terminate must be used alone.{NEW_HINT}", session_id="a1"),
    ]
    assert [call.outcome for call in read(workspace, at_once(START, *records)).calls] == [
        Outcome.PENDING,
        Outcome.FAILED,
    ]


def test_a_slow_failure_proves_no_rule(world):
    missing = sh("frob --all", "sh: 1: frob: not found", 127)
    started = Call("exec", {"command": "npx frob --all"}, STARTED.format("a1"))
    world.chats(
        3, missing, started, Call("exec_session", {"session_id": "a1"}, "npm error 404\nExit code: 1"), ago=HOUR
    )
    assert "npx frob" not in json.dumps([finding["patch"] for finding in world.analyse()])


def test_a_longer_limit_is_offered_under_its_new_name(world):
    timed_out = f"Error: Command timed out; session was terminated. Reason: max_runtime.\nExit code: -9{NEW_HINT}"
    calls = [
        Call("exec", {"command": "make site"}, STARTED.format("a1")),
        Call("exec_session", {"session_id": "a1"}, timed_out),
        Call("exec", {"command": "make site", "max_runtime": 7200}, STARTED.format("b2")),
        Call("exec_session", {"session_id": "b2"}, "built\nExit code: 0"),
    ]
    world.chats(3, *calls, ago=HOUR)
    [finding] = world.analyse()
    assert "max_runtime: 7200" in finding["patch"]["new_text"]


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ("a.md:fern\nExit code: 0", Outcome.OK),
        ("Exit code: 1", Outcome.OK),
        ("STDERR:\nrg: notes: No such file or directory\nExit code: 2", Outcome.FAILED),
    ],
)
def test_rg_is_a_command(workspace, result, outcome):
    [call] = read(workspace, at_once(START, *used("rg", result, args=["a fern", "notes"]))).calls
    assert (call.target, call.arguments, call.outcome) == ("rg 'a fern' notes", "", outcome)


def test_a_call_through_call_tool_is_the_inner_tools(workspace):
    records = used("call_tool", "Sent", name="mcp_mail_send", arguments={"subject": "Hi"})
    [call] = read(workspace, at_once(START, *records)).calls
    assert (call.tool, json.loads(call.arguments)) == ("mcp_mail_send", {"subject": "Hi"})


@pytest.mark.parametrize(
    ("result", "target"),
    [("Patch applied", "a.md"), (f"Error applying patch: file to update does not exist: b.md{NEW_HINT}", "b.md")],
)
def test_a_patch_is_about_its_first_file_or_the_one_that_it_failed_on(workspace, result, target):
    edits = [{"path": path, "action": "replace", "old_text": "x", "new_text": "y"} for path in ("a.md", "b.md")]
    assert read(workspace, at_once(START, *used("apply_patch", result, edits=edits))).calls[0].target == target


@pytest.mark.parametrize(("rounds", "marks"), [(2, []), (3, [Kind.ITERATION_LIMIT])])
def test_the_iteration_limit_is_known_by_counting(workspace, rounds, marks):
    write_lines(workspace.parent / "config.json", [{"agents": {"defaults": {"maxToolIterations": 3}}}])
    prompt, closing = turn(START, "Tidy up", "That is as far as I got.")
    calls = used("exec", "Exit code: 0", command="ls") * rounds
    said = read(workspace, at_once(START, *[prompt, *calls, closing] * 2)).said
    assert [kind for kind, _ in said] == [Kind.HUMAN, *[Kind.CALL] * rounds, *marks, Kind.REPLY] * 2


def test_a_message_from_another_chat_is_not_the_owners(workspace):
    context = {"sources": ["session_message"], "suffix": "Message from @fern."}
    records = turn(START, "Is it done?\n\nMessage from @fern.", _runtime_context=context)
    assert read(workspace, records).said[0] == (Kind.MACHINE, "Is it done?")


@pytest.mark.parametrize(("agent", "kept"), [("nanobot", 0), ("codex", 1)])
async def test_housekeeping_is_one_agents_own(home, agent, kept):
    async with Database.open(home / "db") as db:
        found = transcripts(db, Workspace("w", agent, home), [Session(1, "reflections", 0, 0, 0)])
        assert len([transcript async for transcript in found]) == kept
