"""Code mode: the model's one call is a script, and the calls that matter are inside it.

Three sources each tell a part. The script's text has the arguments. Newer versions log an item when an inner call
ends, but none for one that was refused. What the script printed has the rest, if it printed it.
"""

import re
from dataclasses import dataclass, field

from analysis.logs.agents.codex.javascript import calls_in
from analysis.logs.agents.codex.results import Result, command_result, result_of
from analysis.logs.agents.codex.tools import PATCH, SCRIPT, TOOLS
from analysis.logs.agents.files import Record
from analysis.logs.agents.values import arguments_of, command_line
from store.records.event import Outcome, Role

_CUT_NOTICE = re.compile(r"\AWarning: truncated output .*\nTotal output lines: \d+\n\n")
_ERROR = re.compile(r"(?m)^Script error:\n")
_OWN_ERROR = re.compile(r"(?:Syntax|Reference|Type|Range)Error: ")
_RESULT_START = re.compile(r'(?m)^(?=Exit code: -?\d+\nWall time: |\{"(?:chunk_id|name|exit_code|wall_time_seconds)")')


@dataclass
class InnerCall:
    tool: str
    arguments: Record
    result: Result | None = None
    key: str = ""  # its item's id
    folder: str = ""

    @property
    def is_shell(self) -> bool:
        return TOOLS.get(self.tool) is Role.SHELL

    @property
    def command(self) -> str:
        return command_line(self.arguments.get("cmd") or self.arguments.get("command"))


@dataclass
class Script:
    when: object
    source: str
    items: list[InnerCall] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)

    def add_output(self, parts: list[str]) -> None:
        self.printed += [_CUT_NOTICE.sub("", part) for part in parts]

    def calls(self, ending: Outcome) -> list[InnerCall]:
        """Each call with its result. The script itself is one only where no inner call accounts for it."""
        printed, error = self._printed_and_error(ending)
        calls = self._with_items(self._written())
        if not calls or (error and _OWN_ERROR.match(error.text)):
            itself = InnerCall(SCRIPT, {"input": self.source}, error or Result(ending, "\n".join(printed)))
            return [*self.items, itself]
        results = _results_in(printed)
        answering = [call for call in calls if call.is_shell or call.tool == "write_stdin"]
        in_turn = error is not None and "Promise." not in self.source  # so those before the failure have printed
        if len(results) == len(answering) or in_turn:
            for call, result in zip(answering, results, strict=False):
                call.result = call.result or result
        elif error is None:
            error = next((result for result in results if result.outcome is Outcome.FAILED), None)
        if error and not self._has_item_for(error):
            calls = self._blame(calls, error, in_turn=in_turn and bool(results))
        unanswered = [call for call in calls if call.result is None]
        for call in unanswered:
            text = "\n".join(printed) if len(unanswered) == 1 and not results else ""
            call.result = Result(Outcome.CANCELLED if error else ending, text)
        return calls

    def _printed_and_error(self, ending: Outcome) -> tuple[list[str], Result | None]:
        if ending is not Outcome.FAILED:
            return self.printed, None
        *earlier, last = self.printed or [""]
        *before, words = _ERROR.split(last, maxsplit=1)
        error = result_of(words)
        if error.outcome is Outcome.OK:
            error = error._replace(outcome=Outcome.FAILED)
        return [*earlier, *before], error

    def _has_item_for(self, error: Result) -> bool:
        ended = [(item.result.outcome, item.result.exit_code) for item in self.items if item.result]
        return (error.outcome, error.exit_code) in ended

    def _written(self) -> list[InnerCall]:
        calls = []
        for tool, arguments in calls_in(self.source):
            known = {name: value for name, value in arguments_of(arguments).items() if value is not None}
            calls.append(InnerCall(tool, known))
        return calls

    def _with_items(self, written: list[InnerCall]) -> list[InnerCall]:
        """Merge the logged items into the calls that the script's text spells.

        An item completes the call that it matches. Any other replaces the calls that are not spelled out.
        """
        unmatched = []
        for item in self.items:
            call = next((call for call in written if call.result is None and _is_same(call, item)), None)
            if call:
                call.result, call.key, call.folder = item.result, item.key, item.folder
                call.arguments = call.arguments or item.arguments
            else:
                unmatched.append(item)
        if any(item.is_shell for item in unmatched):
            written = [call for call in written if call.result or not call.is_shell or _is_spelled_out(call)]
        return written + unmatched

    def _blame(self, calls: list[InnerCall], error: Result, *, in_turn: bool) -> list[InnerCall]:
        """Give the error to the call that threw it. Commands that cannot be told apart become one call."""
        suspects = [call for call in calls if call.result is None]
        about_patch = error.text.startswith((PATCH, "patch "))
        suspects = [call for call in suspects if (call.tool == PATCH) == about_patch] or suspects
        suspects = [call for call in suspects if call.command and call.command in error.text] or suspects
        if len(suspects) == 1 or (suspects and (in_turn or about_patch)):
            suspects[0].result = error
            return calls
        if suspects and all(call.is_shell for call in suspects):
            name = "cmd" if "cmd" in suspects[0].arguments else "command"
            arguments = suspects[0].arguments | {name: "\n".join(call.command for call in suspects)}
            return [*(call for call in calls if call not in suspects), InnerCall(suspects[0].tool, arguments, error)]
        return [*calls, InnerCall(SCRIPT, {"input": self.source}, error)]


def _is_same(call: InnerCall, item: InnerCall) -> bool:
    return call.command.strip() == item.command.strip() if item.is_shell else call.tool == item.tool


def _is_spelled_out(call: InnerCall) -> bool:
    return bool(call.command) and "${" not in call.command


def _results_in(printed: list[str]) -> list[Result]:
    """The commands' results among what a script printed. Output that was cut arrives as one text."""
    results = []
    for part in printed:
        pieces = [part] if len(printed) > 1 and command_result(part) else _RESULT_START.split(part)
        for piece in pieces:
            if result := command_result(piece) or _result_in_object(piece.partition("\n")[0]):
                results.append(result)
    return results


def _result_in_object(line: str) -> Result | None:
    """A script may wrap a result, or an error that it caught, in an object of its own."""
    if not line.startswith("{"):
        return None
    wrapped = (value.removeprefix("Error: ") for value in arguments_of(line).values() if isinstance(value, str))
    return next(filter(None, map(command_result, (line, *wrapped))), None)
