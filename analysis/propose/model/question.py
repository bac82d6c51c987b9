"""The prompt that asks for a verdict, a cause and a patch: the files, the card as it stands, and its evidence."""

from datetime import datetime, tzinfo

from analysis.find.judge.voice import Voice
from analysis.llm.asking import Question, room_for_data, tagged
from analysis.propose.model.checking import as_diff
from analysis.propose.model.evidence import Evidence, shown
from analysis.propose.model.files import files_shown, jobs_shown, others_named
from analysis.propose.model.written import dates_of
from analysis.workspace.instructions import Instructions
from store.records.case import Case
from store.records.detection import Support
from store.records.finding import AWAITS_MODEL, MODEL
from store.seconds import DAY
from store.sqlite.database import Database
from store.text.clean import clip, visible
from store.text.redact import redact

# In characters. A larger context is no reason to pay for more, since the model can ask for what it lacks.
_ROOM = 20_000
_FILES, _FILES_WHILE_WATCHED = 4000, 1900  # most of what is only watched turns out to be ordinary
_EVIDENCE, _EVIDENCE_WHILE_WATCHED = 5000, 2800
_DATES = 600


def patch_room(context_tokens: int) -> int:
    """The most characters of data in one prompt."""
    return min(room_for_data("patch", context_tokens), _ROOM)


async def patch_question(
    db: Database,
    case: Case,
    evidence: Evidence,
    instructions: Instructions,
    context_tokens: int,
    voice: Voice,
    wish: str = "",
) -> Question:
    room, zone = patch_room(context_tokens), instructions.workspace.zone
    is_watched = case.finding.detection.support is Support.UNPROVEN and not case.policy.is_incident
    for_evidence = min(room // 3, _EVIDENCE_WHILE_WATCHED if is_watched else _EVIDENCE)
    tried = "\n\n".join(as_diff(patch.file, *patch.changed_lines) for patch in case.committed[-2:])
    data = (
        tagged("finding", clip(_about(case, evidence, voice, zone), room // 4))
        + tagged("evidence", clip(shown(case, evidence, zone, for_evidence), for_evidence))
        + tagged("tried", clip(tried, room // 10))
        + tagged("draft", clip(as_diff(case.patch.file, *case.patch.changed_lines), room // 10) if case.patch else "")
        + tagged("wish", clip(visible(redact(wish)), room // 10))
    )
    if case.policy.is_incident:
        return Question("incident", voice.language, jobs_shown(evidence, instructions, {}, room // 4) + data)
    tools, others = tagged("tools", evidence.tools), ""
    files: dict[str, str] = {}
    if wish or case.policy.takes_rules:
        prompts = sum(len(prompt.text) for prompt in evidence.job_prompts.values())
        has_job_as_file = any(source.job for source in instructions.sources.values())
        wanted = (_FILES_WHILE_WATCHED if is_watched else _FILES) + min(prompts, room // 4) * has_job_as_file
        files = files_shown(case, evidence, instructions, min(wanted, (room - len(tools + data)) * 3 // 4))
        others = others_named(files, instructions)
    before = tools + "".join(files.values()) + others
    dates = "\n".join(await dates_of(db, case, files, instructions))
    before += tagged("written", clip(dates, min(_DATES, room // 20)))
    left = max(room - len(before + data) - 200, 100)
    return Question("patch", voice.language, before + jobs_shown(evidence, instructions, files, left) + data)


def _about(case: Case, evidence: Evidence, voice: Voice, zone: tzinfo) -> str:
    finding, detection = case.finding, case.finding.detection
    lines = [f"Pattern: {finding.pattern}", f"Title: {voice.title(case)}", finding.diagnosis]
    if case.occurrences:
        first, last = case.occurrences[0].at, case.occurrences[-1].at
        lines.append(
            f"Seen {len(case.occurrences)} times in {case.sessions} sessions,"
            f" from {datetime.fromtimestamp(first, zone).date()} to {datetime.fromtimestamp(last, zone).date()}."
            f" The logs end {int((evidence.logs_end - last) / DAY)} days and {evidence.later_sessions} sessions later."
        )
    if finding.source == MODEL:
        lines.append("Unchecked: a model named this while it skimmed the logs.")
    elif detection.support is Support.UNPROVEN:
        lines.append("Only watched: code could not show that this is a mistake.")
    if detection.trigger and detection.tally.failed:
        lines.append(
            f"{detection.trigger.text} failed {detection.tally.failed} times, worked {detection.tally.worked}."
        )
    if (remedy := detection.remedy) and remedy.new and (worked := max(remedy.sessions, remedy.tally.worked)):
        lines.append(f"What worked instead, {worked} times: {remedy.new}")
    if detection.suggestion:
        lines.append(f"The agent went on with `{detection.suggestion.forms[0]}`, which may do another job")
    if remedy and remedy.forms:
        lines.append(f"Forms that worked: {', '.join(f'`{form}`' for form in remedy.forms)}")
    if cause := finding.cause:
        lines.append(f"Cause: line {cause.line} of {cause.file} seems {cause.blame}: {cause.text}")
    if finding.advice not in (None, AWAITS_MODEL) and (advice := voice.advice(case)):
        lines.append(f"Advice on the card: {advice}")
    lines += [f"Noticed while reading the logs: {noticed}" for noticed in finding.opinion.noticed]
    return visible(redact("\n".join(filter(None, lines))))
