"""An attempt: a finished call, parsed once, that knows its neighbours and where its shell stood."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from analysis.logs.agents import AGENTS
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls import paths, shell
from analysis.logs.calls.command import Command
from analysis.logs.calls.complaints import Complaint, Lacks, complaint_in, may_complain
from analysis.logs.calls.output import error_line, script_error, stated_error
from analysis.logs.calls.transcript import Transcript
from store.records.event import Event, Kind, Outcome, Role

_REACH = 8  # calls; after that the agent has moved on, and a success says nothing of the failure
_TASK_REACH = 25
_HOST = re.compile(r"https?://(?:www\.)?([a-z\d][a-z\d.-]{2,80})")
_CRASH = re.compile(r"^Traceback \(most recent|FullyQualifiedErrorId", re.MULTILINE)
_FAILED_IMPORT = re.compile(r"(?m)^E +(ModuleNotFoundError: .*)")
_LAUNCHER_FOUND_NOTHING = re.compile(r"Failed to spawn: |could not determine executable to run|^Command not found: ")


@dataclass(eq=False)
class Attempt:
    """A finished call. `thread` has all the attempts of its thread, and this one is at `index`."""

    call: Event
    transcript: Transcript
    thread: list["Attempt"] = field(repr=False)
    index: int
    left_in: str = ""  # the folder in which an earlier `cd` has left the shell, relative to the root if inside it

    def __post_init__(self) -> None:
        """Work out what the detectors ask of every call. The rest waits until it is needed."""
        self.session = self.transcript.session.id
        self.is_shell = self.call.role is Role.SHELL
        self.arguments = _arguments_of(self.call)
        self.tool_error = self._tool_error()
        self.complaint = self._complaint()
        self.hidden_error = self._hidden_error()
        self.worked = self._worked()

    @property
    def runs_code(self) -> bool:
        """Whether it gives a tool a program of the agent's own, so that an error is that program's."""
        return self.call.role is Role.OTHER and "code" in self.arguments

    @property
    def code(self) -> str:
        """The command line, or the code or query that another tool is given."""
        if self.is_shell or self.call.role is not Role.OTHER:
            return self.call.target if self.is_shell else ""
        return str(self.arguments.get("code") or self.arguments.get("sql") or self.arguments.get("query") or "")

    @cached_property
    def commands(self) -> tuple[Command, ...]:
        return shell.parse(self.call.target) if self.is_shell else ()

    def _tool_error(self) -> ToolError | None:
        """Why the agent's own tool failed, where its words are known."""
        if not self.call.failed:
            return None
        for error, wording in AGENTS[self.transcript.workspace.agent].tool_errors.items():
            if _can_report(self.call, error) and wording.search(self.call.text):
                return error
        return None

    def _complaint(self) -> Complaint | None:
        """The error that proves the call named something that does not exist, if there is one."""
        if self.tool_error is ToolError.NO_SUCH_PATH and self.call.target:
            return Complaint(Lacks.PATH, self.call.target, error_line(self.call), None)
        if self.tool_error or not (self.is_shell or (self.call.failed and self.runs_code)):
            return None
        return complaint_in(self.call, self.commands) if may_complain(self.call.text) else None

    def _worked(self) -> bool:
        """Whether it succeeded, and no pipe hid a failure."""
        if self.call.failed or self.complaint or self.hidden_error:
            return False
        return not (self.is_shell and _CRASH.search(self.call.text))

    def _hidden_error(self) -> str:
        """The error that it printed although it ended well. One that it only shows from a file or a log is none."""
        if self.call.failed or self.call.role not in (Role.SHELL, Role.OTHER):
            return ""
        error = stated_error(self.call)
        if not error and ".sh: line " in self.call.text:
            scripts = [command.tool for command in self.commands if command.tool.endswith(".sh")]
            error = script_error(self.call, scripts[-1]) if scripts else ""
        if error and any(command.shows_text for command in self.commands):
            return ""
        return error

    @property
    def shows_errors(self) -> bool:
        """Whether a failure of any of its commands would show."""
        return all(command.shows_errors for command in self.commands)

    @property
    def ran(self) -> bool:
        """Whether it worked, or is a check that got as far as reporting problems."""
        if self.worked or not any(command.is_check for command in self.commands):
            return self.worked
        has_not_started = self.failed_import or _LAUNCHER_FOUND_NOTHING.search(self.call.text)
        return not (self.complaint or self.tool_error or has_not_started)

    @property
    def failed_import(self) -> str:
        """The error of a test run that could not even import what it tests, which is no result of the tests."""
        found = _FAILED_IMPORT.search(self.call.text)
        return found[1] if found else ""

    @property
    def changes_things(self) -> bool:
        if self.call.role is Role.EDIT:
            return not self.call.failed
        return self.worked and any(command.changes_things for command in self.commands)

    @property
    def time_limit(self) -> float:
        """The time that the call asked for, in its tool's unit, or 0 if it left that to the default."""
        return float(self.arguments[self.time_limit_name]) if self.time_limit_name else 0.0

    @property
    def time_limit_name(self) -> str:
        """The argument in which the call asked for a time, if any."""
        names = AGENTS[self.transcript.workspace.agent].time_limit_names
        for name, value in self.arguments.items():
            if name.startswith(names) and isinstance(value, int | float):
                return name
        return ""

    @cached_property
    def hosts(self) -> frozenset[str]:
        return frozenset(_HOST.findall(f"{self.call.target} {self.call.arguments}"))

    @property
    def earlier(self) -> list["Attempt"]:
        return self.thread[: self.index]

    @property
    def rest(self) -> list["Attempt"]:
        """The attempts of its thread that may still be at the same task."""
        return self.thread[self.index + 1 : self.index + 1 + _TASK_REACH]

    @property
    def later(self) -> list["Attempt"]:
        """The next few attempts of its thread."""
        return self.thread[self.index + 1 : self.index + 1 + _REACH]

    def next_tries(self) -> Iterator["Attempt"]:
        """The calls that ran soon after, up to the first that could have changed the outcome by itself."""
        for attempt in self.later:
            if attempt.ran:
                yield attempt
            if attempt.changes_things:
                return

    @property
    def tries_out_own_service(self) -> bool:
        """Whether it calls a service on this machine that answers the next request, so that a refusal was a test."""
        is_local = "localhost" in self.call.target
        return is_local and any(later.worked and "localhost" in later.call.target for later in self.later[:1])

    def without_echoes(self, error: str) -> str:
        """The error with `#` for each of the call's own values that it repeats, which differ from call to call."""
        values = [value for name, value in self.arguments.items() if name != "action" and isinstance(value, str)]
        values.append(self.call.tool)
        values += [word for command in self.commands for word in command.own_arguments[1:] if word[:1].isalpha()]
        for value in values:
            if len(value) > 2 and value in error:
                error = re.sub(rf"(?<![\w-]){re.escape(value)}(?![\w-])", "#", error)
        return error

    def has_edited(self, command: Command) -> bool:
        """Whether the agent has been working on the script that the command runs."""
        edited = (earlier.call.target for earlier in self.earlier if earlier.call.role is Role.EDIT)
        return bool(command.script) and any(path.endswith(command.tool) for path in edited)

    @property
    def home(self) -> str:
        """The home folder in which the agent works, which tells one machine from another. Often unknown."""
        return paths.home_of(self.call.root)

    def path(self, written: str, command: Command | None = None) -> str:
        """Where a path that this call wrote leads, relative to the root if it is inside it."""
        start = (self.call.folder or self.left_in) if self.is_shell else ""
        for folder in (command.folder if command else "", start):
            if folder and (paths.is_inside(written) or written.startswith("..")):
                written = posixpath.join(folder.replace("\\", "/"), written)
        return self.transcript.path(written, self.call)

    @cached_property
    def paths_used(self) -> frozenset[str]:
        """The paths that the call names, normalised. Those of a command whose errors are hidden are left out."""
        if not self.is_shell:
            return frozenset([self.path(self.call.target)] if self.call.target else [])
        used = set()
        if self.complaint and self.complaint.lacks is Lacks.PATH:
            used.add(self.path(self.complaint.word, self.complaint.command))
        for command in self.commands:
            if not command.shows_errors:
                continue
            for word in command.words:
                if word not in command.patterns and paths.looks_like_path(word):
                    used.add(self.path(word, command))
        return frozenset(used)

    @property
    def paths_run(self) -> set[str]:
        """The scripts and programs that the call runs by their paths."""
        return {self.path(command.script or command.written, command) for command in self.commands}


