"""Bringing the file, the index and the branch to agree after a change that may have stopped anywhere."""

from msgspec import Struct

from store.apply import commit, live
from store.apply.commit import Overtaken, Plan
from store.apply.undo import Conflict, contains_change, undo
from store.files import patching
from store.files.git import GitFile, refuse_if_foreign
from store.files.patching import Document
from store.records.entry import Entry
from store.sqlite.outbox import Reply
from store.text.clean import fingerprint
from store.text.problem import Problem

_LOOKED_AT = 50  # commits of the file that others have made since


class Intent(Struct, frozen=True):
    """A change under way. It is stored before the file is touched."""

    entry: Entry
    pattern: str  # unlike the id, it follows the finding through a merge that happens meanwhile
    mark: str  # in the commit's message
    index_entry: str  # as it was before
    old_blob: str  # in the workspace's repository, because the file may hold secrets
    new_print: str  # the hash of the new content
    # An intent of format 1 lacks the rest.
    new_blob: str = ""
    plan: Plan | None = None
    parent: str = ""  # where the branch stood
    reply: Reply | None = None

    @property
    def refs(self) -> tuple[str, ...]:
        """The refs under which to look for its commit. Somebody may have switched branches meanwhile."""
        return (self.plan.ref, "HEAD") if self.plan else ("HEAD",)


class Landed(Struct, frozen=True):
    """The commit that has the change."""

    sha: str
    swept: bool = False  # into somebody else's commit


class LostTrack(Problem):
    """The change can be neither finished nor taken back, and waiting will not help."""


def content_hash(data: bytes | None) -> str:
    return "" if data is None else fingerprint(data)


async def settle(file: GitFile, intent: Intent) -> Landed | None:
    """Find the commit that has the change. If there is none, take the change out of the file and the index."""
    refuse_if_foreign(file.top)
    live.discard_draft(file.top / file.name)
    if marked := await file.log("-1", f"--grep={intent.mark}", refs=intent.refs):
        landed: Landed | None = Landed(marked[0].sha)
    else:
        before, after = await _versions(file, intent)
        landed = await _swept(file, intent, before, after) or await _take_back(file, intent, before, after)
    if landed:
        await _catch_index_up(file, intent)
    return landed


async def _versions(file: GitFile, intent: Intent) -> tuple[Document, Document]:
    """The file before and after the change."""
    before, now = await _blob(file, intent.old_blob), patching.load(file.top, file.name)
    if content_hash(now.data) == intent.new_print:
        return before, now
    if intent.plan is None:  # format 1 did not keep the new content
        return before, before
    return before, await _blob(file, intent.new_blob)


async def _blob(file: GitFile, blob: str) -> Document:
    if not blob:
        return Document.of(None)
    if not await file.ask("rev-parse", "-q", "--verify", f"{blob}^{{blob}}"):  # `git gc` has pruned it
        raise LostTrack("change-lost-track", file=file.name)
    return Document.of((await file.run("cat-file", "blob", blob)).checked().output)


async def _swept(file: GitFile, intent: Intent, before: Document, after: Document) -> Landed | None:
    """The commit, such as the agent's `git commit -a`, that took the change along before ours was made."""
    since = [f"^{intent.parent}"] if intent.parent else []
    for ref in intent.refs:
        landed = None
        for other in await file.log(f"-{_LOOKED_AT}", refs=(ref, *since)):
            if not contains_change(before, after, Document.of(await file.content(other.sha))):
                break
            landed = Landed(other.sha, swept=True)
        if landed:
            return landed
    return None


async def _take_back(file: GitFile, intent: Intent, before: Document, after: Document) -> Landed | None:
    """Restore the file and the index. If the change's own lines have been edited since, finish it instead."""
    now = patching.load(file.top, file.name)
    try:
        if contains_change(before, after, now):
            await _restore(file, now.data, await undo(file.name, before, after, now))
    except Conflict:
        return await _finish(file, intent)
    staged = await file.staged()
    is_ours = intent.plan is not None and staged.entry == intent.plan.versions[-1]
    has_change = is_ours or contains_change(before, after, Document.of(await file.content_of(staged.entry)))
    if has_change and staged.entry != intent.index_entry:
        committed = await file.entry(await file.tip())
        is_unmoved = intent.plan is not None and committed == intent.plan.versions[0]
        await commit.stage(file, intent.index_entry if is_unmoved else committed, staged.flags)
    return None


async def _restore(file: GitFile, now: bytes | None, data: bytes | None) -> None:
    path = file.top / file.name
    try:
        with live.replaced(path, now, data, await file.folder()):
            pass
    except live.Unwritable:
        if data is None or patching.load(file.top, file.name).data != now:
            raise
        live.overwrite(path, data)  # the disk is full, as it may have been for the commit


async def _finish(file: GitFile, intent: Intent) -> Landed:
    """Commit the change as it was planned."""
    assert intent.plan is not None  # without one, only an unedited change is ever found
    try:
        return Landed(await commit.land(file, intent.plan, await commit.build(file, intent.plan)))
    except Overtaken:
        raise LostTrack("change-lost-track", file=file.name) from None


async def _catch_index_up(file: GitFile, intent: Intent) -> None:
    """Stage the committed version. An index that lags behind would have the next plain commit undo the change."""
    staged, committed = await file.staged(), await file.entry(await file.tip())
    if intent.plan and staged.entry != committed and staged.entry in (intent.index_entry, intent.plan.versions[-1]):
        await commit.stage(file, committed, staged.flags or intent.plan.flags)
