"""Where a repair is to be made: the workspace, the jobs, the script and its line."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from analysis.logs.calls import shell
from analysis.workspace.instructions import Instructions
from bot.cards.jobs import schedule_in_words
from bot.words.catalogue import Catalogue
from store.records.case import Case
from store.records.detection import JobName, Mistake
from store.records.event import Event, Kind, Role
from store.text.clean import clip

_JOBS = 3
_NAMES_CHARACTERS = 400
_FRAME = re.compile(r'File "([^"<\n]+)", line (\d+)|((?:[\w.~-]*/)+[\w.-]+\.(?:js|mjs|ts|rb|sh))(?::|: line )(\d+)')
_LIBRARY = re.compile(r"site-packages|dist-packages|node_modules|/lib/python|\\Lib\\")
_SCRIPT = re.compile(r"(?<![\w:/.])[/~][\w./-]+\.(?:py|sh|js|mjs|ts|rb)\b")


class _Place(NamedTuple):
    path: str
    line: str = ""


def places(case: Case, event: Event | None, instructions: Instructions, say: Catalogue) -> list[str]:
    root = event.root if event and len(event.root) > 1 else str(instructions.workspace.path)
    lines = [say("handover-workspace", path=root)]
    if event and event.kind in (Kind.CALL, Kind.REPLY):
        lines.append(say("handover-session", session=event.thread))
    jobs = case.finding.detection.jobs
    lines += [_job(job, instructions, say) for job in jobs[:_JOBS]]
    if others := "; ".join(job.name for job in jobs[_JOBS:]):
        lines.append(say("handover-more-jobs", count=len(jobs) - _JOBS, jobs=clip(others, _NAMES_CHARACTERS)))
    has_started = case.finding.detection.mistake is not Mistake.MISSING_PROGRAM
    place = _script_in(event, root) if event and has_started else None
    scripts = [listed.script for listed in instructions.jobs if jobs and listed.id == jobs[0].id and listed.script]
    if place is None and scripts and event and event.kind is Kind.JOB_FAILURE:
        place = _Place(scripts[0])
    if place:
        lines.append(say("handover-file-and-line" if place.line else "handover-file", path=place.path, line=place.line))
    return lines


def _job(job: JobName, instructions: Instructions, say: Catalogue) -> str:
    facts = [say("handover-id", id=job.id)] if job.id and job.id != job.name else []
    for listed in instructions.jobs:
        if listed.id == job.id:
            facts += [schedule_in_words(listed.schedule, say), say("handover-store", path=str(listed.store))]
    return ", ".join(filter(None, [say("handover-job", job=job.name), *facts]))


def _script_in(event: Event, root: str) -> _Place | None:
    """Where the owner's own code failed: its innermost frame in a traceback, or else the script that was run."""
    places = []
    if event.kind is Kind.JOB_FAILURE:
        places += [_Place(path) for path in _SCRIPT.findall(event.text)[:1]]
    folder = PurePosixPath(event.folder or root)
    scripts = [command for command in shell.parse(event.target) if command.script] if event.role is Role.SHELL else []
    if scripts:
        folder = _joined(folder, scripts[-1].folder)
        places.append(_Place(scripts[-1].script))
    frames = list(_FRAME.finditer(event.text))
    if frames and frames[0][3]:  # Python gives the innermost frame last; Node, Ruby and a shell give it first
        frames.reverse()
    for frame in frames:
        if not _LIBRARY.search(frame[0]):
            places.append(_Place(frame[1] or frame[3], frame[2] or frame[4]))
    return places[-1]._replace(path=str(_joined(folder, places[-1].path))) if places else None


def _joined(folder: PurePosixPath, path: str) -> PurePosixPath:
    is_whole = path.startswith(("~", "$")) or path[1:2] == ":"
    return PurePosixPath(path) if is_whole else folder / path
