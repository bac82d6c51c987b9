"""A chat's calls and their results: what each call was really about, and which call a poll's news belongs to."""

from analysis.logs.agents import background
from analysis.logs.agents.edits import files_in
from analysis.logs.agents.files import Record
from analysis.logs.agents.log import Log
from analysis.logs.agents.nanobot.results import Result, result_of
from analysis.logs.agents.searches import found_nothing
from analysis.logs.agents.values import arguments_of, text_of
from store.records.event import Event, Outcome, Role
from store.text.redact import redact_and_shorten


class Calls:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._arguments: dict[int, Record] = {}  # of each open call, whole

    def call(self, key: str, when: object, call_id: str, tool: str, written: object) -> None:
        arguments = arguments_of(written)
        if tool == "call_tool" and text_of(arguments.get("name")):  # how every MCP tool is reached
            tool, arguments = text_of(arguments["name"]), arguments_of(arguments.get("arguments"))
        if tool == "rg" and isinstance(arguments.get("args"), list):
            arguments = dict(arguments)
            arguments["command"] = ["rg", *arguments.pop("args")]
        self.log.call(key, when, call_id, tool, arguments)
        self._arguments[id(self.log.events[-1])] = arguments

    def result(self, call_id: str, text: str) -> None:
        if (call := self.log.open_call(call_id)) is None:
            return
        arguments, result = self._arguments.pop(id(call), {}), result_of(text, call.role)
        polled = text_of(arguments.get("session_id"))
        if call.role is Role.SHELL and result.running:
            background.keep_open(self.log, call_id, result.running, result.text)
        elif call.role is Role.POLL and result.is_commands and background.is_known(self.log, polled):
            self.log.result(call_id, Outcome.OK, text)  # the poll worked; the outcome is its command's
            self._pass_on(polled, result)
        elif call.role is Role.POLL and (result.running or result.was_stopped):
            self.log.result(call_id, Outcome.OK, text, result.exit_code)
        else:
            if result.outcome is Outcome.FAILED:
                _blame_file(call, files_in(arguments), result.text)
            outcome = Outcome.OK if found_nothing(call, result.text, result.exit_code) else result.outcome
            self.log.result(call_id, outcome, result.text, result.exit_code)

    def _pass_on(self, process: str, result: Result) -> None:
        if result.running:
            background.add_output(self.log, process, result.text)
        else:
            no_match = found_nothing(background.call_of(self.log, process), result.text, result.exit_code)
            background.end(self.log, process, Outcome.OK if no_match else result.outcome, result.text, result.exit_code)


def _blame_file(call: Event, files: list[str], error: str) -> None:
    """Of a patch's several files, make the one that its error names its target."""
    for file in files[1:]:
        if error.endswith(f" {file}"):
            call.target = redact_and_shorten(file, 900, 400)
