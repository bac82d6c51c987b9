"""Do not do what is always rejected. The rule holds only words of the failing calls, and bans nothing that works.

A value that does not exist, such as a branch or a stage, is never banned: it may be what the owner really wants.
"""

from itertools import takewhile

from analysis.find.evidence.contrast import shaped_parameter
from analysis.find.evidence.history import History
from analysis.find.evidence.trigger import nearly_always_fails
from analysis.find.sighting import Sighting
from analysis.logs.calls.command import READING_VERBS, Command, words_of
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy, Trigger

NAME = "avoid"
# Variants, each with wordings of its own.
OPTION = "avoid-option"
WILDCARD = "avoid-wildcard"
AS_PROGRAM = "avoid-as-tool"
IN_FOLDER = "avoid-in-folder"
_FORMS_NAMED = 3
_TASK_RUNNERS = words_of("npm pnpm yarn bun deno make just task composer gradle gradlew")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    if sighting.mistake is Mistake.GUESSED_USAGE:
        return Remedy(NAME, new=", ".join(_forms_that_work(sighting, history)), scope=sighting.subject)
    trigger = sighting.trigger
    if (
        trigger is None
        or trigger.without
        or not nearly_always_fails(history.matching(trigger).tally(sighting.attempts))
    ):
        return None
    if sighting.mistake is Mistake.REJECTED_WORD:
        if sighting.detail.startswith("-"):
            return Remedy(OPTION, sighting.detail, scope=sighting.subject)
        return _subcommand(sighting)
    if sighting.mistake is Mistake.UNKNOWN_TOOL and history.matching(Trigger("", program=sighting.subject)).successes:
        return Remedy(AS_PROGRAM, sighting.subject, history.shell_attempts[-1].call.tool)
    if sighting.mistake is Mistake.BAD_ARGUMENTS:
        return _parameter(sighting, trigger)
    return Remedy(NAME, sighting.subject, scope=sighting.detail)


def _subcommand(sighting: Sighting) -> Remedy | None:
    """Ban a rejected subcommand, but only after the options that always came before it.

    In `pnpm --filter web lint`, those say where it is missing. So does the folder, since each has its own tasks.
    """
    scopes, folders = set(), set()
    for failure in sighting.occurrences:
        if failure.attempt and (command := failure.command):
            before = takewhile(lambda word: word != sighting.detail, command.own_arguments)
            scopes.add(" ".join((command.tool, *before)))
            folders.add(failure.attempt.path(".", command) if command.program in _TASK_RUNNERS else ".")
    if len(scopes) != 1:
        return None
    if "." in folders:
        return Remedy(NAME, sighting.detail, scope=scopes.pop())
    return Remedy(IN_FOLDER, sighting.detail, ", ".join(sorted(folders)), scopes.pop())


def _parameter(sighting: Sighting, trigger: Trigger) -> Remedy | None:
    """Ban a tool's parameter or value, unless it is a switch such as `dry_run`, which changes what the call does."""
    if any(str(attempt.arguments.get(trigger.word)).lower() in ("true", "false") for attempt in sighting.attempts):
        return None
    old = f"{trigger.word}: {trigger.value}" if trigger.value else trigger.word
    if trigger.value == '"*"':
        return Remedy(WILDCARD, old, new=shaped_parameter(trigger), scope=trigger.tool)
    return None if trigger.pattern else Remedy(NAME, old, scope=trigger.tool)


def _forms_that_work(sighting: Sighting, history: History) -> list[str]:
    """For the subcommands under which the agent guessed, the ways of reading that have worked in several sessions."""
    guessed = {failure.command.subcommands[:1] for failure in sighting.occurrences if failure.command}
    sessions: dict[str, set[int]] = {}  # in which each form worked
    for attempt in history.matching(Trigger(sighting.subject, program=sighting.subject)).successes:
        for command in attempt.commands:
            is_reading = bool(command.subcommands) and command.subcommands[-1] in READING_VERBS
            if command.tool == sighting.subject and is_reading and command.subcommands[:1] in guessed:
                sessions.setdefault(_form_of(command), set()).add(attempt.session)
    rejected = {_form_of(failure.command) for failure in sighting.occurrences if failure.command}
    forms = [form for form in sessions if len(sessions[form]) > 1 and form not in rejected]
    return sorted(forms, key=lambda form: -len(sessions[form]))[:_FORMS_NAMED]


def _form_of(command: Command) -> str:
    return " ".join((command.tool, *command.subcommands))


REMEDY = RemedyType(
    NAME,
    (
        *(Mistake.REJECTED_WORD, Mistake.GUESSED_USAGE, Mistake.BAD_ARGUMENTS, Mistake.BLOCKED),
        *(Mistake.UNKNOWN_TOOL, Mistake.UNKNOWN_SKILL, Mistake.REFUSING_SITE, Mistake.DEAD_ADDRESS),
    ),
    prove,
)
