"""A finding in the owner's words. Cards, pushes, reports and JSON all take theirs from here."""

from bot.catalogue import Catalogue
from store.case import Case
from store.finding import Mistake, Share
from store.journal import Verdict
from store.patch import Lever, Patch
from store.text import one_line

_ERROR_LENGTH = 110
_THIN_BASELINE = 5  # sessions with the mistake


def title(case: Case, say: Catalogue) -> str:
    finding, clues = case.finding, case.finding.clues
    if clues.mistake is Mistake.DESCRIBED:
        return one_line(finding.title or finding.pattern)
    wrong = one_line(clues.rescue.old, 60) if clues.rescue else ""
    subject, found = one_line(clues.subject, 80), clues.rescue.way.value if clues.rescue and wrong else "no"
    return say(f"title-{clues.mistake}", subject=subject, tool=clues.tool, found=found, wrong=wrong)


def diagnosis(case: Case, say: Catalogue) -> str:
    """The model's where there is one, and after it what code has measured."""
    finding, clues = case.finding, case.finding.clues
    sentences = [one_line(finding.diagnosis, 600)]
    if clues.mistake is not Mistake.DESCRIBED and not finding.diagnosis:
        error = one_line(clues.error, _ERROR_LENGTH)
        sentences = [say(f"diagnosis-{clues.mistake}", subject=clues.subject, tool=clues.tool, error=error)]
    if rescue := clues.rescue:
        key = "rescue-worked" if clues.rescued_sessions else "rescue-on-disk"
        sentences.append(say(key, new=rescue.new, sessions=clues.rescued_sessions) if rescue.new else "")
    if clues.retries:
        sentences.append(say("retried", count=clues.retries))
    return " ".join(filter(None, sentences))


def counts(case: Case, sessions: int, say: Catalogue) -> str:
    """`sessions` is the number that were looked at."""
    if case.last_seen is None:
        return say("counts-none")
    return say(
        "counts",
        times=len(case.occurrences),
        sessions=case.sessions,
        total=max(sessions, case.sessions),
        when=say.when(case.last_seen),
    )


def cost(case: Case, say: Catalogue) -> str:
    kilobytes = round(case.wasted_bytes / 1000)
    return say("cost", calls=case.wasted_calls, kilobytes=kilobytes) if case.wasted_calls else ""


def cause(case: Case, say: Catalogue) -> str:
    if (line := case.finding.cause) is None:
        return say("cause-missing-rule") if case.patch and not case.committed else ""
    blame = "calls" if case.finding.clues.mistake.needs_repair else line.blame
    return say(f"cause-{blame}", file=line.file, line=str(line.line))


def onset(case: Case, say: Catalogue) -> str:
    if (start := case.finding.onset) is None:
        return ""
    began = say("onset", day=say.day(start.at), sessions=start.clean_sessions)
    return f"{began} {say('onset-commit', sha=start.sha[:7], by=start.by)}" if start.sha else began


def claim(case: Case, say: Catalogue) -> str:
    earlier = case.finding.claim
    return say("claim", times=earlier.occurrences, sessions=earlier.sessions) if earlier else ""


def held(case: Case, say: Catalogue) -> str:
    return say("held", reason=case.standing.held.note) if case.standing.held else ""


def shares(case: Case, say: Catalogue) -> str:
    if (measure := case.finding.measure) is None or case.standing.fix is None:
        return ""
    return say("shares", **_numbers("before", measure.before), **_numbers("since", measure.since))


def outcome(case: Case, say: Catalogue) -> str:
    verdict, measure = case.standing.verdict, case.finding.measure
    if verdict is None:
        return ""
    sentences = [say(f"verdict-{verdict}"), shares(case, say)]
    if verdict is Verdict.TOO_EARLY and measure:
        if measure.sessions_needed:
            sentences.append(say("verdict-needs", sessions=measure.sessions_needed))
        elif measure.before.hits <= _THIN_BASELINE:
            sentences.append(say("verdict-needs-many"))
    return " ".join(filter(None, sentences))


def odds(case: Case, patch: Patch, say: Catalogue) -> str:
    if patch.lever is Lever.REMOVAL:
        return say("odds-removal")
    if case.stale:
        return ""
    why = say(f"odds-{patch.lever}") if patch.in_context else say("odds-out-of-context")
    return " ".join(
        [say("odds", odds=patch.odds or 0), why, *(say(f"odds-lower-{reason}") for reason in patch.lowered)]
    )


def _numbers(name: str, share: Share) -> dict[str, int]:
    return {f"{name}_hits": share.hits, name: share.sessions}
