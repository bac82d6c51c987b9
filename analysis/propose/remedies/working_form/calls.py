"""The working form of a command or of a tool's arguments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, grouped
from analysis.logs.calls import shell
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.lookups import Sought, lookup_in
from analysis.propose.remedies.working_form import meaning, same_job
from analysis.propose.remedies.working_form.form import Form, Rescue, reached, recurs, rescues
from analysis.propose.remedies.working_form.usage import Usage, shape_of, usage_of, usages_in
from analysis.propose.remedies.working_form.writing import written
from store.records.detection import Mistake, Remedy, Trigger
from store.text import prose

# The program itself has said that the form is wrong, so any other that does the job is worth knowing.
_REJECTED = (Mistake.REJECTED_WORD, Mistake.GUESSED_USAGE, Mistake.GUESSED_SCRIPTS, Mistake.REPEATED_LOOKUP)
GUESSING = (Mistake.GUESSED_USAGE, Mistake.GUESSED_SCRIPTS)
_NOT_THERE = (Mistake.UNKNOWN_SKILL, Mistake.UNKNOWN_TOOL)
_MOSTLY_FAILS = 2 / 3

Feature = tuple[str, str]


def forms(sighting: Sighting, history: History) -> Iterator[Form]:
    def find(occurrence: Occurrence, later: Attempt) -> list[Usage]:
        return [usage for usage in usages_in(later) if _answers(sighting, occurrence, usage)][:1]

    groups = rescues(sighting, find, key=lambda usage: _with_steady_name(usage, history).name)
    for group in groups or _in_later_sessions(sighting, history):
        pairs = [(_failed(rescue.occurrence), _with_steady_name(rescue.found, history)) for rescue in group]
        failed, later = pairs[0]
        uses = _uses(later, history)
        worked = [use for use in uses if _has_worked(use)]
        # Where a program rejects guess after guess, few are made twice, and one use shows its syntax.
        is_shown_by_one = sighting.mistake in GUESSING and _is_rewritten(failed, later)
        is_shown = is_shown_by_one or recurs(use.attempt for use in worked)
        if not is_shown or _has_lost_its_verb(group[0].found, failed, later):
            continue
        added, dropped = _differences(pairs)
        is_other_program = failed is not None and failed.name[0] != later.name[0]
        if is_other_program:
            is_proven = reached(group) > 1 or sighting.mistake is Mistake.UNKNOWN_SKILL
        else:
            is_proven = sighting.mistake in _REJECTED or _explains_failure(group, pairs, added, dropped, uses)
        text = written(pairs, worked) if is_proven else None
        only_drops = bool(dropped) and not added and failed is not None and failed.name == later.name
        if text and not only_drops and text != written([(None, wrong) for wrong, _ in pairs if wrong], worked):
            yield Form(_with_sources(text, later, history), reached(group), _trigger(later, added))


def corrected(text: str, remedy: Remedy) -> str:
    """The instruction's command as the form, unless it has values of its own, which the form would lose."""
    folder, _, command = remedy.new.rpartition(" && ")
    right = command if f"{folder} && " in text else remedy.new
    start = r"(?:^|(?<=&& ))(?:[\w.~/-]+ )?[\w.~/-]*"
    wrong = (
        rf"{start}{re.escape(remedy.scope)} {re.escape(remedy.old)}(?: +(?:--?[\w-]+|\"?<[^<>]+>\"?))*(?=\s*(?:$|&&|#))"
    )
    return re.sub(wrong, lambda _: right, text)


