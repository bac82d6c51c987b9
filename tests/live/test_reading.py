"""What reflect makes of the logs that real nanobot releases write, and of what they really load."""

import uuid
from contextlib import ExitStack
from zoneinfo import ZoneInfo

import pytest

from analysis.logs.agents import AGENTS
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls.transcript import Transcript
from analysis.workspace.instructions import Instructions
from store.records.event import Kind, Outcome
from store.sqlite.sessions import Session
from tests.live.gateway import ZONE, Gateway, wait_until
from tests.live.releases import CURRENT, OLD, python_of
from tests.live.scripted_model import RUNNING, WAIT, Refusal, ScriptedModel, Use, run, start
from tests.support.reading import Reading

ITERATIONS = 8
only_current = pytest.mark.parametrize("nanobot", [CURRENT], indirect=True)


@pytest.fixture(scope="module")
def gateways(tmp_path_factory):
    """One gateway of each release serves all the tests, because starting it takes longer than they do."""
    with ExitStack() as stack:
        started = {}
        for release in (OLD, CURRENT):
            home, model = tmp_path_factory.mktemp(release), stack.enter_context(ScriptedModel())
            (rg := home / "rg").write_text('#!/bin/sh\nexec grep -r "$@"\n')  # nanobot offers the tool if it finds one
            rg.chmod(0o755)
            settings = {"maxToolIterations": ITERATIONS, "disabledSkills": ["disabled"]}
            tools = {"exec": {"pathPrepend": str(home)}}
            gateway = Gateway(python_of(release), home, model, days_ago=3, tools=tools, **settings)
            started[release] = stack.enter_context(gateway)
        yield started


@pytest.fixture(params=[OLD, CURRENT])
def nanobot(request, gateways):
    return gateways[request.param]


def reading_of(nanobot):
    reading = Reading("nanobot", nanobot.workspace, zone=ZoneInfo(ZONE))
    assert reading.skipped == 0
    return reading


def events_in(reading, chat):
    return [event for event in reading.events if event.thread.endswith(chat)]


def turn(nanobot, *steps):
    """The events of one turn with these steps."""
    chat = nanobot.say(f"Task {uuid.uuid4()}", *steps)
    return events_in(reading_of(nanobot), chat)


def tool_error_of(call):
    return next((error for error, words in AGENTS["nanobot"].tool_errors.items() if words.search(call.text)), None)


def test_a_turn(nanobot):
    before = nanobot.now()
    chat = nanobot.say("Say hi", run("echo hi"), run("cat no.md"), "Hi.")
    events = events_in(reading_of(nanobot), chat)
    assert [(event.kind, event.outcome, event.exit_code, event.text) for event in events] == [
        (Kind.HUMAN, Outcome.OK, None, "Say hi"),
        (Kind.CALL, Outcome.OK, 0, "hi"),
        (Kind.CALL, Outcome.FAILED, 1, "cat: no.md: No such file or directory"),
        (Kind.REPLY, Outcome.OK, None, "Hi."),
    ]
    assert before - 1 < events[0].at <= events[-1].at < nanobot.now() + 1
    assert events[-1].model == "scripted"


def test_commands_that_outlive_their_call(nanobot):
    _, failed, _, timed_out, _, stopped, *_ = events = turn(
        nanobot,
        start("echo fetching; sleep 1.2; echo gone >&2; exit 4", yield_time_ms=100),
        WAIT,
        start("sleep 30", yield_time_ms=100, timeout=1),
        WAIT,
        start("sleep 31", yield_time_ms=100),
        Use("exec_session", {"session_id": RUNNING, "terminate": True}),
    )
    assert (failed.outcome, failed.exit_code, failed.text.split()) == (Outcome.FAILED, 4, ["fetching", "gone"])
    assert (timed_out.outcome, tool_error_of(timed_out)) == (Outcome.FAILED, ToolError.TIME_LIMIT)
    assert stopped.outcome is Outcome.CANCELLED
    assert [event.outcome for event in events if event.tool == "exec_session"] == [Outcome.OK] * 3


def test_a_long_output_is_no_success(nanobot):
    _, call, _ = turn(nanobot, run("seq 20000; exit 3", max_output_chars=50_000))
    is_shown = nanobot.python != python_of(OLD)
    assert (call.outcome, call.exit_code) == ((Outcome.FAILED, 3) if is_shown else (Outcome.PENDING, None))


