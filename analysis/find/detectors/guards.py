"""Runs commands that a guard always refuses, or that outlast the agent's time limit.

A refusal needs a trigger: a part of the command that is refused wherever it appears, and never works.
Not flagged: a guard that only wants something done first, such as the tests passed or another branch checked out.
"""

import re
from collections.abc import Iterator

from analysis.find.evidence.contrast import command_features, command_trigger, shared_trigger, with_word
from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import command_matches, nearly_always_fails
from analysis.find.sighting import Occurrence, Sighting, grouped, sessions_of, successes_of
from analysis.logs.agents.agent import ToolError
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import PRELUDES, READERS, Command, words_of
from analysis.logs.calls.output import error_line, masked
from analysis.logs.calls.paths import looks_like_path
from store.records.detection import Mistake, Trigger
from store.records.policy import SESSIONS_TO_OPEN

_REFUSALS = 3  # a guard that stops one thing twice is only doing its job
_SLOW_SESSIONS = 3
_GUARDED_FLAGS = words_of("-r -R -f -D --force --force-with-lease --recursive --hard --no-verify --format --delete")
_NAMES_CONDITION = re.compile(
    r"(?i)\b(?:before|first|until|unless|while|requires?|today|this week|(?:on|to) (?:the )?\W?(?:main|master))\b"
)
_BLAMES_ADDRESS = re.compile(r"(?i)\b(?:internal|private|local)\W+(?:URL|address|host|IP|network)")


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    refused = [attempt for attempt in attempts if _is_refused_outright(attempt)]
    for alike in grouped(refused, lambda attempt: masked(error_line(attempt.call))[:40]).values():
        yield from _by_trigger(alike, history)
    slow = [attempt for attempt in attempts if attempt.tool_error is ToolError.TIME_LIMIT]
    for name, alike in grouped(slow, _slow_command).items():
        if name:
            yield _too_slow(name, alike, history)


def _is_refused_outright(attempt: Attempt) -> bool:
    if attempt.tool_error is not ToolError.BLOCKED:
        return False
    reason = error_line(attempt.call).replace(attempt.call.target, "")  # some guards quote the command
    return _NAMES_CONDITION.search(reason) is None


def _by_trigger(refused: list[Attempt], history: History) -> Iterator[Sighting]:
    """A sighting for each thing that one guard refuses, the commonest first."""
    while found := _best_trigger(refused, history):
        trigger, explained = found
        failures = [_failure(attempt, trigger) for attempt in explained]
        is_habit = len(failures) >= _REFUSALS
        pattern = f"{Mistake.BLOCKED}:{trigger.text}"
        yield Sighting(Mistake.BLOCKED, pattern, failures, is_habit, subject=trigger.text, trigger=trigger)
        refused = [attempt for attempt in refused if attempt not in explained]


def _best_trigger(refused: list[Attempt], history: History) -> tuple[Trigger, list[Attempt]] | None:
    """The trigger that explains the most refusals and nearly always fails, with those refusals."""
    covered: dict[Trigger, list[Attempt]] = {}
    for attempt in refused:
        for feature in _features(attempt):
            covered.setdefault(feature, []).append(attempt)
    triggers = [
        trigger
        for trigger, own in covered.items()
        if sessions_of(own) >= SESSIONS_TO_OPEN and nearly_always_fails(history.matching(trigger).tally(own))
    ]
    if not triggers:
        return None
    best = max(triggers, key=lambda trigger: (len(covered[trigger]), _narrowness(trigger)))
    # Where two programs always came together, nothing tells which of them the guard objects to.
    rivals = {trigger.program for trigger in triggers if covered[trigger] == covered[best]}
    return (best, covered[best]) if len(rivals) == 1 else None


def _narrowness(trigger: Trigger) -> tuple[bool, bool, int]:
    """Rank a trigger by how little it would ban. An ordinary flag such as `-s` explains nothing, and ranks last."""
    depth = -1 if trigger.word else len(trigger.subcommands)
    return bool(trigger.pattern), trigger.word in _GUARDED_FLAGS, depth


def _features(attempt: Attempt) -> list[Trigger]:
    """Each trigger that the call could have been refused for."""
    tool = attempt.call.tool
    if not attempt.is_shell:
        return [Trigger(f"{tool} {host}", tool=tool, host=host) for host in sorted(attempt.hosts)]
    features = []
    for command in attempt.commands:
        if _BLAMES_ADDRESS.search(attempt.call.text):  # the program is still allowed for every other address
            hosts = [host for host in sorted(attempt.hosts) if host in " ".join(command.arguments)]
            features += [Trigger(f"{command.tool} {host}", program=command.tool, host=host) for host in hosts]
        elif command.program in READERS:  # a guard objects to what is read, never to reading
            files = filter(looks_like_path, command.operands)
            features += [with_word(command_trigger(command, 0), file) for file in files]
        elif command.program not in PRELUDES:  # `cd` comes with a refused command, and is not the reason
            features += command_features(command)
    return list(dict.fromkeys(features))


def _failure(attempt: Attempt, trigger: Trigger) -> Occurrence:
    command = next((command for command in attempt.commands if command_matches(trigger, command)), None)
    return Occurrence.of(attempt, error_line(attempt.call), command, f"{trigger.program} ")


def _slow_command(attempt: Attempt) -> str:
    """The name of the one command that took the time, or nothing if no single one did."""
    working = shell.working(attempt.commands)
    if len(working) != 1 or working[0].is_inline_script or any(command.waits for command in attempt.commands):
        return ""
    return command_trigger(working[0], 1).text


def _too_slow(name: str, attempts: list[Attempt], history: History) -> Sighting:
    failures = [Occurrence.of(a, error_line(a.call), shell.working(a.commands)[0]) for a in attempts]
    trigger = _slow_form([shell.working(attempt.commands)[0] for attempt in attempts], history)
    in_usual_time = _in_usual_time(trigger, history)
    return Sighting(
        Mistake.TIME_LIMIT,
        f"{Mistake.TIME_LIMIT}:{name}",
        failures,
        is_proven=sessions_of(failures) >= _SLOW_SESSIONS and len(failures) >= 2 * len(in_usual_time),
        subject=trigger.text,
        successes=successes_of(in_usual_time),
        proven_by_remedy=len(failures) >= len(in_usual_time),
    )


def _slow_form(commands: list[Command], history: History) -> Trigger:
    """What the slow commands share. Where that is often quick, an operand may tell them apart: a task or a folder."""
    general = shared_trigger(commands)
    if _in_usual_time(general, history):
        for operand in commands[0].operands:
            form = with_word(general, operand)
            if all(operand in command.operands for command in commands) and not _in_usual_time(form, history):
                return form
    return general


def _in_usual_time(trigger: Trigger, history: History) -> list[Attempt]:
    return [success for success in history.matching(trigger).successes if not success.time_limit]