def _in_later_sessions(sighting: Sighting, history: History) -> list[list[Rescue[Usage]]]:
    """Where an error names the parameter that is wrong, the same call in any later session shows how it is right."""
    if sighting.mistake is not Mistake.BAD_ARGUMENTS or sighting.trigger is None:
        return []
    group = []
    worked = [usage_of(attempt, None) for attempt in history.by_tool[sighting.subject] if attempt.worked]
    for occurrence in sighting.occurrences:
        failed = _failed(occurrence)
        if failed is None:
            continue
        if any(meaning.words_in(key) > meaning.words_in(sighting.detail) for key in failed.parts):
            continue  # it was given as `weight_lb`, and `weight` may be in another unit
        for later in worked:
            if failed.name != later.name or later.attempt.call.at <= occurrence.event.at:
                continue
            # Another session has another task, so only the parameter itself can be compared.
            is_swapped = sighting.detail in failed.parts and sighting.detail in later.parts
            if is_swapped and same_job.means_something_else(sighting.detail, failed, later, occurrence.event.text):
                continue
            if sighting.detail in later.parts and not same_job.does_more(failed, later):
                group.append(Rescue(occurrence, later.attempt, later))
                break
    return list(grouped(group, lambda rescue: rescue.found.name).values())


def _is_rewritten(failed: Usage | None, later: Usage) -> bool:
    """Whether the later call is the failed command with other options, and not some other command."""
    if failed is None or failed.name[:2] != later.name[:2] or later.parts.keys() <= failed.parts.keys():
        return False
    # With one use to go by, only a verb is surely a subcommand, and not some private operand.
    has_verb = len(later.name) == 1 or meaning.effect_of(later) is not meaning.Effect.UNKNOWN
    return has_verb and (failed.name == later.name or bool(failed.values & later.values))


def _has_lost_its_verb(found: Usage, failed: Usage | None, steady: Usage) -> bool:
    """Whether a word was taken for an operand that may be a subcommand, seen in one session only."""
    given = {*failed.name, *failed.values} if failed else set()
    return any(word not in given for word in found.name[len(steady.name) :])


def _failed(occurrence: Occurrence) -> Usage | None:
    """The use that went wrong. A lookup has none."""
    attempt = occurrence.attempt
    if attempt is None or attempt.worked:
        return None
    if occurrence.command and occurrence.command in attempt.commands:
        return usage_of(attempt, occurrence.command)
    usages = list(usages_in(attempt))
    return usages[0] if len(usages) == 1 else None


def _answers(sighting: Sighting, occurrence: Occurrence, later: Usage) -> bool:
    """Whether the later call is what the agent was after."""
    assert occurrence.attempt is not None
    if not _has_worked(later) or (later.command and later.command.is_inline_script):
        return False
    if (
        sighting.mistake not in _NOT_THERE
        and not occurrence.attempt.complaint
        and prose.has("refusal", occurrence.line)
    ):
        return False  # whatever worked next got round it
    failed = _failed(occurrence)
    if failed is None:
        is_looked_up = lookup_in(occurrence.attempt) == (Sought.HELP, later.name[0])
        return (
            is_looked_up
            and not same_job.does_more(None, later)
            and meaning.effect_of(later) is not meaning.Effect.DESTROYS
        )
    if failed.name[0] == later.name[0] and sighting.mistake not in _NOT_THERE:
        if later.command and later.command.program in shell.TASK_RUNNERS and _task(failed) != _task(later):
            # A project's tasks share nothing but their runner.
            is_fix = sighting.mistake in _REJECTED and same_job.is_same_check(failed, later)
        elif failed.name == later.name:
            is_fix = not same_job.changes_the_deed(failed, later, occurrence.event.text)
        else:
            is_fix = sighting.mistake in _REJECTED and same_job.is_same_job(failed, later)
    else:
        is_fix = later.attempt in occurrence.attempt.later and _stands_in(sighting, failed, later)
    return is_fix and not same_job.does_more(failed, later)


def _task(usage: Usage) -> object:
    """What a task runner is asked for. After an option such as `--filter web`, that is its first operand."""
    return usage.name[1:] or usage.parts.get("#0")


def _stands_in(sighting: Sighting, failed: Usage, later: Usage) -> bool:
    """Whether another program or tool does the job of one that is not to be had."""
    if meaning.effect_of(later) is meaning.Effect.DESTROYS or same_job.gains_a_deed(failed, later):
        return False
    if sighting.mistake is Mistake.REJECTED_WORD:
        return same_job.is_same_check(failed, later)
    wanted = meaning.words_in(failed.attempt.call.target or failed.name[0])
    offered = meaning.words_in(*later.name)
    return sighting.mistake in _NOT_THERE and meaning.has_all_of(wanted, offered)


