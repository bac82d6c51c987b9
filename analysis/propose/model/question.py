"""The prompt that asks for a verdict, a cause and a patch: the files, the card as it stands, and its evidence."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from analysis.find.judge.digest import describe
from analysis.find.judge.excerpts import show_files, terms_in
from analysis.find.judge.tools import CALLS_NOT_RECORDED, calls_recorded_from, tools_used
from analysis.find.judge.voice import Voice
from analysis.llm.asking import Question, room_for_data, tagged
from analysis.propose.model.checking import as_diff
from analysis.workspace.instructions import Instructions, Source
from store.records.case import Case
from store.records.detection import Support
from store.records.event import Event, Kind, Role
from store.records.finding import AWAITS_MODEL, MODEL
from store.sqlite import events, sessions
from store.sqlite.database import Database
from store.text.clean import clip, one_line, visible
from store.text.redact import redact

_EXAMPLES = 3
_LISTED = 10  # occurrences, each by its quote
_BEFORE, _AFTER = 2, 3  # events shown around one
_BEFORE_A_CLAIM = 7  # what the model found has no error to show, so it is checked against the work that led up to it
_REQUEST_REACH = 60  # events searched for the request that began the turn
_RELATED_SKILLS = 2
_ROOM = 36_000  # characters; a larger context is no reason to pay for more


@dataclass(frozen=True)
class Evidence:
    examples: dict[int, list[Event]]  # by the occurrence's event
    tools: str
    logs_end: float
    later_sessions: int  # that began after the last occurrence
    calls_from: float  # before this time, the logs record no calls

    @property
    def events(self) -> list[Event]:
        return sorted((event for example in self.examples.values() for event in example), key=lambda e: (e.at, e.id))


async def evidence_of(db: Database, case: Case) -> Evidence:
    """Load the events around the newest occurrences, each with the request that began its turn."""
    examples, before = {}, _BEFORE_A_CLAIM if not case.policy.is_counted_by_code else _BEFORE
    for occurrence in case.examples(_EXAMPLES):
        near = await events.around(db, occurrence.event, _REQUEST_REACH)
        place = next((index for index, event in enumerate(near) if event.id == occurrence.event), 0)
        start = max(place - before, 0)
        request = [event for event in near[: place + 1] if event.is_prompt][-1:]
        shown = near[start : place + _AFTER + 1]
        examples[occurrence.event] = [event for event in request if event not in shown] + shown
    workspace = case.finding.workspace
    counted = await sessions.counted(db, workspace)
    logs_end = max((session.ended for session in counted), default=0.0)
    later = sum(session.started > (case.last_seen or logs_end) for session in counted)
    return Evidence(examples, await tools_used(db, workspace), logs_end, later, calls_recorded_from(counted))


def patch_room(context_tokens: int) -> int:
    """The most characters of data in one prompt."""
    return min(room_for_data("patch", context_tokens), _ROOM)


def patch_question(
    case: Case, evidence: Evidence, instructions: Instructions, context_tokens: int, voice: Voice, wish: str = ""
) -> Question:
    room = patch_room(context_tokens)
    tools = tagged("tools", evidence.tools)
    data = (
        tagged("finding", clip(_about(case, evidence, voice, instructions.workspace.zone), room // 4))
        + tagged("evidence", clip(_shown(case, evidence, instructions.workspace.zone), room // 3))
        + tagged(
            "tried",
            clip("\n\n".join(as_diff(patch.file, *patch.changed_lines) for patch in case.committed[-2:]), room // 10),
        )
        + tagged("draft", clip(as_diff(case.patch.file, *case.patch.changed_lines), room // 10) if case.patch else "")
        + tagged("wish", clip(visible(redact(wish)), room // 10))
    )
    files = ""
    if wish or case.policy.takes_rules:
        files = _files(case, evidence, instructions, room - len(tools) - len(data))
    return Question("patch", voice.language, tools + files + data)


def _about(case: Case, evidence: Evidence, voice: Voice, zone: tzinfo) -> str:
    finding, detection = case.finding, case.finding.detection
    lines = [f"Pattern: {finding.pattern}", f"Title: {voice.title(case)}", finding.diagnosis]
    if case.occurrences:
        times = (case.occurrences[0].at, case.occurrences[-1].at, evidence.logs_end)
        first, last, end = (datetime.fromtimestamp(at, zone).date() for at in times)
        lines.append(
            f"Seen {len(case.occurrences)} times in {case.sessions} sessions, from {first} to {last}."
            f" The logs end on {end}, {evidence.later_sessions} sessions later."
        )
    if finding.source == MODEL:
        lines.append("Unchecked: a model named this while it skimmed the logs.")
    if detection.support is Support.UNPROVEN:
        lines.append("Only watched: code could not show that this is a mistake.")
    if detection.trigger and detection.tally.failed:
        lines.append(
            f"{detection.trigger.text} failed {detection.tally.failed} times, worked {detection.tally.worked}."
        )
    if (remedy := detection.remedy) and remedy.new and (worked := max(remedy.sessions, remedy.tally.worked)):
        lines.append(f"What worked instead, {worked} times: {remedy.new}")
    if job := detection.job_line:
        lines.append(f"Cause: the prompt of the scheduled job {job.job} says: {job.text}")
    if cause := finding.cause:
        lines.append(f"Cause: line {cause.line} of {cause.file} seems {cause.blame}: {cause.text}")
    if finding.advice not in (None, AWAITS_MODEL) and (advice := voice.advice(case)):
        lines.append(f"Advice on the card: {advice}")
    lines += [f"Noticed while reading the logs: {noticed}" for noticed in finding.opinion.noticed]
    return visible(redact("\n".join(filter(None, lines))))


def _shown(case: Case, evidence: Evidence, zone: tzinfo) -> str:
    """The newest occurrences, each by its date and its quote, and then a few of them among their neighbours."""
    lines = []
    for occurrence in case.examples(_LISTED):
        day = datetime.fromtimestamp(occurrence.at, zone)
        caveat = f" {CALLS_NOT_RECORDED}" if occurrence.at < evidence.calls_from else ""
        lines.append(f"e{occurrence.event} {day:%a %Y-%m-%d} {one_line(occurrence.quote, 320)}{caveat}")
    for cited, example in evidence.examples.items():
        lines.append(f"\n## Around e{cited}")
        for event in example:
            is_central = event.id == cited or (event.kind is Kind.MACHINE and bool(event.job))
            lines.append(describe(event, scale=3 if is_central else 1))
            if event.id == cited and event.kind is Kind.CALL and (event.failed or event.role is Role.SHELL):
                lines.append(f"  its output: {one_line(event.text, 300)}")
            if event.id == cited and event.mismatch:
                lines.append(f"  how the old text differs from what was read: {event.mismatch}")
    return "\n".join(lines)


def _files(case: Case, evidence: Evidence, instructions: Instructions, room: int) -> str:
    """The files that were in context or that the evidence names, within `room` characters, and the others' names."""
    finding, detection = case.finding, case.finding.detection
    quotes = " ".join(occurrence.quote for occurrence in case.examples(_LISTED))
    terms = terms_in(f"{finding.title} {finding.diagnosis} {detection.subject} {detection.examples} {quotes}")
    loaded = instructions.loaded_in(detection.context)
    named = {finding.cause.file if finding.cause else "", case.patch.file if case.patch else ""}
    shown_text = f"{quotes} {' '.join(map(describe, evidence.events))}"
    skills = {source.instruction.skill for source in loaded} | _skills_named(shown_text, instructions)
    wanted = []
    for source in instructions.sources.values():
        is_related = source.instruction.skill in skills - {""} or source.file in shown_text
        if source in loaded or source.file in named or source.instruction.takes_rules or is_related:
            wanted.append(source)
    wanted.sort(key=lambda source: (source.file not in named, source not in loaded))
    pinned = [finding.cause.text.removesuffix("…")] if finding.cause else []
    if case.patch:
        pinned += [" ".join(line.split()) for line in case.patch.changed_lines[0]]
    shown = show_files(wanted, loaded, room - 400, terms, pinned)
    others = ", ".join(file for file in instructions.sources if file not in shown)
    rest = f"Other files, not shown: {clip(others, 350)}\n" if others else ""
    # What is the same for every finding comes first, where a server's prefix cache can use it.
    always = instructions.loaded_in(())

    def varies(source: Source) -> tuple[bool, bool, str]:
        return source not in always, source.text.strip() not in shown[source.file], source.file

    ordered = sorted((source for source in wanted if source.file in shown), key=varies)
    return "".join(shown[source.file] for source in ordered) + rest


def _skills_named(evidence: str, instructions: Instructions) -> set[str]:
    """The skills whose names the evidence has most often."""
    text = evidence.lower()
    skills = sorted({source.instruction.skill for source in instructions.sources.values()} - {""})
    named = [skill for skill in skills if skill.lower() in text]
    return set(sorted(named, key=lambda skill: -text.count(skill.lower()))[:_RELATED_SKILLS])
