"""A finding in the owner's words. Cards, pushes, reports and JSON all take theirs from here."""

from analysis.find.judge.voice import Voice
from analysis.logs.agents.agent import Loaded
from analysis.outcomes.verdict import FIRST_TRIES
from bot.words.catalogue import Catalogue, plain
from store.records.case import Case
from store.records.detection import GAP, Detection, Support
from store.records.entry import Verb, Verdict
from store.records.finding import Measure
from store.records.patch import Author, Patch, PatchKind
from store.records.policy import SESSIONS_TO_OPEN
from store.records.proposal import Blame
from store.records.status import Status
from store.text.clean import one_line

ERROR_START = 40  # characters by which an error is recognised
_ERROR_LENGTH = 110
_SENTENCE_ENDS = (".", "!", "?", "…")
_FORESEEABLE_SESSIONS = 50  # a verdict that is further off is not worth promising


def title(case: Case, say: Catalogue) -> str:
    finding = case.finding
    if finding.title or not case.policy.is_counted_by_code:
        return one_line(finding.title or finding.pattern)
    return say(f"title-{finding.detection.kind}", **_words(finding.detection))


def status(case: Case, say: Catalogue) -> str:
    return say("status-paused" if case.standing.is_paused else f"status-{case.status}")


def sentences(*parts: str) -> str:
    """Join the parts that are not empty. One that ends in a quotation gets a full stop before the next begins."""
    text = ""
    for part in filter(None, parts):
        if text:
            text += " " if text.endswith(_SENTENCE_ENDS) else ". "
        text += part
    return text


def diagnosis(case: Case, say: Catalogue) -> str:
    """Explain the mistake, in the model's words if there are any, and add what code has measured."""
    finding, detection = case.finding, case.finding.detection
    why = one_line(finding.diagnosis, 600)
    if not why and case.policy.is_counted_by_code:
        why = say(f"diagnosis-{detection.kind}", **_words(detection))
    model = say("runs-on", model=detection.model) if detection.model else ""
    return sentences(why, model, contrast(case, say))


def contrast(case: Case, say: Catalogue) -> str:
    """How often the failing form failed, and how often the right one worked."""
    detection, failed = case.finding.detection, ""
    if detection.trigger and (tally := detection.tally).failed:
        total = tally.failed + tally.worked
        failed = say("trigger-failed", trigger=detection.trigger.text, failed=tally.failed, total=total)
    return f"{failed} {_what_worked(detection, say)}".strip()


def figures(case: Case, sessions: int, say: Catalogue) -> list[str]:
    """A card's count and contrast. Where the title names the trigger, its tally is the count."""
    detection, tally = case.finding.detection, case.finding.detection.tally
    if case.last_seen is None:
        return [claim(case, say)]
    is_named = detection.trigger and all(word in title(case, say) for word in detection.trigger.text.split())
    if not (is_named and tally.failed == len(case.occurrences)):
        return [counts(case, sessions, say), contrast(case, say)]
    total, when = tally.failed + tally.worked, say.near_day(case.last_seen)
    failed = say("counts-failed", failed=tally.failed, total=total, sessions=case.sessions, when=when)
    return [failed, _what_worked(detection, say)]


def _what_worked(detection: Detection, say: Catalogue) -> str:
    remedy = detection.remedy
    # A form's trigger may be only a part of it, which would say nothing by itself.
    is_whole = remedy and remedy.trigger and (not remedy.forms or f"{remedy.trigger.text} " in f"{remedy.new} ")
    if remedy and remedy.trigger and remedy.tally.worked and is_whole:
        worked, failed = remedy.tally.worked, remedy.tally.failed  # not counting failures for other reasons
        return say("remedy-worked", new=remedy.trigger.text, worked=worked, failed=failed, total=worked + failed)
    if remedy and remedy.sessions and remedy.new:
        return say("remedy-worked-next", new=remedy.new, sessions=remedy.sessions)
    return ""


def _words(detection: Detection) -> dict[str, str]:
    """The values that a title or a diagnosis may use."""
    return {
        "subject": one_line(detection.subject, 80),
        "detail": one_line(detection.detail, 80),
        "error": one_line(detection.error, _ERROR_LENGTH),
        "remedy": detection.remedy.kind if detection.remedy else "none",
        "role": _role_of_detail(detection),
    }


def _role_of_detail(detection: Detection) -> str:
    """What a rejected word is in its command."""
    if detection.detail.startswith("-"):
        return "option"
    if detection.trigger and detection.detail in detection.trigger.subcommands:
        return "subcommand"
    return "argument"


def counts(case: Case, sessions: int, say: Catalogue) -> str:
    """Say how often and when it was last seen. `sessions` is the number that were looked at."""
    if case.last_seen is None:
        return say("counts-none")
    return say(
        "counts",
        times=len(case.occurrences),
        sessions=case.sessions,
        total=max(sessions, case.sessions),
        when=say.near_day(case.last_seen),
    )


def cost(case: Case, say: Catalogue) -> str:
    kilobytes = round(case.wasted_bytes / 1000)
    return say("cost", calls=case.wasted_calls, kilobytes=kilobytes) if case.wasted_calls else ""


