import hashlib

import pytest

from store.records.event import Kind, Outcome
from tests.support.formats import Prompt, Session, Shell
from tests.support.formats.kimi import loop_event, message, records_of, write_wire
from tests.support.formats.story import folder, function_call, write_lines
from tests.support.reading import Reading, instructions_of
from tests.support.tool_errors import tool_error_of

START = 1_750_000_000
SESSION = Session("a", START, [Prompt("Build"), Shell("make", "no rule", 2)])
CALL = loop_event("tool.call", toolCallId="Bash_0", name="Bash", args={"command": "make"})


@pytest.fixture
def project(home):
    return folder(home / "project")


def write_code(project, session, records, agent="main", **state):
    timed = ({"time": START * 1000} | record for record in records)
    write_wire(project.parent / ".kimi-code", session, timed, agent, workDir=str(project), **state)
    return Reading("kimi", project)


def write_cli(project, session, messages):
    place = project.parent / ".kimi" / "sessions" / hashlib.md5(str(project).encode()).hexdigest() / session
    lines = [{"timestamp": START + index, "message": item} for index, item in enumerate(messages)]
    write_lines(place / "wire.jsonl", lines)
    write_lines(place / "context.jsonl", [{"role": "user", "content": "Build"}])
    return Reading("kimi", project)


def cli(kind, **payload):
    return {"type": kind, "payload": payload}


def cli_call(call_id, command):
    return {"type": "ToolCall", "payload": function_call(call_id, "Shell", command=command)}


def cli_result(call_id, **returned):
    return cli("ToolResult", tool_call_id=call_id, return_value=returned)


@pytest.mark.parametrize(
    ("output", "outcome"),
    [
        ('Tool "Bsh" not found', Outcome.FAILED),
        ("Command killed by timeout (60s)", Outcome.FAILED),
        ('Tool "Bash" was not run because the user rejected it. Reason: cancel that', Outcome.REFUSED),
        ('Tool "Bash" was not run because the approval request was cancelled.', Outcome.CANCELLED),
        ('Tool "Bash" was aborted', Outcome.CANCELLED),
        ("The user manually interrupted it", Outcome.CANCELLED),
        ("Tool execution was interrupted before its result was recorded", Outcome.CANCELLED),
    ],
)
def test_errors(project, output, outcome):
    result = {"output": f"{output}\n<system-reminder>You repeat yourself</system-reminder>", "isError": True}
    [call] = write_code(project, "a", [CALL, loop_event("tool.result", toolCallId="Bash_0", result=result)]).calls
    assert (call.outcome, call.text) == (outcome, output)


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (message("Go"), [(Kind.HUMAN, "Go")]),
        (message("Go", origin={"kind": "cron_job"}), [(Kind.MACHINE, "Go")]),
        (message("Go", origin={"kind": "injection"}), []),
        (
            message("Body", origin={"kind": "skill_activation", "trigger": "user-slash", "skillName": "ship"}),
            [(Kind.HUMAN, "/ship")],
        ),
        ({"type": "permission.record_approval_result", "result": {"feedback": "No"}}, [(Kind.HUMAN, "No")]),
        ({"type": "agent.message.appended", "message": {"role": "user", "content": "Go"}}, []),
        (loop_event("content.part", part={"type": "think", "think": "Hm"}), []),
        ({"type": "turn.cancel"}, [(Kind.INTERRUPT, "")]),
        ({"type": "turn.cancel", "reason": "aborted"}, []),
        ({"type": "turn.ended", "reason": "failed", "error": {"message": "429"}}, [(Kind.PROVIDER_ERROR, "429")]),
        (
            {"type": "turn.ended", "reason": "failed", "error": {"code": "max_steps"}},
            [(Kind.ITERATION_LIMIT, "max_steps")],
        ),
        ({"type": "context.apply_compaction"}, [(Kind.RELOAD, "")]),
        ({"type": "context.clear"}, [(Kind.RESET, "")]),
    ],
)
def test_records(project, record, said):
    reading = write_code(project, "a", [record])
    assert (reading.said, reading.skipped) == (said, 0)


