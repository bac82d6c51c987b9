"""Matches imported patterns to the detectors' findings. A sure match is merged; the owner confirms a doubtful one."""

import re
from enum import IntEnum
from pathlib import PurePosixPath

from analysis.find.identity import unite
from analysis.logs.workspace import Workspace
from store.records.detection import Detection
from store.records.finding import IMPORT
from store.sqlite import findings
from store.sqlite.cases import live_cases
from store.sqlite.database import Database

_WORD = re.compile(r"[^\W\d_]{4,}")
_IN_EVERY_ERROR = frozenset({"error", "failed", "file", "tool", "call", "command", "with", "from", "that", "this"})


class _Likeness(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    SURE = 2


async def match_imported(db: Database, workspace: Workspace) -> None:
    imported = await findings.from_source(db, workspace.name, IMPORT)
    if not imported:
        return
    for case in await live_cases(db, workspace.name):
        finding = case.finding
        if not case.policy.is_counted_by_code:  # the model matches those
            continue
        likeness = {
            other.id: _likeness(finding.detection, other.claim.words)
            for other in imported
            if other.claim and other.id not in finding.not_twins
        }
        twin = max(likeness, key=likeness.__getitem__, default="")
        if likeness.get(twin) is _Likeness.SURE:
            await unite(db, {case.id, twin})
            imported = [other for other in imported if other.id != twin]
        else:
            await findings.update(db, case.id, twin=twin if likeness.get(twin) else "")


def _likeness(detection: Detection, claim: str) -> _Likeness:
    """Sure where the claim names the same thing and the same error, and doubtful where it does one of these."""
    claim = claim.lower()
    said = set(_WORD.findall(claim))
    subject = detection.subject.lower()
    is_specific = detection.trigger is not None and bool(subject)  # with no trigger, the subject is merely the tool
    own = set(_WORD.findall(subject))
    error = set(_WORD.findall(detection.error.lower())) - own - _IN_EVERY_ERROR
    same_error = len(error) >= 2 and len(error & said) * 3 >= len(error) * 2
    same_subject = is_specific and re.search(rf"(?<![\w/]){re.escape(subject)}(?!\w)", claim) is not None
    if same_subject and same_error:
        return _Likeness.SURE
    same_stem = is_specific and PurePosixPath(subject).stem in said
    same_kind = set(detection.kind.split("-")) <= said
    return _Likeness.DOUBTFUL if same_error or same_kind or same_subject or same_stem else _Likeness.NONE