def _has_worked(usage: Usage) -> bool:
    command = usage.command
    if command is None:
        return usage.attempt.worked
    has_run = usage.attempt.ran if command.is_check else usage.attempt.worked
    return has_run and command.shows_errors and not command.is_probe and not command.asks_for_usage


def _uses(like: Usage, history: History) -> list[Usage]:
    """Every use under this name, failed ones too."""
    if like.command is None:
        usages = [usage_of(attempt, None) for attempt in history.by_tool[like.name[0]]]
        return [usage for usage in usages if usage.name == like.name]
    uses = []
    for attempt in history.matching(Trigger("", program=like.name[0], subcommands=like.name[1:])).attempts:
        named = [command for command in attempt.commands if command.tool == like.name[0]]
        uses += [usage_of(attempt, command, len(like.name) - 1) for command in named]
    return [usage for usage in uses if usage.name == like.name]


def _with_steady_name(usage: Usage, history: History) -> Usage:
    """The usage without the last words of its name that are in truth operands, as no other session has them."""
    if usage.command is None:
        return usage
    for depth in range(len(usage.name) - 1, 1, -1):
        trigger = Trigger("", program=usage.name[0], subcommands=usage.name[1 : depth + 1])
        is_verb = (
            meaning.effect_of(Usage(usage.attempt, None, ("", usage.name[depth]), {})) is not meaning.Effect.UNKNOWN
        )
        if is_verb or recurs(history.matching(trigger).successes):
            return usage_of(usage.attempt, usage.command, depth)
    return usage_of(usage.attempt, usage.command, 1)


def _differences(pairs: Sequence[tuple[Usage | None, Usage]]) -> tuple[set[Feature], set[Feature]]:
    """What most of the rescues added to the failed call, and what they dropped."""
    added: Counter[Feature] = Counter()
    dropped: Counter[Feature] = Counter()
    for failed, later in pairs:
        if failed:
            added.update(later.features - failed.features)
            dropped.update(failed.features - later.features)

    def in_most(counts: Counter[Feature]) -> set[Feature]:
        return {feature for feature, count in counts.items() if count * 2 > len(pairs)}

    return in_most(added), in_most(dropped)


def _explains_failure(
    group: Sequence[Rescue[Usage]],
    pairs: Sequence[tuple[Usage | None, Usage]],
    added: set[Feature],
    dropped: set[Feature],
    uses: Sequence[Usage],
) -> bool:
    """Whether calls fail for want of what the rescues changed. Else the error just passed."""
    error = group[0].occurrence.event.text
    is_named = any(meaning.is_named(key, error) for key, _ in added | dropped)
    if not (added or dropped) or (reached(group) < 2 and not is_named):
        return False
    failed = [failed for failed, _ in pairs if failed]
    usual = dropped | {(key, "") for key in set.intersection(*(set(usage.parts) for usage in failed))}
    alike = [use for use in uses if usual <= use.features and not (added and added <= use.features)]
    return sum(not _has_worked(use) for use in alike) >= max(_MOSTLY_FAILS * len(alike), 2)


def _with_sources(form: str, usage: Usage, history: History) -> str:
    """The form, with the file in which the agent finds each personal value, where one holds it."""
    for value in usage.values:
        shape = shape_of(value)
        holders = [file for file, source in history.instructions.sources.items() if value in source.text]
        if shape in ("<phone number>", "<e-mail address>") and holders:
            form = form.replace(shape, f"{shape[:-1]} from {holders[0]}>", 1)
    return form


def _trigger(usage: Usage, added: set[Feature]) -> Trigger:
    key = min((key for key, value in added if not value and key[0] not in "(#$"), default="")
    if usage.command is None:
        return Trigger(f"{usage.name[0]}({key})" if key else usage.name[0], tool=usage.name[0], word=key)
    return Trigger(" ".join((*usage.name, key)).strip(), program=usage.name[0], subcommands=usage.name[1:], word=key)
