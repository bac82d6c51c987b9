"""Ties each call to its result, which may come through a script, a poll or a wait."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from analysis.logs.agents.codex.results import Result, item_result, result_of
from analysis.logs.agents.codex.script import InnerCall, Script
from analysis.logs.agents.codex.tools import PATCH, SCRIPT
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.searches import found_nothing
from analysis.logs.agents.values import arguments_of, object_at, text_of
from store.records.event import Outcome

_SCRIPT_HEADER = re.compile(r"Script (completed|failed|terminated|running with cell ID (\S+))\n.*\nOutput:\n*")
_SCRIPT_ENDINGS = {"completed": Outcome.OK, "failed": Outcome.FAILED, "terminated": Outcome.CANCELLED}
_CTRL_C = "\x03"


@dataclass
class _Process:
    """A command that outlived its first answer."""

    call_id: str
    output: str
    interrupted: bool = False
    ended: bool = False


class Calls:
    """The calls of one rollout that have no result yet."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._scripts: dict[str, Script] = {}  # unfinished, by the id of their call
        self._cells: dict[str, str] = {}  # the call of each script that outlived its first answer
        self._processes: dict[str, _Process] = {}
        self._polls: dict[str, Record] = {}  # the arguments of each unanswered poll or wait
        self._left_running: list[str] = log.memory.get("running", [])  # by earlier readings

    def finish(self) -> None:
        """Note for the next reading what is still going on."""
        running = [name for name, process in self._processes.items() if not process.ended]
        self._log.memory.update(unanswered=bool(self._scripts or self._polls), running=[*self._left_running, *running])

    def start(self, call_id: str, when: object, tool: str, arguments: Record) -> None:
        if tool == SCRIPT and "input" in arguments:
            self._scripts[call_id] = Script(when, text_of(arguments["input"]))
        else:
            self._record(call_id, when, InnerCall(tool, arguments))

    def output(self, call_id: str, output: object) -> None:
        parts = [text_of(part) for part in output] if isinstance(output, list) else [text_of(output)]
        header = _SCRIPT_HEADER.match(parts[0]) if parts else None
        if header:
            self._script_output(call_id, header, [parts[0][header.end() :], *parts[1:]])
        elif call_id in self._scripts:  # interrupted, or refused as a whole
            self._scripts[call_id].add_output(parts)
            self._end_script(call_id, result_of(text_of(output)).outcome)
        else:
            self._answer(call_id, result_of(text_of(output)))

    def command_ended(self, call_id: str, item: Record) -> None:
        if process := self._process(item.get("process_id")):
            self._end_process(process, item_result(item))
        elif self._log.open_call(call_id) is None:
            arguments = {"command": item.get("command")}
            self._inner(InnerCall("exec_command", arguments, item_result(item), call_id, _path_of(item.get("cwd"))))

    def patch_ended(self, call_id: str, item: Record) -> None:
        if self._log.open_call(call_id) is None:
            path = next(iter(object_at(item, "changes")), "")
            self._inner(InnerCall(PATCH, {"path": path}, item_result(item)))

    def mcp_call_ended(self, call_id: str, item: Record) -> None:
        """Take an MCP call's outcome from its closing event, which alone keeps the tool's own flag for an error."""
        result = item_result(item)
        if self._log.open_call(call_id) is None:
            called = object_at(item, "invocation") or item
            tool = re.sub(r"\W", "_", f"mcp__{called.get('server')}__{called.get('tool')}")
            self._inner(InnerCall(tool, arguments_of(called.get("arguments")), result))
        elif result.outcome is not Outcome.OK:
            self._answer(call_id, result)

    def turn_ended(self, *, interrupted: bool) -> None:
        for call_id in list(self._scripts):
            self._end_script(call_id, Outcome.CANCELLED if interrupted else Outcome.PENDING)
        self._polls.clear()
        awaited = self._log.memory.pop("awaited", "")
        if interrupted and (process := self._process(awaited)):
            self._end_process(process, Result(Outcome.CANCELLED, process.output))

    def _record(self, call_id: str, when: object, call: InnerCall) -> None:
        if call.tool in ("write_stdin", "wait"):
            self._polls[call_id] = call.arguments
            self._note_ctrl_c(call.arguments)
        self._log.memory["awaited"] = _process_id(call.arguments.get("session_id"))
        folder = call.folder or self._log.memory.get("folder", "")
        self._log.call(call_id, when, call_id, call.tool, call.arguments, folder=folder)

    def _answer(self, call_id: str, result: Result) -> None:
        poll = self._polls.pop(call_id, None)
        if poll is None and result.process:
            self._processes[result.process] = _Process(call_id, result.text)
            self._log.memory["awaited"] = result.process
            return
        reports_on_process = bool(result.process) or result.exit_code is not None
        process = self._process(poll.get("session_id")) if poll and reports_on_process else None
        if process:
            process.output += result.text
            if not result.process:
                self._end_process(process, result._replace(text=process.output))
        if process or result.process:
            result = Result(Outcome.OK, result.text)  # the poll worked, whatever became of the command
        self._settle(call_id, result)

    def _settle(self, call_id: str, result: Result) -> None:
        no_match = found_nothing(self._log.open_call(call_id), result.text, result.exit_code)
        self._log.result(call_id, Outcome.OK if no_match else result.outcome, result.text, result.exit_code)

    def _process(self, name: object) -> _Process | None:
        if str(name) in self._left_running:
            self._log.look_back()
        return self._processes.get(str(name))

    def _end_process(self, process: _Process, result: Result) -> None:
        if not process.ended:
            process.ended = True
            outcome = Outcome.CANCELLED if process.interrupted else result.outcome
            self._settle(process.call_id, result._replace(outcome=outcome))

    def _note_ctrl_c(self, poll: Record) -> None:
        process = self._process(poll.get("session_id"))
        if process and _CTRL_C in text_of(poll.get("chars")):
            process.interrupted = True

    def _inner(self, call: InnerCall) -> None:
        """Add a finished call to the script that is running, if one is."""
        if self._scripts:
            next(reversed(self._scripts.values())).items.append(call)

    def _script_output(self, call_id: str, header: re.Match[str], parts: list[str]) -> None:
        parts = [part for part in parts if part]
        script_id, ending = call_id, _SCRIPT_ENDINGS.get(header[1])
        if call_id not in self._scripts:  # a wait, which fails by itself only if there is no such script
            script_id = self._cells.get(str(self._polls.get(call_id, {}).get("cell_id")), "")
            failed = script_id not in self._scripts and ending is Outcome.FAILED
            text = "\n".join(parts).removeprefix("Script error:\n")
            self._answer(call_id, Result(Outcome.FAILED if failed else Outcome.OK, text))
        if script_id in self._scripts:
            self._scripts[script_id].add_output(parts)
            if ending:
                self._end_script(script_id, ending)
            else:
                self._cells[header[2]] = script_id

    def _end_script(self, call_id: str, ending: Outcome) -> None:
        script = self._scripts.pop(call_id)
        for index, call in enumerate(script.calls(ending)):
            key = call.key or (f"{call_id} {index}" if index else call_id)
            self._record(key, script.when, call)
            if call.result and (call.result.process or call.result.outcome is not Outcome.PENDING):
                self._answer(key, call.result)


def _process_id(value: object) -> str:
    """A process's id as text, or nothing unless it is a number. The model may have written anything there."""
    return str(value) if isinstance(value, int) else ""


def _path_of(folder: object) -> str:
    """A folder as a path. Newer versions give it as a `file:` address."""
    text = text_of(folder)
    if not text.startswith("file://"):
        return text
    path = unquote(text.removeprefix("file://"))
    return path[1:].replace("/", "\\") if re.match(r"/[A-Za-z]:", path) else path
