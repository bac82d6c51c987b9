"""A mistake that the owner reports. It becomes an open finding, with their words as its patch."""

from analysis.logs.workspace import Workspace
from analysis.workspace.instructions import Instructions
from bot.app import editing
from bot.app.application import App
from store import limits
from store.records.case import Case
from store.records.detection import Detection, Mistake
from store.records.entry import Entry, Verb
from store.records.finding import OWNER
from store.records.status import Status
from store.sqlite import findings, journal
from store.sqlite.cases import load_case
from store.text.clean import fingerprint, one_line
from store.text.problem import Problem
from store.text.redact import redact

WISH = "Word one general rule that prevents this mistake, which the owner reports: "
_TITLE_LENGTH = 80


async def report(app: App, workspace: Workspace, text: str) -> Case:
    """Open a finding for the note. The same note again leads to the same finding, while that is open."""
    patch = editing.as_rule(Instructions(workspace), checked(text))
    pattern = f"note-{fingerprint(text)[:8]}"
    async with app.db.transaction():
        known = (await findings.by_name(app.db, workspace.name)).get(pattern)
        if known is None:
            new = await findings.create(app.db, workspace.name, OWNER, pattern, Detection(mistake=Mistake.DESCRIBED))
            known = new.id
            title = one_line(text, _TITLE_LENGTH).removesuffix(".")
            await findings.update(app.db, known, title=title, diagnosis=one_line(text, 600))
            await journal.add(app.db, Entry(Verb.OPENED, known, file=patch.file, note=OWNER))
            await findings.offer(app.db, known, patch)
        case = await load_case(app.db, known)
    if case is None or case.status is not Status.OPEN:
        raise Problem("note-known", id=known)
    return case


def checked(text: str) -> str:
    """Return the note, or raise a Problem if it is too long or holds a secret."""
    if len(text) > limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if redact(text) != text:
        raise Problem("patch-holds-secret")
    return text
