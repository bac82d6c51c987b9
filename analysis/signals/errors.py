"""Reads a call's output: which line says what went wrong, and what kind of mistake that is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from analysis.signals import paths, shell
from analysis.signals.shell import Command
from store.event import Event, Role
from store.finding import Mistake
from store.text import one_line

_LINE_LENGTH = 400  # every pattern below sees one line of at most this length, which bounds its time
_TIMED_OUT, _COULD_NOT_START = 124, (126, 127)
# A word from each way of saying that a command could not run. Most lines have none, and are spared the patterns.
_DENIES = re.compile(r"no[ t]|n't|enoent|un(?:kn|rec|exp)|invalid|illegal|missing|denied|bad |at most|ne(?:ex|ní)")
_NAME = r"""[`'"]?([^\s:`'"]+)[`'"]?"""

_MISSING_COMMAND = re.compile(
    rf"command not found: {_NAME}|(?:^|: ){_NAME}: (?:command )?not found$|^{_NAME} is not recognized as"
    rf"|^env: {_NAME}: No such file|exec: {_NAME}: executable file not found"
)
_MISSING_PATH = re.compile(
    r"(?i)no such file|(?:file|path|directory|folder) (?:was )?not found|(?:file|path|directory) does not exist"
    r"|can(?:no|')t (?:open|access|stat|cd)|\bENOENT\b|cannot find the (?:file|path)|^\S+ does not exist"
    r"|cannot find module '[./]|neexistuje|není souborem"
)
_NO_MATCH = re.compile(r"(?i)\bno (?:\w+ )?(?:match(?:es|ing)?|results?|found matching)\b")
_UNMATCHED_GLOB = re.compile(r"^\S+ ?no matches found: (\S+)")
_EDIT_MISTAKES = {
    Mistake.UNREAD_EDIT: re.compile(r"(?i)not been read|read (?:it|the file|this file) (?:first|before)|must read"),
    Mistake.AMBIGUOUS_EDIT: re.compile(
        r"(?i)\d+ (?:matches|occurrences|times|locations)|multiple (?:matches|occurrences|times)|(?:not|be) unique"
    ),
    Mistake.STALE_EDIT: re.compile(
        r"(?i)(?:string|text|lines?|context|match|content)\b.{0,24}not (?:be )?found|(?:failed to|not|n't) find"
        r"|did not match|does not apply|no match|modified since|no replacements"
    ),
}
_TOOL_MISTAKES = {
    Mistake.CLOSED_INPUT: re.compile(r"(?i)\b(?:stdin|standard input)\b.{0,20}\b(?:closed|not (?:available|writable))"),
    Mistake.UNKNOWN_TOOL: re.compile(
        r"""(?i)no such tool|unknown tool|unsupported (?:custom tool )?call|\btool \S+ (?:not found|does not exist)"""
    ),
    Mistake.BAD_ARGUMENTS: re.compile(
        r"(?i)InputValidation|invalid (?:json )?(?:param|arg)|validation (?:error|failed)|parse function arguments"
        r"|missing required|unexpected (?:param|keyword)"
    ),
}
_BLOCKED = re.compile(
    r"(?i)\bblocked\b|has been denied|hook error|(?:denied|rejected) by|not allowed by"
    r"|outside (?:the )?(?:allowed|workspace)"
)
_MISUSE = re.compile(
    r"(?i)(?:unknown|unrecognized|invalid|illegal|unexpected) (?:option|flag|argument|command|subcommand)"
    r"|no (?:such )?(?:task|target|script|(?:sub)?command)\b"
    r"|missing script|no rule to make|flag provided but not|accepts at most"
)
_UNRUNNABLE = re.compile(r"(?i)^\S*(?:sh|python[\d.]*):.*(?:permission denied|no module named|bad interpreter)")
_OUTAGE = re.compile(
    r"(?i)(?<!_)timed? ?out(?![_/])|connect(?:ion)? ?(?:refused|reset|error|failed)"
    r"|(?:failed|unable) to connect|error connecting|resolve host|name resolution|no such host|unreachable"
    r"|rate.?limit|too many requests|temporar|overloaded"
)
_HTTP_STATUS = re.compile(
    r"(?i)(?:error|status|http(?:/[\d.]+)?|code|returned)\W{1,4}([45]\d\d)\b|\b([45]\d\d) (?:client|server) error"
)
_HOST = re.compile(r"(?i)(?:://|host(?:name)?:? |connect(?:ing)? to |lookup )([\w.-]+\w)")
_COMPLAINT = re.compile(
    r"(?i)\b(?:\w*error|\w*exception|fatal|failed|denied|refused|cannot|can't|could not|unable|invalid|unknown"
    r"|not (?:found|permitted|allowed|set)|required|no such|missing|chyba|nelze)\b"
)
_CODE_REPORT = re.compile(
    r"^(?!at ).*?\.\w+(?::\d+:|\(\d+,\d+\))|^\s*(?:-+ )?(?:FAIL|not ok)|^error\[|AssertionError|SyntaxError"
    r"|^CONFLICT "
)
_VARIABLE = re.compile(r"\?\S+|(?:/tmp|/var/folders)/\S+|\b(?=[a-f-]*\d)[0-9a-f-]{7,}\b|\d+")
_QUOTED = re.compile(r"""(?<!\w)([`'"])([^`'"]+)\1""")


@dataclass(frozen=True)
class Fault:
    mistake: Mistake
    line: str
    subject: str = ""
    detail: str = ""  # what tells this cause from others of its kind
    doubtful: bool = False  # it counts only with more evidence: the same rescue, or a known failure


def fault_of(call: Event) -> Fault | None:
    """What went wrong in a call, or None if it was ordinary work.

    A shell command that succeeded is read too, since a pipe or `|| true` hides a failure.
    """
    if call.role is Role.SHELL and (call.exit_code is not None or not call.failed):
        return _shell_fault(call) if call.failed or _may_hide_failure(call) else None
    if not call.failed or (call.role is Role.POLL and call.exit_code is not None):
        return None  # a poll merely relays how some earlier command ended
    return _tool_fault(call)


def error_line(call: Event) -> str:
    """The line of a failed call's output that says the most."""
    lines = _lines(call.text)
    if not lines:
        return f"exit {call.exit_code}" if call.exit_code else ""
    if call.exit_code is None:  # the tool's own words come first, and a colon announces their second line
        return " ".join(lines[:2]) if lines[0].endswith(":") else lines[0]
    if any(line.startswith("Traceback") for line in lines):
        return lines[-1]
    return next((line for line in lines if _COMPLAINT.search(line) or _CODE_REPORT.search(line)), lines[-1])


def gist(line: str) -> str:
    """An error without what differs from one time to the next."""
    return one_line(_VARIABLE.sub("#", paths.without_home(line[:_LINE_LENGTH])).lower(), 100)


def http_status(line: str) -> str:
    match = _HTTP_STATUS.search(line[:_LINE_LENGTH])
    return (match[1] or match[2]) if match else ""


def _tool_fault(call: Event) -> Fault | None:
    line = error_line(call)[:_LINE_LENGTH]
    for mistake, pattern in _TOOL_MISTAKES.items():
        if pattern.search(line):
            return Fault(mistake, line, call.tool, gist(line) if mistake is Mistake.BAD_ARGUMENTS else "")
    if call.role is not Role.SHELL and call.target and _MISSING_PATH.search(line):
        return Fault(Mistake.MISSING_PATH, line, call.target)
    if call.role is Role.EDIT:
        for mistake, pattern in _EDIT_MISTAKES.items():
            if pattern.search(line):
                return Fault(mistake, line, call.tool)
    if _NO_MATCH.search(line):
        return None
    commands = shell.working(call.target) if call.role is Role.SHELL else []
    subject = commands[0].name if commands else call.tool
    detail = gist(_without_echoes(line, call))
    if _BLOCKED.search(line) and not http_status(line):
        return Fault(Mistake.BLOCKED, line, subject, detail)
    return _remote_fault(call, line, subject) or Fault(Mistake.FAILING_CALL, line, subject, detail)


def _shell_fault(call: Event) -> Fault | None:
    commands, working = shell.parse(call.target), shell.working(call.target)
    lines = _lines(call.text)
    if all(command.is_probe for command in working) or (call.exit_code == _TIMED_OUT and "timeout " in call.target):
        return None
    suspects = (line for line in lines if _DENIES.search(line.lower()))
    if fault := next((fault for line in suspects for fault in _could_not_run(line, commands, call)), None):
        return fault
    is_check = any(command.is_check for command in commands)
    only_shows = any(command.program in shell.READERS | shell.SEARCHERS for command in working)
    if not call.failed and (is_check or only_shows):  # it may only be showing a file that holds the error
        return None
    if commands[-1].says_no_by_failing and call.exit_code in (0, 1):
        return None
    is_check = is_check or any(map(_CODE_REPORT.search, lines))
    line = error_line(call) if call.failed else next(filter(_COMPLAINT.search, lines), "")
    if not line or (_MISSING_PATH.search(line) and _probes(commands)):
        return None
    speaker = line.partition(":")[0]
    command = next((c for c in working if speaker in c.words), working[-1])
    speaks = speaker == command.program or speaker in command.wrappers
    subject = speaker if speaker in command.wrappers else command.name
    if not is_check and (remote := _remote_fault(call, line, subject)):
        return remote
    # The same complaint about another file is the same mistake.
    files = [word for word in command.arguments if paths.looks_like_path(word) and command.name not in word]
    detail = gist(reduce(lambda text, file: text.replace(file, "…"), files, line))
    # Many programs answer a question by failing, so a failure needs a complaint to stand by itself.
    complains = speaks or _COMPLAINT.search(line) or call.exit_code in _COULD_NOT_START
    return Fault(Mistake.FAILING_CALL, line, subject, detail, doubtful=is_check or command.inquires or not complains)


def _could_not_run(line: str, commands: tuple[Command, ...], call: Event) -> Iterator[Fault]:
    """Complaints about the command line itself. They count even where it would have run the tests."""
    if match := _MISSING_COMMAND.search(line):
        name = next(filter(None, match.groups()))
        asked = any(name in command.words and not command.is_probe for command in commands)
        ran = any(name in command.words[: len(command.wrappers) + 1] for command in commands)
        if ran or (call.exit_code == 127 and (asked or not _probes(commands))):
            yield Fault(Mistake.MISSING_PATH if "/" in name else Mistake.MISSING_COMMAND, line, name)
    elif (match := _UNMATCHED_GLOB.match(line)) and match[1] in call.target and _from_shell(line):
        yield Fault(Mistake.UNMATCHED_GLOB, line, call.tool)
    elif _MISSING_PATH.search(line):
        yield from _missing_paths(line, commands, call)
    elif call.failed and (_UNRUNNABLE.search(line) or (_MISUSE.search(line) and not _CODE_REPORT.search(line))):
        working = shell.working(call.target)
        if line in _lines(call.text)[:3] and not all(command.is_probe for command in working):
            yield Fault(Mistake.FAILING_CALL, line, working[0].name, gist(line))


def _missing_paths(line: str, commands: tuple[Command, ...], call: Event) -> Iterator[Fault]:
    named = set(re.split(r"""[\s:'"`‘’]+""", line))
    speaker = line.partition(":")[0].rpartition("/")[2]
    for command in commands:
        # The program itself must be the one complaining, or a log that quotes the error would count.
        ran_it = _from_shell(line) and command.program not in shell.READERS | shell.SEARCHERS
        speaks = speaker.startswith(command.program) or ran_it or (call.failed and not command.is_check)
        if speaks and not command.is_probe and not _CODE_REPORT.search(line):
            for word in command.words:
                is_named = (
                    word in named
                    or (" " in word and word in line)
                    or any(name.endswith(f"/{word.lstrip('~./')}") for name in named)
                )
                is_path = word in command.arguments or "/" in word
                if is_named and is_path and paths.is_plain(word) and word not in ("open", "file", "directory", "."):
                    searched_on = command.program in shell.SEARCHERS and not all(
                        map(_MISSING_PATH.search, _lines(call.text))
                    )
                    yield Fault(Mistake.MISSING_PATH, line, word, doubtful=searched_on)


def _remote_fault(call: Event, line: str, subject: str) -> Fault | None:
    status = http_status(line)
    # Where the call chose the address, each address is a cause of its own.
    chosen = _HOST.search(f"{call.target} {call.arguments}"[:_LINE_LENGTH])
    if status.startswith("5") or status in ("401", "408", "429") or (not status and _OUTAGE.search(line)):
        host = chosen or (_HOST.search(line) if call.role is Role.SHELL else None)
        return Fault(Mistake.OUTAGE, line, host[1] if host else subject)
    return (
        Fault(Mistake.FAILING_CALL, line, subject, f"{status} {chosen[1] if chosen else ''}".strip())
        if status
        else None
    )


def _without_echoes(line: str, call: Event) -> str:
    """A tool that repeats the bad value fails for the same reason whatever the value."""
    line = line.replace(call.target, "…") if call.target else line
    return _QUOTED.sub(lambda quoted: "…" if f':"{quoted[2]}"' in call.arguments else quoted[0], line)


def _may_hide_failure(call: Event) -> bool:
    return bool(call.text) and any(sign in call.target for sign in "|;\n")


def _from_shell(line: str) -> bool:
    return line.partition(":")[0].endswith(("sh", "(eval)"))


def _probes(commands: tuple[Command, ...]) -> bool:
    return any(command.is_probe for command in commands)


def _lines(text: str) -> list[str]:
    return [line for raw in text.split("\n") if (line := raw.strip()[:_LINE_LENGTH]) and line != "…"]
