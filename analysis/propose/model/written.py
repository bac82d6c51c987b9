"""When the lines that the model is shown were written. A rule that is newer than the mistake was not ignored."""

import re
from collections.abc import Mapping
from datetime import datetime

from analysis.find.judge.excerpts import GAP
from analysis.workspace.instructions import Instructions, Source
from store.files import patching
from store.files.git import GitFile
from store.records.case import Case
from store.records.event import Outcome, Role
from store.sqlite import events
from store.sqlite.database import Database
from store.text.clean import one_line
from store.text.redact import redacted_lines

_LINES_DATED = 4  # of each file
_EDITS_SEARCHED = 1000
_BLAMED = re.compile(r"^([\da-f]{40,64}) \d+ \d+.*\n(?:.*\n)*?author-time (\d+)$", re.MULTILINE)


async def dates_of(db: Database, case: Case, shown: Mapping[str, str], instructions: Instructions) -> list[str]:
    """Date the blamed line, and those shown that are newer than the first occurrence. `shown` has the excerpts."""
    if not case.occurrences:
        return []
    notes, began, cause = [], case.occurrences[0].at, case.finding.cause

    def day(at: float) -> str:
        return f"{datetime.fromtimestamp(at, instructions.workspace.zone):%Y-%m-%d %H:%M}"

    for file, excerpt in shown.items():
        source = instructions.sources[file]
        if source.job:
            continue
        times = await _times_by_git(source, instructions)
        newer = []
        for number, (line, at) in enumerate(zip(redacted_lines(source.text), times, strict=False), 1):
            if at and cause and (cause.file, cause.line) == (file, number):
                notes.append(f"The blamed line was committed on {day(at)}.")
            elif at > began and len(line) > len(GAP) and line in excerpt:
                newer.append(f"{file} has had this only since {day(at)}: {one_line(line, 60)}")
        notes += newer[-_LINES_DATED:]
        if not any(times) and (edits := [at for at in await _edits_of(db, case, file) if at > began]):
            days = ", ".join(list(dict.fromkeys(map(day, edits)))[-_LINES_DATED:])
            notes.append(f"The agent has edited {file} since the first occurrence, last on {days}.")
    return notes


async def _times_by_git(source: Source, instructions: Instructions) -> list[float]:
    """When each line was committed: 0 for one that is not, and nothing for a file that git does not track."""
    file = await GitFile.find_readable(patching.resolve(instructions.workspace.path, source.file))
    if file is None:
        return []
    answer = await file.run("blame", "--line-porcelain", "--no-textconv", "--", file.name)
    return [float(at) if sha.strip("0") else 0.0 for sha, at in _BLAMED.findall(answer.text)]


async def _edits_of(db: Database, case: Case, file: str) -> list[float]:
    mentions = await events.mentioning(db, case.finding.workspace, file, _EDITS_SEARCHED)
    edits = [event for event in mentions if event.role is Role.EDIT and event.outcome is Outcome.OK]
    return [edit.at for edit in edits if f"/{edit.target}".endswith(f"/{file}")]