def test_its_tools_errors(nanobot):
    nanobot.write("list.md", "ferns\n")
    edits = [
        {"path": file, "action": "replace", "old_text": "ferns", "new_text": "moss"} for file in ("list.md", "no.md")
    ]
    _, *calls, _ = turn(
        nanobot,
        Use("read_file", {"path": "no.md"}),
        Use("apply_patch", {"edits": edits}),
        Use("apply_patch", {"edits": [edits[0] | {"old_text": "ivy"}]}),
        Use("bash", {}),
        Use("read_file", {}),
        Use("cron", {"action": "add", "message": "Water"}),
    )
    assert [(call.failed, call.target, tool_error_of(call)) for call in calls] == [
        (True, "no.md", ToolError.NO_SUCH_PATH),
        (True, "no.md", ToolError.NO_SUCH_PATH),
        (True, "list.md", ToolError.OLD_TEXT_ABSENT),
        (True, "", ToolError.UNKNOWN_TOOL),
        (True, "", ToolError.BAD_ARGUMENTS),
        (True, "", ToolError.BAD_ARGUMENTS),
    ]
    assert not any(call.text.endswith("]") for call in calls), "nanobot's hint is no part of the error"


@only_current
def test_the_newer_tools(nanobot):
    _, no_match, no_folder, both_limits, too_late, _ = turn(
        nanobot,
        Use("rg", {"args": ["orchid", "SOUL.md"], "yield_time_ms": 30_000}),
        Use("rg", {"args": ["orchid", "nowhere"], "yield_time_ms": 30_000}),
        run("true", timeout=5, max_runtime=5),
        Use("cron", {"action": "add", "message": "Water", "at": "2020-01-01T08:00:00"}),
    )
    assert (no_match.outcome, no_folder.outcome, no_folder.target) == (Outcome.OK, Outcome.FAILED, "rg orchid nowhere")
    assert tool_error_of(both_limits) is tool_error_of(too_late) is ToolError.BAD_ARGUMENTS


def test_the_iteration_limit(nanobot):
    steps = [run(f"echo {number}") for number in range(ITERATIONS)]
    assert [event.kind for event in turn(nanobot, *steps)[-2:]] == [Kind.ITERATION_LIMIT, Kind.REPLY]
    assert [event.kind for event in turn(nanobot, *steps[1:])[-2:]] == [Kind.CALL, Kind.REPLY]


@pytest.mark.parametrize("status", [402, 403])
def test_a_providers_refusal(nanobot, status):
    _, error = turn(nanobot, Refusal(status, "No."))
    assert (error.kind, error.model, error.text[:8]) == (Kind.PROVIDER_ERROR, "scripted", f"HTTP {status}")


def test_new_is_a_reset(nanobot):
    chat = nanobot.say("First")
    reading = reading_of(nanobot)
    command = {"type": "message", "chat_id": chat, "content": "/new", "webui": True}
    nanobot.send(command, until=lambda event: "New session" in str(event))
    # The end of the command's own turn may come late, so only an end after the model has heard the prompt counts.
    second = command | {"content": "Second"}
    nanobot.send(
        second,
        until=lambda event: (
            event["event"] == "turn_end" and "Second" in str(nanobot.model.requests[-1]["messages"][-1])
        ),
    )
    reading.again()
    told = [event.text or event.kind for event in events_in(reading, chat) if event.kind in (Kind.HUMAN, Kind.RESET)]
    assert told == ["First", Kind.RESET, "Second"]


@only_current
def test_an_edited_prompt_is_no_reset(nanobot):
    chat = nanobot.say("Frist", turn_id="one")
    reading = reading_of(nanobot)
    edit = {"chat_id": chat, "text": "First", "turn_id": "two", "source_id": "user:one"}
    request = {"type": "webui_request", "request_id": "edit", "action": "chat.edit", "payload": edit}
    assert nanobot.send(request, until=lambda event: event.get("request_id") == "edit")["ok"]
    wait_until(lambda: reading.again() and len(events_in(reading, chat)) >= 4, "the second answer")
    assert [event.text for event in events_in(reading, chat)] == ["Frist", "Done.", "First", "Done."]


