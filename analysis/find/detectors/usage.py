"""Gives a program an option, a subcommand or a value that it does not have.

One word that keeps being rejected is a finding about that word. Many different ones are a finding about guessing.
Not flagged: asking for help, a program that the agent is working on, one operand too many, and a word that is handed
on to another program.
"""

from collections.abc import Iterator
from dataclasses import replace

from analysis.find.evidence.contrast import shared_trigger, with_word
from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped, most_usual, sessions_of, successes_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.command import Command
from analysis.logs.calls.complaints import Complaint, Lacks
from analysis.logs.calls.shell import TASK_RUNNERS
from store.records.detection import Mistake, Trigger
from store.text.phrase import phrase

_DOMINANT = 0.6  # of a program's rejections; then they are mostly about that one word
_GUESSING_SESSIONS = 3  # anybody gets two options wrong in time
_GUESSING_SHARE = 0.25  # of the sessions that use the program
_AREA_SESSIONS = 4  # a large program's subcommand gets a finding of its own, so that each rule stays short


def detect(attempts: list[Attempt], history: History) -> Iterator[Sighting]:
    failures = [_failure(attempt) for attempt in attempts if _is_rejected(attempt)]
    by_wrapper = grouped(failures, lambda failure: _complaint_of(failure).wrapper)
    direct = by_wrapper.pop("", [])
    for wrapper, alike in by_wrapper.items():
        yield _rerouted(wrapper, alike)
    for program, alike in grouped(direct, lambda failure: _command_of(failure).tool).items():
        for scope, own in _areas(program, alike).items():
            yield from _of_one_scope(scope, own, history)


def _areas(program: str, failures: list[Occurrence]) -> dict[str, list[Occurrence]]:
    """The failures by the program, or by the program and a first subcommand under which many of them lie."""
    by_area = grouped(failures, lambda failure: _command_of(failure).subcommands[:1])
    area = max(by_area, key=lambda area: sessions_of(by_area[area]))
    rest = [failure for failure in failures if failure not in by_area[area]]
    is_real = bool(area) and all(failure.word != area[0] for failure in by_area[area])
    if is_real and min(sessions_of(by_area[area]), sessions_of(rest)) >= _AREA_SESSIONS:
        return {f"{program} {area[0]}": by_area[area], program: rest}
    return {program: failures}


def _of_one_scope(scope: str, failures: list[Occurrence], history: History) -> Iterator[Sighting]:
    by_word = grouped((failure for failure in failures if failure.word), _rejection_of).values()
    commonest = max(by_word, key=len, default=[])
    if len(commonest) >= _DOMINANT * len(failures):
        yield _rejected_word(commonest)
        failures = [failure for failure in failures if failure not in commonest]
    if failures:
        yield _guessing(scope, failures, history)


def _rejection_of(failure: Occurrence) -> tuple[str, ...]:
    """What failures are grouped by: a rejected subcommand with all before it, or else the first one and the word.

    In the second form an empty word stands between the two, by which `_trigger_of` tells the forms apart.
    """
    command, word = _command_of(failure), failure.word
    stands_as_subcommand = word in command.own_arguments[: len(command.subcommands) + 1]
    if _complaint_of(failure).lacks is Lacks.SUBCOMMAND and stands_as_subcommand:
        return command.own_arguments[: command.own_arguments.index(word) + 1]
    return (*command.subcommands[:1], "", word)


def _trigger_of(failures: list[Occurrence]) -> Trigger:
    commands, rejection = [_command_of(failure) for failure in failures], _rejection_of(failures[0])
    if "" in rejection:
        return with_word(shared_trigger(commands), failures[0].word)
    return Trigger(" ".join((commands[0].tool, *rejection)), program=commands[0].tool, subcommands=rejection)


