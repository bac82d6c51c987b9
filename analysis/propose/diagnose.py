"""From a workspace's history to what is known of each mistake: its cluster, trigger, remedy and support."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from analysis.find.detectors import DETECTORS
from analysis.find.evidence.cluster import Cluster, most_usual, successes_of
from analysis.find.evidence.history import History
from analysis.logs.calls.attempt import Attempt
from analysis.propose.cause import job_line, wrong_lines
from analysis.propose.remedies import REMEDIES
from analysis.workspace.instructions import Instructions
from store.records.detection import Detection, JobLine, Mistake, Remedy, Support, Tally
from store.records.status import SESSIONS_TO_OPEN
from store.text.clean import one_line
from store.text.phrase import phrase

_EXAMPLES = 8
_IN_CONTEXT = 1 / 3  # of a finding's sessions had loaded the file


@dataclass(frozen=True)
class Diagnosed:
    """A cluster, with the detector that found it and all that is known of it."""

    detector: str
    cluster: Cluster
    detection: Detection
    exposed: frozenset[int]  # the sessions with its trigger or its remedy


def diagnose(history: History, instructions: Instructions) -> Iterator[Diagnosed]:
    """Run the detectors in order, and diagnose each cluster. A failure goes to the first detector that claims it."""
    free = history.attempts
    for name, detect in DETECTORS.items():
        claimed = set()
        for cluster in detect(free, history):
            claimed.update(cluster.attempts)
            yield _diagnosed(name, cluster, history, instructions)
        free = [attempt for attempt in free if attempt not in claimed]


def _diagnosed(detector: str, cluster: Cluster, history: History, instructions: Instructions) -> Diagnosed:
    """Prove a remedy for the cluster, and weigh its failures against the calls that worked."""
    detection = _described(cluster, instructions)
    if cluster.sessions < SESSIONS_TO_OPEN:  # only watched, so the rest can wait
        return Diagnosed(detector, cluster, replace(detection, support=cluster.support([])), frozenset())
    detection = _with_remedy(detection, cluster, history)
    detection = replace(detection, job_line=_job_line(detection, cluster))
    if cluster.proven_by_remedy and _is_borne_out(detection, instructions):
        cluster.is_proven = True
    successes, exposed = [], set()
    if cluster.trigger:
        matched, failed = history.matching(cluster.trigger), set(cluster.attempts)
        detection = replace(detection, tally=matched.tally(failed))
        if cluster.mistake is Mistake.REJECTED_VALUE and detection.tally.worked and not detection.job_line:
            detection = replace(detection, remedy=None)  # the name is right somewhere else, so no rule may ban it
        elsewhere = _on_other_machines(matched.successes, cluster)
        if elsewhere:  # they do not speak against the finding, but a rule would be false there
            detection = replace(detection, remedy=None, repair=phrase("repair-one-machine", program=cluster.subject))
        if cluster.mistake is not Mistake.KNOWN:  # whose detector has sifted them
            successes = successes_of(set(matched.successes) - failed - elsewhere)
        exposed = {attempt.session for attempt in matched.attempts}
    if detection.remedy and detection.remedy.trigger and exposed:
        exposed |= {attempt.session for attempt in history.matching(detection.remedy.trigger).attempts}
    else:  # with no telling when the agent follows the rule, any session that uses the tool counts
        exposed = set()
    return Diagnosed(detector, cluster, replace(detection, support=cluster.support(successes)), frozenset(exposed))


def _on_other_machines(successes: list[Attempt], cluster: Cluster) -> set[Attempt]:
    """The successes from machines on which the program never was missing. A team's logs come from several."""
    if cluster.mistake is not Mistake.MISSING_PROGRAM:
        return set()
    homes = {attempt.home for attempt in cluster.attempts}
    if "" in homes:
        return set()
    return {attempt for attempt in successes if attempt.home and attempt.home not in homes}


def _described(cluster: Cluster, instructions: Instructions) -> Detection:
    failures = cluster.failures
    commands = [failure.command for failure in failures if failure.command]
    if not commands:
        commands = [command for attempt in cluster.attempts for command in attempt.commands]
    names = Counter(command.name for command in commands if command.tool)
    return Detection(
        cluster.mistake,
        Support.PROVEN,
        cluster.subject,
        cluster.detail,
        one_line(most_usual(failure.line for failure in failures), 200),
        cluster.model,
        cluster.diagnostics,
        cluster.trigger,
        remedy=cluster.remedy,
        repair=cluster.repair,
        examples=tuple(name for name, _ in names.most_common(_EXAMPLES)),
        context=_context(cluster, instructions),
    )


def _context(cluster: Cluster, instructions: Instructions) -> tuple[str, ...]:
    """What the agent had loaded, and in which kind of thread it was, in many of the sessions."""
    thread_kinds = {source.instruction.not_in_threads for source in instructions.sources.values()} - {""}
    loads = set()
    for failure in cluster.failures:
        within = {f"within:{kind}" for kind in thread_kinds if kind in failure.event.thread}
        loads |= {(name, failure.session) for name in failure.transcript.context_of(failure.event) | within}
    loaded = Counter(name for name, _ in loads)
    return tuple(sorted(name for name, count in loaded.items() if count >= _IN_CONTEXT * cluster.sessions))


def _with_remedy(detection: Detection, cluster: Cluster, history: History) -> Detection:
    """The detection with the first remedy that can be proven, if any."""
    for kind in REMEDIES.values():
        if cluster.mistake in kind.mends and (remedy := kind.prove(cluster, history)):
            repair = kind.better_fix(remedy, history) if kind.better_fix else None
            return replace(detection, remedy=replace(remedy, tally=_tally_of(remedy, history)), repair=repair)
    return detection


def _tally_of(remedy: Remedy, history: History) -> Tally:
    """Count how the calls that follow the remedy ended. Failures for another reason count for neither side."""
    if remedy.trigger is None:
        return Tally()
    attempts = history.matching(remedy.trigger).attempts
    complaints = [attempt.complaint for attempt in attempts if attempt.complaint]
    failed = sum(remedy.trigger.text.endswith(complaint.word) for complaint in complaints)
    return Tally(failed, sum(attempt.ran for attempt in attempts))


def _job_line(detection: Detection, cluster: Cluster) -> JobLine | None:
    """The newest prompt's sentence, if jobs whose prompts ask for the mistake account for most of it."""
    lines = []
    for failure in sorted(cluster.failures, key=lambda failure: failure.event.at):
        prompt = failure.transcript.job_prompt_of(failure.event)
        if prompt and (line := job_line(detection, prompt.job, prompt.text)):
            lines.append(line)
    return lines[-1] if len(lines) * 2 > len(cluster.failures) else None


def _is_borne_out(detection: Detection, instructions: Instructions) -> bool:
    """Whether the right way was found, or an instruction asks for the wrong one."""
    if detection.remedy or detection.job_line:
        return True
    return any(wrong_lines(detection, source) for source in instructions.loaded_in(detection.context))