def attempts_in(transcript: Transcript) -> Iterator[Attempt]:
    """Each call that succeeded or failed, thread by thread, with the folder in which its shell stood."""
    agent = AGENTS[transcript.workspace.agent]
    for events in transcript.threads:
        thread: list[Attempt] = []
        left_in = ""
        for event in events:
            if event.kind is not Kind.CALL or event.outcome not in (Outcome.OK, Outcome.FAILED):
                continue
            attempt = Attempt(event, transcript, thread, len(thread))
            # A call that names its own folder has not been left in any.
            if agent.shell_keeps_folder and attempt.is_shell and event.folder not in attempt.arguments.values():
                if agent.logs_folder:
                    attempt.left_in = transcript.path(event.folder or ".", event).removesuffix(".")
                else:
                    attempt.left_in = left_in
                    left_in = _folder_after(attempt)
            thread.append(attempt)
        yield from thread


def _arguments_of(call: Event) -> dict[str, Any]:
    try:
        arguments = orjson.loads(call.arguments or "{}")
    except orjson.JSONDecodeError:  # format 1 cut them anywhere
        return {}
    return arguments if isinstance(arguments, dict) else {}


def _folder_after(attempt: Attempt) -> str:
    """The folder in which the attempt leaves the shell."""
    if "cd " not in attempt.call.target or attempt.call.target.startswith("(") or not attempt.commands:
        return attempt.left_in
    last = attempt.commands[-1]
    if attempt.complaint and attempt.complaint.command and attempt.complaint.command.program == "cd":
        return attempt.left_in
    target = last.operands[0] if last.program == "cd" and last.operands else "."
    return attempt.path(target, last).removesuffix(".")


def _can_report(call: Event, error: ToolError) -> bool:
    """Whether the tool itself can have given this error. A command's own output may hold any words."""
    if call.role is Role.SHELL and call.exit_code is not None:
        return error in (
            ToolError.TIME_LIMIT,
            ToolError.OUTSIDE_WORKSPACE,
            ToolError.BLOCKED,
            ToolError.UNANSWERED,
            ToolError.HARMLESS,
        )
    return call.role is not Role.SHELL or error is not ToolError.NO_SUCH_PATH
