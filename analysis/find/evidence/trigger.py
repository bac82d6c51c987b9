"""Runs a trigger, a predicate that is stored as data, over calls."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import orjson

from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from store.records.detection import Tally, Trigger

# A trigger that also works more often than this would ban something useful.
_SUFFICIENT = 0.85
_SHORTEST_PAGE = 200


@dataclass(frozen=True)
class Matches:
    """The calls that match a trigger, and those of them that show it working."""

    attempts: list[Attempt]
    successes: list[Attempt]

    def tally(self, failures: Collection[Attempt]) -> Tally:
        """Count these failures against the successes. Calls that failed for another reason count for neither side."""
        failed = set(failures)
        return Tally(len(failed.intersection(self.attempts)), len(set(self.successes) - failed))


def nearly_always_fails(tally: Tally) -> bool:
    return tally.failed > 0 and tally.failed >= _SUFFICIENT * (tally.failed + tally.worked)


def matches(trigger: Trigger, attempt: Attempt) -> bool:
    call = attempt.call
    if trigger.tool and (call.tool != trigger.tool or not arguments_match(trigger, attempt.arguments)):
        return False
    if trigger.host and trigger.host not in attempt.hosts:
        return False
    if trigger.pattern and not re.search(trigger.pattern, call.target if attempt.is_shell else _text_of(attempt)):
        return False
    if trigger.path and not any(_is_at_or_under(path, trigger.path) for path in attempt.paths_used):
        return False
    if trigger.program or trigger.written:
        return any(command_matches(trigger, command) for command in attempt.commands) or _is_blamed(trigger, attempt)
    return True


def shows_success(trigger: Trigger, attempt: Attempt) -> bool:
    """Whether a matching call worked, in a way that would have shown a failure."""
    if not attempt.worked:
        return False
    if trigger.host and attempt.is_shell:  # a fetcher exits 0 on a refusal too, so only content shows it
        return attempt.call.size > _SHORTEST_PAGE
    if not (trigger.program or trigger.written):
        return True
    if trigger.written and "/" not in trigger.written and _changed_environment(attempt):
        return False
    return any(command.shows_errors and command_matches(trigger, command) for command in attempt.commands)


def command_matches(trigger: Trigger, command: Command) -> bool:
    if trigger.written and trigger.written != next(iter(command.launchers), command.written).split(" ")[0]:
        return False
    if trigger.program and trigger.program != command.tool:
        return False
    if command.own_arguments[: len(trigger.subcommands)] != trigger.subcommands or command.asks_for_help:
        return False
    if trigger.word and not has_word(command, trigger.word):
        return False
    return not (trigger.without and has_word(command, trigger.without))


def arguments_match(trigger: Trigger, arguments: dict[str, Any]) -> bool:
    if trigger.without and arguments.get(trigger.without) not in (None, ""):
        return False
    if trigger.word and arguments.get(trigger.word) in (None, ""):
        return False
    return not trigger.value or as_json(arguments.get(trigger.word)) == trigger.value


def has_word(command: Command, word: str) -> bool:
    """Whether the command has this argument. A one-letter flag is also found among others, as `-r` in `-rf`."""
    if word in command.own_arguments or word in command.flags:
        return True
    return len(word) == 2 and word[0] == "-" and word[1] in short_flags(command)


def short_flags(command: Command) -> str:
    return "".join(flag[1:] for flag in command.flags if re.fullmatch(r"-[A-Za-z]{1,4}", flag))


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def _text_of(attempt: Attempt) -> str:
    return f"{attempt.call.target} {attempt.call.arguments}"


def _is_at_or_under(path: str, top: str) -> bool:
    return path == top or path.startswith(f"{top}/")


def _is_blamed(trigger: Trigger, attempt: Attempt) -> bool:
    """Whether the error names the trigger's program. In PowerShell nothing is parsed, so only that tells."""
    complaint = attempt.complaint
    return complaint is not None and complaint.word == trigger.written and not trigger.program


def _changed_environment(attempt: Attempt) -> bool:
    """Whether the PATH was changed by then, so that finding a program says nothing of a fresh shell."""
    return any(re.search(r"\bPATH=|\bsource |(?:^|[;&] *)\. ", a.call.target) for a in (*attempt.earlier, attempt))
