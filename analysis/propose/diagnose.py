"""Runs the detectors, and adds to each sighting what the logs show: its remedy, and how far they bear it out."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from analysis.find.detectors import sight
from analysis.find.evidence.history import History
from analysis.find.evidence.jobs import job_of
from analysis.find.merging import merged
from analysis.find.sighting import Sighting, Success, most_usual, sessions_of, successes_of
from analysis.logs.calls import paths
from analysis.logs.calls.attempt import Attempt
from analysis.propose.cause import wrong_lines
from analysis.propose.remedies import REMEDIES, stated_rule
from analysis.workspace.instructions import Instructions, Source
from store.records.detection import ABOUT_A_JOB, Detection, Mistake, Remedy, Tally
from store.records.job import TARGET_PREFIX
from store.records.policy import SESSIONS_TO_OPEN, policy_of
from store.text.clean import one_line
from store.text.phrase import phrase

_EXAMPLES = 8
_NEARLY_ALL = 0.75
_IN_CONTEXT = 1 / 3  # of a finding's sessions had loaded the file


def diagnose(history: History) -> Iterator[Sighting]:
    """Each mistake that the detectors sight, with its remedy and its support."""
    sightings = merged(sight(history))
    leaks = [sighting for sighting in sightings if sighting.mistake is Mistake.CREDENTIAL_PUSHED and sighting.is_proven]
    for sighting in sightings:
        _describe(sighting)
        events = [occurrence.event for occurrence in sighting.occurrences]
        if _is_much_in_jobs(sighting):
            sighting.jobs = tuple(history.jobs.hit_by(events))
        successes = []
        if sighting.sessions >= SESSIONS_TO_OPEN:  # else it is only watched, and the rest can wait
            _prove_remedy(sighting, history)
            _withhold_from_leaks(sighting, leaks)
            successes = _count_trigger(sighting, history)
            sighting.exposed = _exposed(sighting, history)
        # The agent's own habits outlive the job in which they showed.
        if sighting.mistake in ABOUT_A_JOB and history.jobs.are_all_gone(events):
            sighting.is_over = True
        sighting.support = sighting.weigh(successes)
        yield sighting


def _is_much_in_jobs(sighting: Sighting) -> bool:
    """Whether the jobs are worth naming: an outage names all that it hits, a habit only those where it is common."""
    in_jobs = [occurrence for occurrence in sighting.occurrences if job_of(occurrence.event)]
    return not policy_of(sighting).takes_rules or sessions_of(in_jobs) >= _IN_CONTEXT * sighting.sessions


def _prove_remedy(sighting: Sighting, history: History) -> None:
    """Give the sighting the first remedy that can be proven, if any."""
    for kind in REMEDIES.values():
        remedy = kind.prove(sighting, history) if sighting.mistake in kind.mends else None
        if remedy is None or _will_not_last(remedy):
            continue
        if remedy.is_doubtful:
            sighting.suggestion, sighting.repair = remedy, None
            break
        sighting.remedy = replace(remedy, tally=_tally_of(remedy, history))
        is_partial = sighting.mistake is Mistake.GUESSED_USAGE and 2 * remedy.sessions <= sighting.sessions
        if sighting.mistake is not Mistake.KNOWN and not is_partial:  # else its own repair is the better fix
            sighting.repair = kind.better_fix(remedy, history) if kind.better_fix else None
        break
    _blame_jobs(sighting, history)
    if sighting.proven_by_remedy and _is_borne_out(sighting, history.instructions):
        sighting.is_proven = True


def _withhold_from_leaks(sighting: Sighting, leaks: list[Sighting]) -> None:
    """A push that fails is not helped along to a repository that the agent has pushed credentials to."""
    errors = [failure.event.text for failure in sighting.occurrences if "failed to push" in failure.event.text]
    for leak in leaks:
        repository = leak.detail.partition("/")[2]  # without the host, which git writes in several ways
        if repository and any(repository in error for error in errors):
            sighting.remedy = sighting.suggestion = None
            sighting.repair = phrase("repair-leaking-push", remote=leak.detail, file=leak.subject)


def _will_not_last(remedy: Remedy) -> bool:
    """Whether it teaches a temporary path. A suggestion shows its path to the owner, and a stated rule warns of it."""
    is_taught = not remedy.is_doubtful and remedy.kind != stated_rule.NAME
    taught = " ".join([remedy.new, *remedy.forms])
    return is_taught and bool(paths.TEMPORARY.search(taught)) and not paths.TEMPORARY.search(remedy.old)


def _count_trigger(sighting: Sighting, history: History) -> list[Success]:
    """Tally the calls of the failing form, and return the successes that speak against the sighting."""
    if sighting.trigger is None:
        return []
    matched, failed = history.matching(sighting.trigger), set(sighting.attempts)
    sighting.tally = matched.tally(failed)
    if sighting.mistake is Mistake.REJECTED_VALUE and sighting.tally.worked:
        # The name is right somewhere else, so no rule may ban it. One job's prompt may still be corrected.
        is_a_jobs = any(source.job for source in _misleading(sighting, history.instructions))
        sighting.remedy = sighting.remedy if is_a_jobs else None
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
    sighting.context, sighting.skills = _context(sighting)


def _context(sighting: Sighting) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What the agent had loaded in many of the sessions, and the skills that it had loaded in nearly all."""
    loads = set()
    for failure in sighting.occurrences:
        loads |= {(name, failure.session) for name in failure.transcript.context_of(failure.event)}
    loaded = Counter(name for name, _ in loads)
    context = sorted(name for name, count in loaded.items() if count >= _IN_CONTEXT * sighting.sessions)
    usual = [name for name in context if name.startswith("skill:") and loaded[name] >= _NEARLY_ALL * sighting.sessions]
    return tuple(context), tuple(name.removeprefix("skill:") for name in usual)


