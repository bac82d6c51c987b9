"""Runs the detectors, and adds to each sighting what the logs show: its remedy, and how far they bear it out."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.find.detectors import DETECTORS
from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting, Success, most_usual, successes_of
from analysis.logs.calls.attempt import Attempt
from analysis.propose.cause import job_line, wrong_lines
from analysis.propose.remedies import REMEDIES
from analysis.workspace.instructions import Instructions
from store.records.detection import ABOUT_A_JOB, Detection, JobLine, Mistake, Remedy, Tally
from store.records.policy import SESSIONS_TO_OPEN
from store.text.clean import one_line
from store.text.phrase import phrase

_EXAMPLES = 8
_IN_CONTEXT = 1 / 3  # of a finding's sessions had loaded the file


def diagnose(history: History, instructions: Instructions) -> Iterator[Sighting]:
    """Run the detectors in order. A failed call goes to the first one that claims it."""
    free = history.attempts
    for name, detect in DETECTORS.items():
        claimed = set()
        for sighting in detect(free, history):
            claimed.update(sighting.attempts)
            sighting.source = name
            _describe(sighting)
            events = [occurrence.event for occurrence in sighting.occurrences]
            sighting.jobs = tuple(history.jobs.hit_by(events))
            successes = []
            if sighting.sessions >= SESSIONS_TO_OPEN:  # else it is only watched, and the rest can wait
                _prove_remedy(sighting, history, instructions)
                successes = _count_trigger(sighting, history)
                sighting.exposed = _exposed(sighting, history)
            # The agent's own habits outlive the job in which they showed.
            if sighting.mistake in ABOUT_A_JOB and history.jobs.are_all_gone(events):
                sighting.is_over = True
            sighting.support = sighting.weigh(successes)
            yield sighting
        free = [attempt for attempt in free if attempt not in claimed]


def _prove_remedy(sighting: Sighting, history: History, instructions: Instructions) -> None:
    """Give the sighting the first remedy that can be proven, if any."""
    for kind in REMEDIES.values():
        if sighting.mistake in kind.mends and (remedy := kind.prove(sighting, history)):
            sighting.remedy = replace(remedy, tally=_tally_of(remedy, history))
            sighting.repair = kind.better_fix(remedy, history) if kind.better_fix else None
            break
    sighting.job_line = _job_line(sighting)
    if sighting.proven_by_remedy and _is_borne_out(sighting, instructions):
        sighting.is_proven = True


def _count_trigger(sighting: Sighting, history: History) -> list[Success]:
    """Tally the calls of the failing form, and return the successes that speak against the sighting."""
    if sighting.trigger is None:
        return []
    matched, failed = history.matching(sighting.trigger), set(sighting.attempts)
    sighting.tally = matched.tally(failed)
    if sighting.mistake is Mistake.REJECTED_VALUE and sighting.tally.worked and not sighting.job_line:
        sighting.remedy = None  # the name is right somewhere else, so no rule may ban it
    elsewhere = _on_other_machines(matched.successes, sighting)
    if elsewhere:  # they do not speak against the finding, but a rule would be false there
        sighting.remedy, sighting.repair = None, phrase("repair-one-machine", program=sighting.subject)
    if sighting.mistake is Mistake.KNOWN:  # whose detector has sifted them
        return []
    return successes_of(set(matched.successes) - failed - elsewhere)


def _exposed(sighting: Sighting, history: History) -> frozenset[int]:
    """The sessions with the wrong form or the right one. None where either cannot be told."""
    right = sighting.remedy.trigger if sighting.remedy else None
    wrong = history.matching(sighting.trigger).attempts if sighting.trigger else []
    if right is None or not wrong:
        return frozenset()
    return frozenset(attempt.session for attempt in (*wrong, *history.matching(right).attempts))


def _on_other_machines(successes: list[Attempt], sighting: Sighting) -> set[Attempt]:
    """The successes from machines on which the program never was missing. A team's logs come from several."""
    if sighting.mistake is not Mistake.MISSING_PROGRAM:
        return set()
    homes = {attempt.home for attempt in sighting.attempts}
    if "" in homes:
        return set()
    return {attempt for attempt in successes if attempt.home and attempt.home not in homes}


def _describe(sighting: Sighting) -> None:
    """Fill in the usual error, how the failing commands begin, and what the agent had loaded."""
    commands = [occurrence.command for occurrence in sighting.occurrences if occurrence.command]
    if not commands:
        commands = [command for attempt in sighting.attempts for command in attempt.commands]
    names = Counter(command.name for command in commands if command.tool)
    sighting.error = one_line(most_usual(occurrence.line for occurrence in sighting.occurrences), 200)
    sighting.examples = tuple(name for name, _ in names.most_common(_EXAMPLES))
    sighting.context = _context(sighting)


def _context(sighting: Sighting) -> tuple[str, ...]:
    """What the agent had loaded, and in which kind of thread it was, in many of the sessions."""
    loads = set()
    for failure in sighting.occurrences:
        loads |= {(name, failure.session) for name in failure.transcript.context_of(failure.event)}
    loaded = Counter(name for name, _ in loads)
    return tuple(sorted(name for name, count in loaded.items() if count >= _IN_CONTEXT * sighting.sessions))


def _tally_of(remedy: Remedy, history: History) -> Tally:
    """Count how the calls that follow the remedy ended. Failures for another reason count for neither side."""
    if remedy.trigger is None:
        return Tally()
    attempts = history.matching(remedy.trigger).attempts
    complaints = [attempt.complaint for attempt in attempts if attempt.complaint]
    failed = sum(remedy.trigger.text.endswith(complaint.word) for complaint in complaints)
    return Tally(failed, sum(attempt.ran for attempt in attempts))


def _job_line(sighting: Sighting) -> JobLine | None:
    """The newest prompt's sentence, if jobs whose prompts ask for the mistake account for most of it."""
    lines = []
    for failure in sorted(sighting.occurrences, key=lambda failure: failure.event.at):
        prompt = failure.transcript.job_prompt_of(failure.event)
        if prompt and (line := job_line(sighting, prompt.job, prompt.text)):
            lines.append(line)
    return lines[-1] if len(lines) * 2 > len(sighting.occurrences) else None


def _is_borne_out(detection: Detection, instructions: Instructions) -> bool:
    """Whether the right way was found, or an instruction asks for the wrong one."""
    if detection.remedy or detection.job_line:
        return True
    return any(wrong_lines(detection, source) for source in instructions.loaded_in(detection.context))