def cause(case: Case, say: Catalogue) -> str:
    if (line := case.finding.cause) is None:
        return ""
    if line.job and line.blame is Blame.WRONG:
        return say("cause-job", job=line.job, text=line.text)
    if line.job:
        return say("cause-job-ignored", job=line.job, text=line.text)
    blame = "calls" if case.finding.detection.needs_repair else line.blame
    return say(f"cause-{blame}", file=line.file, line=str(line.line))


def onset(case: Case, say: Catalogue) -> str:
    if (start := case.finding.onset) is None:
        return ""
    began = say("onset", day=say.day(start.at), sessions=start.clean_sessions)
    return f"{began} {say('onset-commit', sha=start.sha[:7], by=start.by)}" if start.sha else began


def claim(case: Case, say: Catalogue) -> str:
    earlier = case.finding.claim
    return say("claim", times=earlier.occurrences, sessions=earlier.sessions) if earlier else ""


def shares(case: Case, say: Catalogue) -> str:
    """What has happened since the fix, which is true long before a verdict is."""
    if (measure := case.finding.measure) is None or case.standing.fix is None or _is_uncounted(case):
        return ""
    since, before = measure.since, measure.before
    if since.hits:
        key = "shares"
    elif since.sessions:
        key = "shares-none"
    else:
        key = "shares-untried"
    return say(key, since_hits=since.hits, since=since.sessions, before_hits=before.hits, before=before.sessions)


def proof(case: Case, say: Catalogue) -> str:
    """What shows that a fix has worked."""
    measure, remedy = case.finding.measure, case.finding.detection.remedy
    if measure and measure.right_first_tries >= FIRST_TRIES and remedy and remedy.trigger:
        first = say("right-first", form=one_line(remedy.trigger.text, 80), sessions=measure.right_first_tries)
        return f"{first} {shares(case, say)}"
    return shares(case, say)


def outcome(case: Case, say: Catalogue) -> str:
    verdict, measure = case.standing.verdict, case.finding.measure
    if verdict is None or (case.policy.is_incident and not case.is_overwritten):
        return ""
    if verdict is Verdict.WORKED:
        return f"{say('verdict-worked')} {proof(case, say)}".strip()
    if verdict is not Verdict.TOO_EARLY:
        return f"{say(f'verdict-{verdict}')} {shares(case, say)}".strip()
    if case.standing.fix and case.standing.fix.verb is Verb.PAUSED:
        return say("verdict-paused")
    if case.finding.detection.support is Support.OVER:
        return f"{say('watched-over')} {shares(case, say)}".strip()
    if _is_uncounted(case):
        return say("verdict-uncounted")
    if measure is None:
        return say("verdict-too_early")
    if measure.sessions_needed and measure.sessions_needed <= _FORESEEABLE_SESSIONS:
        return f"{shares(case, say)} {say('verdict-needs', sessions=measure.sessions_needed)}"
    return f"{shares(case, say)} {say('verdict-needs-many')}" if measure.since.sessions else shares(case, say)


def _is_uncounted(case: Case) -> bool:
    """Tell whether nothing counts the mistake: no detector sees it, and no model has judged a session for it."""
    measure = case.finding.measure or Measure()
    return not (case.policy.is_counted_by_code or measure.before.sessions or measure.since.sessions)


def why_watched(case: Case, say: Catalogue) -> str:
    if case.status is not Status.WATCH:
        return ""
    if case.standing.held:
        return say("held", reason=case.standing.held.note)
    support = case.finding.detection.support
    if support is not Support.PROVEN:
        return say(f"watched-{support}")
    return say("watched-rare") if case.sessions < SESSIONS_TO_OPEN else ""


def odds(case: Case, patch: Patch, loaded: Loaded, say: Catalogue) -> str:
    """Word the patch's odds as one line of a card. `loaded` is when the agent reads the patch's file."""
    if patch.kind is PatchKind.REMOVAL:
        return say("odds-removal")
    if patch.loosens or patch.override:
        return ""
    suggestion = case.finding.detection.suggestion
    if patch.author is Author.OWNER and suggestion and suggestion.new.partition(GAP)[0] in patch.new_text:
        return say("odds-adopted")
    if patch.odds is None:
        return say("odds-none", author=patch.author.value)
    if case.stale:
        return ""
    reach = "never"
    if patch.in_context:
        reach = "always" if loaded is Loaded.ALWAYS else "then"
    return say("odds-line", odds=patch.odds, kind=patch.kind.value, reach=reach)


def odds_explained(case: Case, patch: Patch, say: Catalogue) -> str:
    if patch.odds is None or case.stale:
        return ""
    why = say(f"odds-{patch.kind}") if patch.in_context else say("odds-out-of-context")
    return " ".join([say("odds", odds=patch.odds), why, *(say(f"odds-lower-{reason}") for reason in patch.lowered)])


def rehearsal(case: Case, say: Catalogue) -> str:
    if (done := case.finding.rehearsal) is None:
        return ""
    counts = say("rehearsed", tries=done.tries, without=done.without, patched=done.with_patch, model=done.model)
    return f"{counts} {say('rehearsal-escalated')}" if done.escalated else counts


def voice_of(say: Catalogue) -> Voice:
    """What the prompts need of the owner's language: its name, and a finding's title and advice as a card has them."""

    def plain_title(case: Case) -> str:
        return plain(title(case, say))

    def advice(case: Case) -> str:
        return plain(say.phrase(case.finding.advice)) if case.finding.advice else ""

    return Voice(say.english_name, plain_title, advice)