def _tally_of(remedy: Remedy, history: History) -> Tally:
    """Count how the calls that follow the remedy ended. Failures for another reason count for neither side."""
    if remedy.trigger is None:
        return Tally()
    attempts = history.matching(remedy.trigger).attempts
    complaints = [attempt.complaint for attempt in attempts if attempt.complaint]
    failed = sum(remedy.trigger.text.endswith(complaint.word) for complaint in complaints)
    return Tally(failed, sum(attempt.ran for attempt in attempts))


def _blame_jobs(sighting: Sighting, history: History) -> None:
    """Count the prompts that ask for the mistake as loaded, if their jobs together account for much of it."""
    asking, prompts = set(), []
    for job in sighting.jobs:
        logged = history.jobs.logged_prompt(job)
        source = Source.of_logged(logged) if logged else history.instructions.sources.get(TARGET_PREFIX + job.id)
        if source and wrong_lines(sighting, source):
            asking.add(job.name)
            prompts += [logged] if logged else []
    own = [occurrence for occurrence in sighting.occurrences if occurrence.event.job in asking]
    if sessions_of(own) >= _IN_CONTEXT * sighting.sessions:
        sighting.context = tuple(sorted({*sighting.context, *(f"thread:{name}" for name in asking)}))
        sighting.prompts = tuple(prompts)


def _misleading(detection: Detection, instructions: Instructions) -> list[Source]:
    """The loaded files and prompts that ask for the mistake."""
    loaded = instructions.for_finding(detection).loaded_in(detection.context)
    return [source for source in loaded if wrong_lines(detection, source)]


def _is_borne_out(detection: Detection, instructions: Instructions) -> bool:
    """Whether the right way was found, or an instruction asks for the wrong one."""
    is_a_habit = detection.suggestion is not None and detection.suggestion.sessions > SESSIONS_TO_OPEN
    was_found = detection.remedy is not None and detection.remedy.kind != stated_rule.NAME
    return bool(was_found or is_a_habit or _misleading(detection, instructions))
