"""The commits and pushes that the logs show to have happened."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command

_PUSHED = re.compile(r"(?m)^To (?P<remote>\S+)\n(?:.*\n)*? *(?:\* \[new branch\]|\+? ?[0-9a-f]+\.{2,3}[0-9a-f]+) .*->")
_COMMITTED = re.compile(r"(?m)^\[\S+ (?:\(root-commit\) )?[0-9a-f]{7,}\] |^ ?create mode \d+ ")
_ADDRESS = re.compile(r"(?:\w+://)?(?:[^/]*@)?(?P<host>[^/:]+)[:/]+(?P<path>.+?)(?:\.git)?/?")


class Push(NamedTuple):
    attempt: Attempt
    folder: str
    remote: str  # as `host/account/name`, with no login


def git_commands(attempt: Attempt, *verbs: str) -> Iterator[Command]:
    if attempt.is_shell and "git" in attempt.call.target and any(verb in attempt.call.target for verb in verbs):
        for command in attempt.commands:
            if command.program == "git" and command.subcommands and command.subcommands[0] in verbs:
                yield command


def folder_of(attempt: Attempt, command: Command) -> str:
    """The folder in which a command of git's worked."""
    names_folder = command.arguments[:1] == ("-C",) and len(command.arguments) > 1
    return attempt.path(command.arguments[1] if names_folder else ".", command)


def paths_given(attempt: Attempt, command: Command) -> list[str]:
    """What follows a command's verb, as paths from the workspace."""
    folder = folder_of(attempt, command)
    operands = [word for word in command.own_arguments[1:] if not word.startswith("-")]
    return [attempt.transcript.path(posixpath.join(folder, word), attempt.call) for word in operands]


def has_committed(attempt: Attempt) -> bool:
    """Whether git reported a commit. What follows it in the line may have failed."""
    return _COMMITTED.search(attempt.call.text) is not None and any(git_commands(attempt, "commit"))


def push_of(attempt: Attempt) -> Push | None:
    """The push that git reported, if it went to another machine."""
    pushed = _PUSHED.search(attempt.call.text) if "push" in attempt.call.target else None
    address = pushed and _ADDRESS.fullmatch(pushed["remote"])
    if not pushed or not address or pushed["remote"].startswith(("/", ".", "~", "file:")):
        return None
    commands = [*git_commands(attempt, "push"), *attempt.commands[-1:]]
    folder = folder_of(attempt, commands[0]) if commands else "."
    return Push(attempt, folder, f"{address['host']}/{address['path']}")


def from_then_on(attempt: Attempt, attempts: list[Attempt]) -> list[Attempt]:
    """The attempt and those that follow it, in any session."""
    moment = (attempt.call.at, attempt.call.id)
    later = [other for other in attempts if (other.call.at, other.call.id) >= moment]
    return sorted(later, key=lambda other: (other.call.at, other.call.id))
