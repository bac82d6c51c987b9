"""What the model is told that we know already: the patterns, the owner's rejections and their notes."""

from analysis.workspace import Workspace
from store import patch
from store.case import Case, all_cases
from store.database import Database
from store.detection import Mistake
from store.phrase import Problem
from store.redact import redact
from store.status import Status
from store.text import clip, one_line, visible


async def known_cases(db: Database, workspace: Workspace) -> list[Case]:
    """The rejected first, then the model's own, which it alone can add to."""
    cases = filter(is_known, await all_cases(db, workspace.name))
    return sorted(cases, key=lambda c: (c.status is not Status.REJECTED, not _is_described(c), -(c.last_seen or 0)))


async def known_patterns(db: Database, workspace: Workspace, room: int) -> str:
    text = "\n".join(map(summary, await known_cases(db, workspace)))
    return text if len(text) <= room else text[:room].rpartition("\n")[0]


def is_known(case: Case) -> bool:
    """A detector's lone sighting is no pattern yet."""
    return _is_described(case) or case.status is not Status.WATCH


def summary(case: Case) -> str:
    finding, rejection = case.finding, case.standing.rejection
    line = f"{case.id} {one_line(finding.pattern, 70)}"
    line += f": {one_line(finding.title, 90)}" if finding.title and finding.title != finding.pattern else ""
    return line + (f" (rejected by the owner: {one_line(rejection.note, 90)})" if rejection else "")


def lessons(workspace: Workspace, room: int) -> str:
    texts = []
    for path in sorted(path for pattern in workspace.known_lessons for path in workspace.path.glob(pattern)):
        try:
            texts.append(patch.load(path.parent, path.name).text)
        except Problem:  # a folder, or unreadable: the notes are a help, and not worth failing for
            continue
    return "\n".join(clip(visible(redact(text)).strip(), max(room // len(texts), 2)) for text in texts)


def _is_described(case: Case) -> bool:
    return case.finding.detection.mistake is Mistake.DESCRIBED
