"""Errors that prove misuse: a shell or an argument parser says that a word of the command does not exist."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from ahocorasick_rs import AhoCorasick

from analysis.logs.calls import paths
from analysis.logs.calls.command import READERS, SEARCHERS, Command
from analysis.logs.calls.output import CODE_REPORT, lines_in
from analysis.logs.calls.shell import working
from store.records.event import Event


class Lacks(StrEnum):
    """The kind of thing that a complaint says does not exist."""

    PROGRAM = "program"
    PATH = "path"
    PROJECT = "project"  # in the folder where the command ran
    MODULE = "module"
    OPTION = "option"
    SUBCOMMAND = "subcommand"
    VALUE = "value"
    USAGE = "usage"  # the program objects to its arguments, and names no word of them


@dataclass(frozen=True)
class Complaint:
    lacks: Lacks
    word: str  # as the command spells it
    line: str
    command: Command | None  # None in PowerShell, and for a tool other than the shell
    wrapper: str = ""  # the program that answered in the command's place, by way of an alias or a hook


# A word from each way of complaining. Most outputs have none, and are spared the patterns.
_HINTS = (
    *("not found", "no such", "not recognized", "unknown", "unrecognized", "invalid", "illegal", "unexpected"),
    *("no module", "enoent", "did not match", "does not match", "can't", "cannot", "missing script", "no rule"),
    *("not defined", "is not a", "failed to spawn", "does not exist", "no task"),
    *("not find", "manifest", "main module", "no configuration", "no makefile", "msb1003", "n't find", "` found"),
    *("no pubspec", "no pom", "selected packages", "usage:", "required", "missing ", "arg(s)", "too many arg"),
)
_ANY_HINT = AhoCorasick(_HINTS)
_NAME = r"""[`'"‘]?((?<=["'])[\w-]+(?::[\w-]+)+|[^\s:`'"‘’,]+)[`'"’]?"""
_FLAG = r"""[`'"‘]?(-{1,2}[\w][\w-]*)"""
_MISSING_PROGRAM = re.compile(
    rf"command not found: {_NAME}|(?:^|: ){_NAME}: (?:command )?not found$|{_NAME} is not recognized as"
    rf"|^env: {_NAME}: No such file|exec: {_NAME}: executable file not found"
    rf"|failed to run command {_NAME}: No such file"
)
_MISSING_MODULE = re.compile(r"(?:^ModuleNotFoundError|python[\d.]*): No module named '?(\w+)(?![\w.])")
_NO_PROJECT = re.compile(
    r"(?P<npm>Could not read package\.json|enoent.*package\.json)|(?P<pnpm>NO_IMPORTER_MANIFEST_FOUND|NO_PKG_MANIFEST)"
    r"|(?P<cargo>could not find `Cargo\.toml`)|(?P<go>go\.mod file not found|does not contain main module)"
    r"|(?P<docker>no configuration file provided)|(?P<make>no makefile found)|(?P<dotnet>MSB1003|find a project to run)"
    r"|(?P<uv>No `pyproject\.toml` found)|(?P<flutter>No pubspec\.yaml file found)|(?P<mvn>there is no POM in this)"
)
_NO_SUCH_PATH = re.compile(
    r"(?i)no such file|can(?:no|')t (?:open|access|stat|cd)|\bENOENT\b|cannot find the (?:file|path)"
    r"|cannot find module '[./]|pathspec .* did not match any file|unknown revision or path|failed to spawn"
)
_USAGE = re.compile(r"(?m)^Usage: +([a-z][\w-]*) [a-z]")
_MISUSED = re.compile(
    r"(?i)arguments are required|unrecognized arguments|missing (?:required )?(?:option|argument|flag)|required flag"
    r"|required (?:option|argument)|expected one argument|(?:accepts|requires) .{1,20}arg\(s\)|too many arguments"
)
_REJECTIONS = {
    Lacks.OPTION: re.compile(
        rf"(?i)(?:unknown|unrecognized|invalid|illegal|unexpected|no such) (?:option|flag|argument)s?:? {_FLAG}"
        rf"|(?:invalid|illegal) option -- '?(\w)\b|unknown shorthand flag: '(\w)'"
        rf"|flag provided but not defined: {_FLAG}"
        rf"|unknown (?:option|switch) `([\w-]+)'|Found argument {_FLAG}"
    ),
    Lacks.SUBCOMMAND: re.compile(
        rf"(?i)(?:unknown|unrecognized|invalid|no such) (?:sub)?command:? {_NAME}|invalid choice: {_NAME}"
        rf"|unexpected argument {_NAME}|{_NAME} is not a \w+ command|missing script: {_NAME}"
        rf"|no rule to make target {_NAME}\.|script not found {_NAME}|no task {_NAME} found"
        rf"|could not find command {_NAME}|unknown (?:action|operation|mode|verb):? {_NAME}"
        rf"|selected packages has a {_NAME} script|Command {_NAME} not found\.?$|Task {_NAME} not found in"
    ),
    Lacks.VALUE: re.compile(
        rf"src refspec {_NAME} does not match any|package ID specification {_NAME} did not match"
        rf"|(?i:invalid value) {_NAME} for"
    ),
}


def may_complain(text: str) -> bool:
    return bool(_ANY_HINT.find_matches_as_indexes(text.lower()))


def complaint_in(call: Event, commands: tuple[Command, ...]) -> Complaint | None:
    """The first complaint about this very command line. It counts even where a pipe made the exit status 0."""
    for line in lines_in(call.text):
        if may_complain(line) and not CODE_REPORT.search(line):
            for complaint in _complaints(line, call, commands):
                if call.failed or not _is_only_shown(complaint, commands):
                    return replace(complaint, wrapper=_wrapper_in(call.text, complaint))
    return _misuse(call, commands)


def _misuse(call: Event, commands: tuple[Command, ...]) -> Complaint | None:
    """The complaint of a program that wants other arguments, or that fails with nothing but its usage."""
    lines = lines_in(call.text)
    usage = next((line for line in lines[:3] if line.lower().startswith("usage:")), "")
    line = next((line for line in lines if _MISUSED.search(line) and not CODE_REPORT.search(line)), "")
    if not (line or (usage and call.failed)) or (not call.failed and any(command.shows_text for command in commands)):
        return None
    suspects = [command for command in working(commands) if not command.is_inline_script]
    named = [command for command in suspects if command.tool in f"{usage} {line}"]
    if not named and (len(suspects) != 1 or suspects[0].is_check or not call.failed):
        return None
    return Complaint(Lacks.USAGE, "", line or usage, (named or suspects)[0])


def _complaints(line: str, call: Event, commands: tuple[Command, ...]) -> Iterator[Complaint]:
    if match := _MISSING_PROGRAM.search(line):
        yield from _missing_program(_captured(match), line, call, commands)
    elif match := _MISSING_MODULE.search(line):
        python = next((command for command in commands if _runs_python(command)), None)
        if python or not commands:
            yield Complaint(Lacks.MODULE, match[1], line, python)
    elif _NO_PROJECT.search(line):
        yield from _no_project(line, commands)
    elif _NO_SUCH_PATH.search(line):
        yield from _missing_path(line, call, commands)
    else:
        for lacks, pattern in _REJECTIONS.items():
            if match := pattern.search(line):
                yield from _rejected(lacks, _captured(match).rstrip("."), line, commands)


def _missing_program(name: str, line: str, call: Event, commands: tuple[Command, ...]) -> Iterator[Complaint]:
    lacks = Lacks.PATH if "/" in name else Lacks.PROGRAM
    for command in commands:
        if name == command.written or any(name == launcher.split()[0] for launcher in command.launchers):
            yield Complaint(lacks, name, line, command)
    if not commands and re.search(rf"(?:^|[;|&({{\n])\s*{re.escape(name)}\b", call.target):
        yield Complaint(lacks, name, line, None)


def _missing_path(line: str, call: Event, commands: tuple[Command, ...]) -> Iterator[Complaint]:
    named = re.split(r"""[\s:'"`‘’]+""", line)
    for command in commands:
        # The program itself must be the one complaining, or a test that prints the error would count.
        if not (_speaks(command, line) or (call.failed and not command.is_check)):
            continue
        is_called_by_path = "/" in command.written or command.written == command.script
        candidates = command.words if is_called_by_path else command.arguments
        for word in candidates:
            if not paths.is_plain(word) or word in ("open", "file", "directory", ".", *command.subcommands):
                continue
            if word in named or any(name.endswith(f"/{word.lstrip('~./')}") for name in named):
                yield Complaint(Lacks.PATH, word, line, command)


def _no_project(line: str, commands: tuple[Command, ...]) -> Iterator[Complaint]:
    """Blame the program whose wording this is. Each group of `_NO_PROJECT` is named after its program."""
    match = _NO_PROJECT.search(line)
    for command in commands:
        if match and command.program == match.lastgroup:
            yield Complaint(Lacks.PROJECT, command.program, line, command)


def _rejected(lacks: Lacks, word: str, line: str, commands: tuple[Command, ...]) -> Iterator[Complaint]:
    """Blames the command that the error names, or the only one that has the word."""
    spellings = [word, f"--{word}", f"-{word}"] if lacks is Lacks.OPTION else [word]
    suspects = []
    for command in commands:
        present = command.flags if lacks is Lacks.OPTION else command.own_arguments
        if spelling := next((spelling for spelling in spellings if spelling in present), ""):
            suspects.append(Complaint(lacks, spelling, line, command))
    named = [suspect for suspect in suspects if suspect.command and suspect.command.tool in line]
    if named or len({suspect.command.tool for suspect in suspects if suspect.command}) == 1:
        yield (named or suspects)[0]


def _wrapper_in(output: str, complaint: Complaint) -> str:
    """The program whose usage text came back, if it is not the one that was called."""
    usage, command = _USAGE.search(output), complaint.command
    if usage is None or command is None or complaint.lacks is not Lacks.OPTION or command.script:
        return ""
    is_called = any(usage[1] in word or word in usage[1] for word in (command.program, *command.launchers))
    return "" if is_called or usage[1] in command.arguments or not command.only_reads else usage[1]


def _is_only_shown(complaint: Complaint, commands: tuple[Command, ...]) -> bool:
    """Whether a call that succeeded may just be printing a file or a log that holds the error."""
    shows_files = any(command.program in READERS | SEARCHERS and not command.piped for command in commands)
    command = complaint.command
    if command is None:
        return complaint.lacks is not Lacks.PROGRAM
    if complaint.lacks is Lacks.PROGRAM:
        return False
    return shows_files and command.program not in READERS | SEARCHERS and not _speaks(command, complaint.line)


def _speaks(command: Command, line: str) -> bool:
    """Whether the line is this command's own error, or its shell's, going by the name before the colon."""
    speaker = line.partition(":")[0].rpartition("/")[2]
    if speaker.endswith(("sh", "(eval)")):
        return command.program not in READERS | SEARCHERS
    return speaker.startswith(command.program) or (speaker == "fatal" and command.program == "git")


def _runs_python(command: Command) -> bool:
    by_launcher = any(launcher.endswith(" -m") for launcher in command.launchers)
    return by_launcher or command.program.startswith(("python", "pytest")) or command.script.endswith(".py")


def _captured(match: re.Match[str]) -> str:
    return next(group for group in match.groups() if group)
