"""Calls whose result comes through a script, a poll or a wait. Each log is also read line by line as it grows."""

import json

import pytest

from analysis.logs.agents.codex.javascript import calls_in
from store.text.clean import fingerprint
from tests.support.formats.codex import function_call, line, output
from tests.support.formats.story import write_lines
from tests.support.reading import Reading

PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n-x = 1\n+x = 2\n*** End Patch"
MAKE = 'text(await tools.exec_command({cmd: "make"}))'
BOTH = 'await Promise.all([tools.shell_command({command: "lint"}), tools.shell_command({command: "make"})])'
IN_TURN = 'for (const command of ["lint", "make", "ship"]) text(await tools.shell_command({command}))'
INTERRUPT = line("event_msg", type="turn_aborted", reason="interrupted")


def script(source, call_id="s"):
    return line("response_item", type="custom_tool_call", name="exec", call_id=call_id, input=source)


def ended(state, *printed, call_id="s"):
    return output(call_id, f"Script {state}\nWall time 0.1 seconds\nOutput:\n", *printed)


def exited(code, text=""):
    return f"Exit code: {code}\nWall time: 0.1 seconds\nOutput:\n{text}"


def chunk(text, **state):
    return json.dumps({"chunk_id": "c", **state, "output": text})


def running(text=""):
    return f"Chunk ID: c\nProcess running with session ID 7\nOutput:\n{text}"


def item(kind, **fields):
    return line("event_msg", type="item_completed", item={"type": kind, "id": "inner", **fields})


def ran(command, code, text, **more):
    return item("CommandExecution", command=["sh", "-lc", command], exit_code=code, aggregated_output=text, **more)


def read(home, records):
    records = [line("session_meta", id="t1", cwd="/srv"), *records]
    growing = Reading("codex", home, sessions=home / "logs")
    for length in range(1, len(records) + 1):
        write_lines(home / "logs" / "rollout.jsonl", records[:length])
        growing.again()
    whole = Reading("codex", home, sessions=home / "logs")
    assert (growing.events, whole.skipped) == (whole.events, 0)
    return whole.calls


STARTED = [function_call("c", "exec_command", cmd="make"), output("c", running("a\n"))]
POLL = function_call("p", "write_stdin", session_id=7, chars="")
STORIES = {
    "a failure under Script completed": (
        [script(MAKE), ended("completed", chunk("no rule", exit_code=2))],
        [("make", "failed", 2, "no rule")],
    ),
    "an item, and no wrapper beside it": (
        [script(MAKE), ran("make", 2, "no rule"), ended("completed", "no rule")],
        [("make", "failed", 2, "no rule")],
    ),
    "a command that only its item spells out": (
        [script("await tools.exec_command({cmd: pick()})"), ran("make", 0, "ok"), ended("completed")],
        [("make", "ok", 0, "ok")],
    ),
    "only the output was printed": ([script(MAKE), ended("completed", "built")], [("make", "ok", None, "built")]),
    "a refusal, which has no item": (
        [script(MAKE), ended("failed", "Script error:\nCommand blocked by PreToolUse hook: no")],
        [("make", "failed", None, "Command blocked by PreToolUse hook: no")],
    ),
    "the owner's refusal": (
        [script(MAKE), ended("failed", "Script error:\nexec command rejected by user")],
        [("make", "refused", None, "exec command rejected by user")],
    ),
    "a patch that fails": (
        [script(f"await tools.apply_patch({PATCH!r})"), ended("failed", "Script error:\napply_patch failed")],
        [("a.py", "failed", None, "apply_patch failed")],
    ),
    "a patch that only its item names": (
        [script("await tools.apply_patch(build())"), item("FileChange", changes={"a.py": {}}), ended("completed")],
        [("a.py", "ok", None, "")],
    ),
    "two results in an output that was cut": (
        [
            script(BOTH),
            ended(
                "completed",
                f"Warning: truncated output (9)\nTotal output lines: 9\n\n{exited(0, 'a')}\n{exited(0, 'b')}",
            ),
        ],
        [("lint", "ok", 0, "a\n"), ("make", "ok", 0, "b")],
    ),
    "the second of three throws": (
        [script(IN_TURN), ended("failed", exited(0, "a"), f"Script error:\n{exited(2, 'b')}")],
        [("lint", "ok", 0, "a"), ("make", "failed", 2, "b"), ("ship", "cancelled", None, "")],
    ),
    "one of two throws, and nothing says which": (
        [script(BOTH), ended("failed", f"Script error:\n{exited(2, 'b')}")],
        [("lint\nmake", "failed", 2, "b")],
    ),
    "the script's own error": (
        [script(f"{MAKE})"), ended("failed", "Script error:\nSyntaxError: Unexpected token")],
        [("", "failed", None, "SyntaxError: Unexpected token")],
    ),
    "a wait ends the script": (
        [
            *(script(MAKE), ended("running with cell ID 4"), function_call("w", "wait", cell_id="4")),
            ended("failed", f"Script error:\n{exited(124)}", call_id="w"),
        ],
        [("make", "failed", 124, "")],
    ),
    "a poll ends the command": (
        [*STARTED, POLL, output("p", running("b\n")), POLL, output("p", exited(2, "c"))],
        [("make", "failed", 2, "a\nb\nc")],
    ),
    "an item ends the command": (
        [
            *(script(MAKE), ended("completed", chunk("a", session_id=7))),
            *(script("text(await tools.write_stdin({session_id: 7}))", "p"), ran("make", 2, "ab", process_id="7")),
            ended("completed", chunk("b", exit_code=2), call_id="p"),
        ],
        [("make", "failed", 2, "ab")],
    ),
    "the agent interrupts it": (
        [*STARTED, function_call("p", "write_stdin", session_id=7, chars="\x03"), output("p", exited(0))],
        [("make", "cancelled", 0, "a\n")],
    ),
    "the owner interrupts it": ([*STARTED, INTERRUPT], [("make", "cancelled", None, "a\n")]),
    "the owner interrupts a script": ([script(MAKE), INTERRUPT], [("make", "cancelled", None, "")]),
    "it is never asked about": (STARTED, [("make", "pending", None, "")]),
    "a search with no match": (
        [script(MAKE.replace("make", "rg x")), ended("completed", chunk("", exit_code=1))],
        [("rg x", "ok", 1, "")],
    ),
}


