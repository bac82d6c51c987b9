"""Reads `findings.jsonl`, which the stand-alone script that came before the bot kept.

Rejections stay rejected, and applied fixes stay revertible.
"""

import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from analysis.find.judge.citations import slug_of
from analysis.find.legacy.matching import match_imported
from analysis.logs.agents.files import Record, parse_json, read_small
from analysis.logs.agents.values import object_at, seconds_of
from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from store.records.detection import Detection, Mistake
from store.records.entry import Entry, Verb
from store.records.finding import IMPORT, Claim, Severity
from store.records.patch import Author, Patch
from store.records.status import Status
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.sqlite.database import Database, to_json
from store.text.clean import decode, one_line
from store.text.problem import Problem
from store.text.redact import redact

USUAL_PLACE = "reflect/findings.jsonl"
_SHA = re.compile(r"[0-9a-f]{7,64}")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_DESCRIBING = ("pattern", "title", "diagnosis", "evidence", "patch", "applied")


@dataclass
class Imported:
    patterns: int = 0
    new: int = 0
    rejected: int = 0
    applied: int = 0
    opened: int = 0
    bad_lines: list[int] = field(default_factory=list)


async def import_findings(db: Database, workspace: Workspace, path: Path) -> Imported:
    result = Imported()
    by_pattern = _read(path, result)
    async with db.transaction():
        names = await findings.by_name(db, workspace.name)
        for slug, records in by_pattern.items():
            if (finding_id := names.get(slug)) is None:
                finding_id = (
                    await findings.create(db, workspace.name, IMPORT, slug, Detection(mistake=Mistake.DESCRIBED))
                ).id
                result.new += 1
            await _describe(db, finding_id, records)
            for record in records:
                await _take_over(db, finding_id, record, workspace, path)
            result.opened += await _keep_open(db, finding_id, records[-1], workspace)
            result.patterns += 1
            result.rejected += any(map(_is_rejected, records))
            result.applied += any(map(_sha_of, records))
        await match_imported(db, workspace)
    return result


def _read(path: Path, result: Imported) -> dict[str, list[Record]]:
    try:
        lines = decode(read_small(path)).split("\n")
    except OSError as error:
        raise Problem("file-unreadable", file=str(path), cause=error.strerror or str(error)) from error
    by_pattern = defaultdict(list)
    for number, line in enumerate(lines, 1):
        try:
            record = parse_json(line) if line.strip() else None
            if record is not None:
                by_pattern[slug_of(redact(record["pattern"]))].append(record)
        except (ValueError, LookupError, TypeError, AttributeError):
            result.bad_lines.append(number)
    if not by_pattern:
        raise Problem("import-empty", file=str(path))
    return by_pattern


async def _describe(db: Database, finding_id: str, records: list[Record]) -> None:
    """Store what the records say of the finding. One that a detector has taken over keeps its own words."""
    await findings.update(db, finding_id, claim=_claim(records))
    finding = await findings.get(db, finding_id)
    if finding is None or finding.source != IMPORT:
        return
    diagnosis = _latest_text(records, "diagnosis")
    first_sentence = _SENTENCE_END.split(diagnosis)[0].removesuffix(".")
    title = _latest_text(records, "title") or first_sentence or _latest_text(records, "pattern")
    stated = _latest_text(records, "severity").lower()
    severity = Severity(stated) if stated in tuple(Severity) else finding.severity
    await findings.update(db, finding_id, title=one_line(title, 120), diagnosis=diagnosis, severity=severity)


def _latest_text(records: list[Record], key: str) -> str:
    texts = [text for record in records if isinstance(text := record.get(key), str) and text.strip()]
    return one_line(redact(texts[-1]), 600) if texts else ""