def test_forks_and_subagents_add_only_their_own_calls(project):
    write_code(project, "a", records_of(SESSION))
    write_code(project, "a", [CALL], "agent-0")
    own = CALL | {"time": (START + 99) * 1000}
    reading = write_code(project, "b", [*records_of(SESSION), {"type": "forked"}, own], forkedFrom="a")
    assert sorted(call.thread for call in reading.calls) == ["a", "a/agent-0", "b"]
    assert {name: thread.parent for name, thread in reading.threads.items()} == {"a": "", "a/agent-0": "a", "b": "a"}


@pytest.mark.parametrize("original_remains", [True, False])
def test_an_import_counts_once(project, original_remains):
    if original_remains:
        write_cli(project, "old", [cli_call("t1", "ls")])
    imported = message("", "assistant", toolCalls=[function_call("t1", "Shell", command="ls")])
    reading = write_code(project, "a", [imported, *records_of(SESSION)], custom={"kimi_cli_session_id": "old"})
    assert [call.target for call in reading.calls] == ["ls", "make"]


def test_the_index_places_a_session_whose_state_does_not(project, home):
    for name in "ab":
        write_wire(home / ".kimi-code", name, records_of(SESSION))
    write_lines(home / ".kimi-code" / "session_index.jsonl", [{"sessionId": "a", "workDir": str(project)}])
    assert set(Reading("kimi", project).threads) == {"a"}


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        ({"is_error": False, "output": "ok", "message": "Done."}, (Outcome.OK, "ok", None)),
        ({"is_error": True, "output": "", "message": "Blocked by hook"}, (Outcome.FAILED, "Blocked by hook", None)),
        (
            {"is_error": True, "output": "no rule\n", "message": "Command failed with exit code: 2."},
            (Outcome.FAILED, "no rule", 2),
        ),
        (
            {"is_error": True, "message": "The tool call is rejected by the user."},
            (Outcome.REFUSED, "The tool call is rejected by the user.", None),
        ),
    ],
)
def test_cli_results(project, returned, expected):
    [call] = write_cli(project, "a", [cli_call("t1", "make"), cli_result("t1", **returned)]).calls
    assert (call.outcome, call.text, call.exit_code) == expected


def test_cli_arguments_may_arrive_in_a_later_reading(project):
    start = [cli_call("t1", "ls"), cli("ToolCall", id="t2", function={"name": "Shell", "arguments": '{"comm'})]
    reading = write_cli(project, "a", start)
    assert reading.said == [(Kind.CALL, "ls")]
    write_cli(project, "a", [*start, cli_result("t1"), cli("ToolCallPart", arguments_part='and": "pwd"}')])
    reading.again()
    assert [(call.target, call.outcome) for call in reading.calls] == [("ls", Outcome.OK), ("pwd", Outcome.PENDING)]


def test_cli_subagents_and_forks(project, home):
    inner = [cli("TurnBegin", user_input="Count"), cli_call("t1", "wc"), cli_result("t1", is_error=True)]
    wrapped = [cli("SubagentEvent", agent_id="x", event=event) for event in inner]
    messages = [cli("TurnBegin", user_input="Build"), cli_call("t1", "make"), *wrapped, cli_result("t1")]
    write_cli(project, "a", messages)
    write_cli(project, "b", [*messages, cli("StepInterrupted")])
    reading = Reading("kimi", project, sessions=home / ".kimi")
    assert [(event.thread, event.kind, event.failed) for event in reading.events] == [
        ("a", Kind.HUMAN, False),
        ("a", Kind.CALL, False),
        ("a/x", Kind.MACHINE, False),
        ("a/x", Kind.CALL, True),
        ("b", Kind.INTERRUPT, False),
    ]
    assert reading.skipped == 0


def test_blun_takes_a_log_wherever_it_lies_and_trusts_no_interruption(project, home):
    write_lines(home / ".blun" / "any" / "s1" / "wire.jsonl", [*records_of(SESSION), {"type": "turn.cancel"}])
    assert Reading("blun", project).said == [(Kind.HUMAN, "Build"), (Kind.CALL, "make")]