@pytest.mark.parametrize(("records", "expected"), STORIES.values(), ids=STORIES)
def test_each_command_has_its_own_result(home, records, expected):
    calls = read(home, records)
    assert [(c.target, c.outcome, c.exit_code, c.text) for c in calls if c.role != "poll"] == expected
    assert not any(call.failed for call in calls if call.role == "poll")


def test_an_inner_command_has_its_items_key_and_folder(home):
    [call] = read(home, [script(MAKE), ran("make", 0, "", cwd="file:///srv/my%20ui"), ended("completed")])
    assert (call.key, call.role, call.folder) == (fingerprint("inner"), "shell", "/srv/my ui")


@pytest.mark.parametrize(
    ("source", "commands"),
    [
        (r"""tools.sh({"cmd": "a \"b\"\n\u00e9\ud83d\ude00", n: f(1, 2)})""", ['a "b"\né😀']),
        ("const dir = 'x'; const cmd = `ls ${dir} ${other}`; tools.sh({cmd})", ["ls x ${other}"]),
        (r"tools.sh({cmd: String.raw`dir C:\new`})", [r"dir C:\new"]),
        ("const base = {cmd: ['a', 'b'].join(' ') + '!'}; tools.sh({...base})", ["a b!"]),
        ("const all = [['x', 'a'], ['y', 'b']]; all.map(async ([n, cmd]) => tools.sh({cmd}))", ["a", "b"]),
        ("const all = [{c: 'a'}, {c: 'b'}]; all.map(o => tools.sh({cmd: o.c})); tools.sh({cmd: 'z'})", ["a", "b", "z"]),
        ("const all = [['sh', {cmd: 'a'}]]; all.map(([name, args]) => tools[name](args))", ["a"]),
        ("// tools.sh({cmd: 'a'})\ntext(\"tools.sh({cmd: 'b'})\")", []),
        ("tools.sh({cmd: pick()})", [None]),
        ("const q = s.replace(/\"/g, ''); tools.sh({cmd: 'a'})", ["a"]),
        (
            "for (const cmd of ['ls', 'pwd']) tools.sh({cmd}); const cmd = 'make'; tools.sh({cmd})",
            ["ls", "pwd", "make"],
        ),
        ("for (const x of ['a', 'b']) { tools.sh({cmd: x}); tools.sh({cmd: x + '!'}) }", ["a", "a!", "b", "b!"]),
        ("for (const x of ['a', 'b']) for (const y of ['1']) tools.sh({cmd: x + y})", ["a1", "b1"]),
        ("const cmd = 'a'; const run = (_, cmd) => tools.sh({cmd}); tools.sh({cmd})", [None, "a"]),
        ("let cmd = 'a'; { cmd += 'b' } tools.sh({cmd})", ["ab"]),
        ("[{c: 'a', d: [0, 'b']}].forEach(({c, d: [, e]}) => tools.sh({cmd: `${c} ${e}`}))", ["a b"]),
        pytest.param("tools.sh({cmd: " + " + ".join(["'a'"] * 2000) + "})", ["a" * 2000], id="a long sum"),
    ],
)
def test_commands_are_read_from_a_scripts_literals(source, commands):
    assert [call.arguments["cmd"] for call in calls_in(source)] == commands