async def _keep_open(db: Database, finding_id: str, record: Record, workspace: Workspace) -> bool:
    """Open an undecided finding whose patch still fits, with no need for occurrences. Returns whether it did."""
    case, patch = await load_case(db, finding_id), _patch_of(record, workspace)
    if case is None or patch is None or str(record.get("status")).strip().lower() != "open":
        return False
    if case.finding.source != IMPORT or case.status is not Status.WATCH:
        return False
    try:
        instructions = Instructions(workspace)
        instructions.check(patch)
    except Problem:
        return False
    if patch.is_in(instructions.sources[patch.file].text):
        return False
    await journal.add(db, Entry(Verb.OPENED, finding_id, note=IMPORT))
    await findings.offer(db, finding_id, patch)
    return True


async def _take_over(db: Database, finding_id: str, record: Record, workspace: Workspace, path: Path) -> None:
    """Add the record's patch and decisions, as far as they are new, so that importing twice changes nothing."""
    entries = (await journal.of_findings(db, [finding_id]))[finding_id]
    applied, rejected, skipped = (object_at(record, name) for name in ("applied", "rejected", "skipped"))

    def when(stated: object) -> float:
        moment = seconds_of(stated, workspace.zone)
        fallbacks = (seconds_of(record.get(key), workspace.zone) for key in ("last_seen", "created"))
        return min(moment or next(filter(None, fallbacks), time.time()), time.time())

    patch, patch_id = _patch_of(record, workspace), 0
    if patch:
        stored = (await findings.patches_of(db, [finding_id]))[finding_id]
        kept = [known for known, _ in stored if known.same_change(patch)]
        patch_id = kept[0].id if kept else await findings.keep(db, finding_id, patch)
    if (sha := _sha_of(record)) and all(entry.sha != sha for entry in entries):
        # The time of a fix decides what counts as a regression, and 01/02 may be either month.
        if applied.get("at") and seconds_of(applied["at"], workspace.zone) is None:
            raise Problem("import-bad-date", file=str(path), value=str(applied["at"]))
        file = _file_of(record, workspace)
        await journal.add(db, Entry(Verb.APPLIED, finding_id, when(applied.get("at")), file, sha, patch_id))
    if _is_rejected(record) and all(entry.verb is not Verb.REJECTED for entry in entries):
        await journal.add(
            db, Entry(Verb.REJECTED, finding_id, when(rejected.get("at")), note=str(rejected.get("reason") or ""))
        )
    for _ in range(min(_count(skipped.get("count")), 100) - sum(entry.verb is Verb.SKIPPED for entry in entries)):
        await journal.add(db, Entry(Verb.SKIPPED, finding_id, when(skipped.get("last"))))


def _patch_of(record: Record, workspace: Workspace) -> Patch | None:
    proposed = object_at(record, "patch")
    old, new = proposed.get("old_text") or "", object_at(record, "applied").get("new_text") or proposed.get("new_text")
    file = _file_of(record, workspace)
    if not (file and isinstance(old, str) and isinstance(new, str)) or redact(f"{old}\n{new}") != f"{old}\n{new}":
        return None
    return Patch(file, old.replace("\r\n", "\n"), new.replace("\r\n", "\n"), author=Author.IMPORT, odds=None)


def _file_of(record: Record, workspace: Workspace) -> str:
    name = object_at(record, "applied").get("file") or object_at(record, "patch").get("file") or record.get("file")
    return one_line(name).removeprefix(f"{workspace.path}/") if isinstance(name, str) else ""


def _claim(records: list[Record]) -> Claim:
    words = one_line(redact(to_json([[record.get(key) for key in _DESCRIBING] for record in records])), 4000)
    occurrences, sessions = (max(_count(r.get(key)) for r in records) for key in ("occurrences", "sessions_affected"))
    return Claim(occurrences, sessions, words)


def _is_rejected(record: Record) -> bool:
    return str(record.get("status")).strip().lower() == "rejected" or bool(record.get("rejected"))


def _sha_of(record: Record) -> str:
    sha = str(object_at(record, "applied").get("sha")).strip().lower()
    return sha if _SHA.fullmatch(sha) else ""


def _count(value: object) -> int:
    if isinstance(value, list):
        return len(value)
    return int(digits) if (digits := str(value).partition(".")[0]).isdecimal() and len(digits) < 10 else 0