@pytest.mark.parametrize(("agent", "own"), [("kimi", ".kimi-code"), ("kimi", ".kimi"), ("blun", ".blun")])
def test_instruction_files(project, home, agent, own):
    folder(home / own)
    files = [
        f"{name}/{file}" for name in (".kimi", ".kimi-code", ".blun") for file in ("AGENTS.md", "skills/a/SKILL.md")
    ]
    loaded = instructions_of(agent, project, [*files, "CLAUDE.md", "mistake.md", ".agents/skills/a/SKILL.md"])
    assert list(loaded) == ["AGENTS.md", f"{own}/AGENTS.md", f"{own}/skills/a/SKILL.md"]


def test_newer_state_and_bookkeeping(project, home):
    records = [{"type": "file_history.tracked"}, {"type": "llm.request", "model": "m-1"}, {"type": "prompt.completed"}]
    write_wire(home / ".kimi-code", "a", [*records, CALL], cwd=str(project))
    reading = Reading("kimi", project)
    assert ([call.model for call in reading.calls], reading.skipped) == (["m-1"], 0)


def test_a_scheduled_prompt_starts_a_job(project):
    text = '<cron-fire jobId="j1">\n<prompt>\nBuild\n</prompt>\n</cron-fire>'
    prompt, call = write_code(project, "a", [message(text, origin={"kind": "cron_job", "jobId": "j1"}), CALL]).events
    assert (prompt.kind, prompt.text, call.job) == (Kind.MACHINE, "Build", "j1")


@pytest.mark.parametrize(("own", "cap"), [(".kimi-code", None), (".kimi", 32 * 1024 - 100)])
def test_only_the_older_program_has_a_cap_and_its_files_share_it(project, home, own, cap):
    folder(home / own)
    assert instructions_of("kimi", project, {f"{own}/AGENTS.md": "x" * 100})["AGENTS.md"].cap == cap


@pytest.mark.parametrize(
    ("output", "error"),
    [
        ("old_string not found in a.py, the file contents may be out of date.", "old-text-absent"),
        ("No replacements were made. The old string was not found in the file.", "old-text-absent"),
        ("old_string is not unique in a.py (found 2 occurrences).", "old-text-ambiguous"),
        ("`a.py` does not exist.", "no-such-path"),
        ('Tool "Bsh" not found', "unknown-tool"),
        ('Skill "ship" not found in the current skill listing.', "unknown-skill"),
        ('Invalid args for tool "Bash": no command', "bad-arguments"),
        ("building\nCommand killed by timeout (60s)", "time-limit"),
        ('Tool "Bash" was denied by permission rule.', "blocked"),
        ("Shell blocked by hook", "blocked"),
        ("Task not found: t1", "harmless"),
    ],
)
def test_its_own_tools_errors(project, output, error):
    result = loop_event("tool.result", toolCallId="Bash_0", result={"output": output, "isError": True})
    [call] = write_code(project, "a", [CALL, result]).calls
    assert (call.failed, tool_error_of("kimi", call)) == (True, error)


REPORT = "retrieval_status: success\ntask_id: bash-1\nstatus: {}\n\n[output]\nstatus: completed"


@pytest.mark.parametrize(
    ("later", "ending"),
    [
        (cli_result("b", output=REPORT.format("running")), (Outcome.PENDING, None)),
        (cli_result("b", output=REPORT.format("failed\nexit_code: 2")), (Outcome.FAILED, 2)),
        (cli("Notification", payload={"task_id": "bash-1", "status": "completed", "exit_code": 0}), (Outcome.OK, 0)),
        (cli("Notification", payload={"task_id": "bash-1", "status": "killed"}), (Outcome.CANCELLED, None)),
    ],
)
def test_a_background_command_ends_as_is_reported_later(project, later, ending):
    started = cli_result("a", output="task_id: bash-1\nstatus: running\nautomatic_notification: true")
    poll = {"type": "ToolCall", "payload": function_call("b", "TaskOutput", task_id="bash-1")}
    command = write_cli(project, "s", [cli_call("a", "make"), started, poll, later]).calls[0]
    assert (command.outcome, command.exit_code) == ending


def test_a_prompt_names_the_skill_that_it_calls(project):
    [prompt] = write_cli(project, "s", [cli("TurnBegin", user_input="/skill:mail to Ann")]).events
    assert prompt.target == "mail"
