"""Tells a shell command that could not do its job from one whose job was to find a problem."""

import re
from collections.abc import Iterator
from functools import reduce

from analysis.signals import paths, shell
from analysis.signals.errors import (
    CODE_REPORT,
    COMPLAINT,
    NO_SUCH_PATH,
    Fault,
    error_line,
    gist,
    lines_in,
    remote_fault,
)
from analysis.signals.shell import Command
from store.event import Event
from store.finding import Mistake

_TIMED_OUT, _COULD_NOT_START = 124, (126, 127)
# A word from each way of saying that a command could not run. Most lines have none, and are spared the patterns.
_DENIES = re.compile(r"no[ t]|n't|enoent|un(?:kn|rec|exp)|invalid|illegal|missing|denied|bad |at most|ne(?:ex|ní)")
_NAME = r"""[`'"]?([^\s:`'"]+)[`'"]?"""
_MISSING_COMMAND = re.compile(
    rf"command not found: {_NAME}|(?:^|: ){_NAME}: (?:command )?not found$|^{_NAME} is not recognized as"
    rf"|^env: {_NAME}: No such file|exec: {_NAME}: executable file not found"
)
_UNMATCHED_GLOB = re.compile(r"^\S+ ?no matches found: (\S+)")
_MISUSE = re.compile(
    r"(?i)(?:unknown|unrecognized|invalid|illegal|unexpected) (?:option|flag|argument|command|subcommand)"
    r"|no (?:such )?(?:task|target|script|(?:sub)?command)\b"
    r"|missing script|no rule to make|flag provided but not|accepts at most"
)
_UNRUNNABLE = re.compile(r"(?i)^\S*(?:sh|python[\d.]*):.*(?:permission denied|no module named|bad interpreter)")


def shell_fault(call: Event) -> Fault | None:
    commands, working = shell.parse(call.target), shell.working(call.target)
    lines = lines_in(call.text)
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
    is_check = is_check or any(map(CODE_REPORT.search, lines))
    line = error_line(call) if call.failed else next(filter(COMPLAINT.search, lines), "")
    if not line or (NO_SUCH_PATH.search(line) and _probes(commands)):
        return None
    return _fault_in(line, working, call, is_check=is_check)


def _fault_in(line: str, working: list[Command], call: Event, *, is_check: bool) -> Fault:
    """For an error of no known kind."""
    speaker = line.partition(":")[0]
    command = next((c for c in working if speaker in c.words), working[-1])
    speaks = speaker == command.program or speaker in command.wrappers
    subject = speaker if speaker in command.wrappers else command.name
    if not is_check and (remote := remote_fault(call, line, subject)):
        return remote
    # The same complaint about another file is the same mistake.
    files = [word for word in command.arguments if paths.looks_like_path(word) and command.name not in word]
    detail = gist(reduce(lambda text, file: text.replace(file, "…"), files, line))
    # Many programs answer a question by failing, so a failure needs a complaint to stand by itself.
    is_terse_script = command.runs_script and 0 < len(lines_in(call.text)) <= 3
    complains = speaks or is_terse_script or COMPLAINT.search(line) or call.exit_code in _COULD_NOT_START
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
    elif NO_SUCH_PATH.search(line):
        yield from _missing_paths(line, commands, call)
    elif call.failed and (_UNRUNNABLE.search(line) or (_MISUSE.search(line) and not CODE_REPORT.search(line))):
        working = shell.working(call.target)
        if line in lines_in(call.text)[:3] and not all(command.is_probe for command in working):
            yield Fault(Mistake.FAILING_CALL, line, working[0].name, gist(line))


def _missing_paths(line: str, commands: tuple[Command, ...], call: Event) -> Iterator[Fault]:
    speaker = line.partition(":")[0].rpartition("/")[2]
    for command in commands:
        # The program itself must be the one complaining, or a log that quotes the error would count.
        ran_it = _from_shell(line) and command.program not in shell.READERS | shell.SEARCHERS
        speaks = speaker.startswith(command.program) or ran_it or (call.failed and not command.is_check)
        if speaks and not command.is_probe and not CODE_REPORT.search(line):
            searched_on = command.program in shell.SEARCHERS and not all(map(NO_SUCH_PATH.search, lines_in(call.text)))
            for word in command.words:
                if (word in command.arguments or "/" in word) and _names_path(line, word):
                    yield Fault(Mistake.MISSING_PATH, line, word, doubtful=searched_on)


def _names_path(line: str, word: str) -> bool:
    if not paths.is_plain(word) or word in ("open", "file", "directory", "."):  # the error's own words
        return False
    named = re.split(r"""[\s:'"`‘’]+""", line)
    in_full = any(name.endswith(f"/{word.lstrip('~./')}") for name in named)
    return word in named or in_full or (" " in word and word in line)


def _from_shell(line: str) -> bool:
    return line.partition(":")[0].endswith(("sh", "(eval)"))


def _probes(commands: tuple[Command, ...]) -> bool:
    return any(command.is_probe for command in commands)