def _rejected_word(failures: list[Occurrence]) -> Sighting:
    trigger = _trigger_of(failures)
    is_value = _complaint_of(failures[0]).lacks is Lacks.VALUE
    return Sighting(
        Mistake.REJECTED_VALUE if is_value else Mistake.REJECTED_WORD,
        " ".join(filter(None, (f"{Mistake.REJECTED_WORD}:{trigger.program}", *_rejection_of(failures[0])))),
        failures,
        subject=trigger.text.removesuffix(failures[0].word).strip(),
        detail=failures[0].word,
        trigger=trigger,
        folder=most_usual(_task_folder(failure) for failure in failures),
        repair=phrase("repair-usage", program=trigger.program),
        is_proven=sessions_of(failures) >= _GUESSING_SESSIONS,
        proven_by_remedy=True,
        claims_absence=True,
    )


def _task_folder(failure: Occurrence) -> str:
    """The subfolder in which a task runner was asked, since each has tasks of its own."""
    command = _command_of(failure)
    folder = failure.attempt.path(".", command) if failure.attempt and command.program in TASK_RUNNERS else "."
    return folder.removesuffix(".")


def _rerouted(wrapper: str, failures: list[Occurrence]) -> Sighting:
    """The sighting for right commands that fail because they are sent through another program."""
    programs = ", ".join(sorted({_command_of(failure).program for failure in failures})[:4])
    repair = phrase("repair-rerouted", wrapper=wrapper, programs=programs)
    pattern = f"{Mistake.REROUTED}:{wrapper}"
    return Sighting(Mistake.REROUTED, pattern, failures, subject=wrapper, detail=programs, repair=repair)


def _guessing(scope: str, failures: list[Occurrence], history: History) -> Sighting:
    """The sighting of guessing at a program's usage in general."""
    program, *area = scope.split(" ")
    uses = history.matching(Trigger(scope, program=program, subcommands=tuple(area))).attempts
    sessions = sessions_of(failures)
    is_habit = sessions >= max(_GUESSING_SESSIONS, _GUESSING_SHARE * sessions_of(uses))
    return Sighting(
        Mistake.GUESSED_USAGE,
        f"{Mistake.GUESSED_USAGE}:{scope}",
        failures,
        is_proven=is_habit,
        proven_by_remedy=sessions >= _GUESSING_SESSIONS,
        subject=scope,
        repair=phrase("repair-usage", program=scope),
        successes=successes_of(uses),
    )


def _is_rejected(attempt: Attempt) -> bool:
    complaint = attempt.complaint
    if complaint is None or complaint.lacks not in (Lacks.OPTION, Lacks.SUBCOMMAND, Lacks.VALUE, Lacks.USAGE):
        return False
    command = complaint.command
    if command is None or command.asks_for_help or command.hands_on(complaint.word) or attempt.has_edited(command):
        return False
    if complaint.word and command.own_arguments in _accepted_later(command, attempt):  # the agent has built it since
        return False
    is_operand = complaint.word not in command.own_arguments[: len(command.subcommands) + 1]
    return not (complaint.lacks is Lacks.SUBCOMMAND and is_operand and "unexpected argument" in complaint.line)


def _failure(attempt: Attempt) -> Occurrence:
    """The failed call. It blames no word if that was only in the wrong place."""
    failure = Occurrence.of(attempt)
    return replace(failure, word="") if _accepted_later(_command_of(failure), attempt) else failure


def _accepted_later(command: Command, attempt: Attempt) -> list[tuple[str, ...]]:
    """The arguments with which all the same words then worked."""
    accepted = []
    for later in attempt.later:
        for other in later.commands if later.worked else ():
            is_same_program = (other.tool, other.launchers) == (command.tool, command.launchers)
            if is_same_program and set(command.own_arguments) <= set(other.own_arguments):
                accepted.append(other.own_arguments)
    return accepted


def _complaint_of(failure: Occurrence) -> Complaint:
    assert failure.attempt is not None
    assert failure.attempt.complaint is not None
    return failure.attempt.complaint


def _command_of(failure: Occurrence) -> Command:
    assert failure.command is not None
    return failure.command