def test_a_jobs_turn(nanobot):
    chat = nanobot.add_daily_job("Backup", "Back up the notes", run("sh backup.sh"), "It failed.")
    nanobot.run_next_job()
    prompt, call, _ = events_in(reading_of(nanobot), chat)[-3:]
    assert (prompt.kind, prompt.text, call.job, call.failed) == (Kind.MACHINE, "Back up the notes", "Backup", True)


def skill(name, *lines):
    return "\n".join(["---", f"name: {name}", "description: A skill", *lines, "---", ""])


FILES = {
    "AGENTS.md": "",
    "SOUL.md": "",
    "USER.md": "",
    "memory/MEMORY.md": "",
    "HEARTBEAT.md": "",
    "skills/on-demand/SKILL.md": skill("on-demand"),
    "skills/named/SKILL.md": skill("named"),
    "skills/always/SKILL.md": skill("always", "always: true"),
    "skills/nested/SKILL.md": skill("nested", 'metadata: {"nanobot": {"always": true}}'),
    "skills/foreign/SKILL.md": skill("foreign", 'metadata: {"other": {"always": true}}'),
    "skills/unmet/SKILL.md": skill("unmet", 'metadata: {"nanobot": {"always": true, "requires": {"bins": ["nope"]}}}'),
    "skills/disabled/SKILL.md": skill("disabled", "always: true"),
    "skills/twice/SKILL.md": skill("twice", "always: true"),
    ".agents/skills/twice/SKILL.md": skill("twice", "always: true"),
}


def assert_knows_what_was_loaded(nanobot, cue):
    """Compare the files in the newest request with that cue against those that reflect takes for loaded."""
    reading = reading_of(nanobot)
    thread = next(event.thread for event in reversed(reading.events) if cue in event.text and event.is_prompt)
    events = events_in(reading, thread)
    context = Transcript(reading.workspace, Session(1, thread, 0, 0, 0), events).context_of(events[-1])
    believed = {source.file for source in Instructions(reading.workspace).loaded_in(context)}
    assert believed == {file for file in FILES if f"This is <{file}>" in nanobot.model.instructions(cue)}
    return events


def test_the_stock_files_are_known(nanobot):
    nanobot.say("Anything new?")
    sources = Instructions(reading_of(nanobot).workspace).sources
    for file in ("AGENTS.md", "SOUL.md", "USER.md", "memory/MEMORY.md"):
        is_loaded = sources[file].text.strip() in nanobot.model.instructions("Anything new?")
        assert sources[file].is_loaded_in(()) is is_loaded, file


@pytest.fixture
def files(nanobot):
    stock = {file: (nanobot.workspace / file).read_text() for file in FILES if (nanobot.workspace / file).exists()}
    for file, front_matter in FILES.items():
        nanobot.write(file, f"{front_matter}This is <{file}>.\n")
    yield
    for file, text in stock.items():
        nanobot.write(file, text)


@pytest.mark.usefixtures("files")
def test_what_a_chat_loads(nanobot):
    nanobot.say("Use $named", run("true"))
    assert_knows_what_was_loaded(nanobot, "Use $named")


@pytest.mark.usefixtures("files")
def test_what_a_chat_in_another_project_loads(nanobot, tmp_path):
    (nanobot.workspace / ".agents/skills/twice/SKILL.md").unlink()  # there it shadows nothing
    nanobot.say("Work there", run("true"), workspace_scope={"project_path": str(tmp_path), "access_mode": "full"})
    assert assert_knows_what_was_loaded(nanobot, "Work there")[1].root == str(tmp_path)


@only_current
@pytest.mark.usefixtures("files")
def test_a_subagent(nanobot):
    nanobot.model.scripts["Count the ferns"] = [run("wc ferns"), "There is no list."]
    chat = nanobot.say("Delegate it", Use("subagent", {"action": "create", "task": "Count the ferns", "wait": True}))
    task, call, _ = assert_knows_what_was_loaded(nanobot, "Count the ferns")
    assert (task.kind, call.target, call.outcome) == (Kind.MACHINE, "wc ferns", Outcome.FAILED)
    assert reading_of(nanobot).threads[task.thread].parent == f"websocket:{chat}"
    assert abs(task.at - nanobot.now()) < 600
