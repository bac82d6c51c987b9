"""What the model is told that we know already: the patterns, the owner's rejections and their notes."""

from analysis.find.judge.voice import Voice
from analysis.logs.workspace import Workspace
from store.files import patching
from store.records.case import Case
from store.records.detection import Support
from store.records.status import Status
from store.sqlite.cases import all_cases
from store.sqlite.database import Database
from store.text.clean import clip, one_line, visible
from store.text.problem import Problem
from store.text.redact import redact


async def known_cases(db: Database, workspace: Workspace) -> list[Case]:
    """The cases that the model is told of: the rejected first, then its own, which it alone can add to."""
    cases = filter(_is_known, await all_cases(db, workspace.name))
    return sorted(
        cases, key=lambda c: (c.status is not Status.REJECTED, c.policy.is_counted_by_code, -(c.last_seen or 0))
    )


async def known_patterns(db: Database, workspace: Workspace, voice: Voice, room: int) -> str:
    text = "\n".join(summary(case, voice) for case in await known_cases(db, workspace))
    return text if len(text) <= room else text[:room].rpartition("\n")[0]


def summary(case: Case, voice: Voice) -> str:
    rejection = case.standing.rejection
    line = f"{case.id} {'Incident: ' * case.policy.is_incident}{one_line(voice.title(case), 120)}"
    return line + (f" (rejected by the owner: {one_line(rejection.note, 90)})" if rejection else "")


def lessons(workspace: Workspace, room: int) -> str:
    """The owner's notes of known lessons, redacted and cut to `room` characters."""
    texts = []
    for path in sorted(path for pattern in workspace.known_lessons for path in workspace.path.glob(pattern)):
        try:
            texts.append(patching.load(path.parent, path.name).text)
        except Problem:  # a folder, or unreadable: the notes are a help, and not worth failing for
            continue
    return "\n".join(clip(visible(redact(text)).strip(), max(room // len(texts), 2)) for text in texts)


def _is_known(case: Case) -> bool:
    """Whether to list the case. Of code's watched ones, only those that the model will be asked about.

    What it noticed of any other, such as a lone sighting or one that is over, would be lost with that.
    """
    if not case.policy.is_counted_by_code or case.status is not Status.WATCH:
        return True
    is_over = case.finding.detection.support is Support.OVER
    return case.sessions >= case.policy.sessions_to_open and case.policy.is_reviewed_by_model and not is_over
