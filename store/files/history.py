"""Finding a fix in a repository's history by its text, which outlives a rebase or a squash as its hash does not."""

import re

from store.files.git import GitFile
from store.files.patching import Document
from store.records.entry import Entry
from store.records.patch import Patch

_REVERTS = "This reverts commit "
_REVERTED_SHA = re.compile(_REVERTS + "([0-9a-f]{40,64})")
_MOVE = re.compile(r"(\w+) HEAD@\{(\d+)\} (.*)")
_LOOKED_AT = 20  # commits, of those that may be the one


async def brought(file: GitFile, sha: str, fix: Patch) -> bool:
    """Whether this commit put the fix into the file."""
    return await _has_fix(file, sha, fix) and not await _has_fix(file, f"{sha}^", fix)


async def carrier_of(file: GitFile, applied: Entry, fix: Patch | None) -> str:
    """The commit of the current branch that has the fix: the recorded one, or what became of it. Or nothing."""
    if (sha := await file.full_sha(applied.sha)) and await file.is_on_branch(sha):
        return sha
    if fix is None:
        return ""
    removed, added = fix.changed_lines
    longest_line = max(added or removed or [fix.new_text], key=len)
    for commit in await file.log(f"-{_LOOKED_AT}", f"-S{longest_line}"):
        if await brought(file, commit.sha, fix):
            return commit.sha
    return ""


async def revert_of(file: GitFile, applied: Entry, fix: Patch) -> str:
    """The commit with which plain `git revert` took the fix back, or nothing."""
    for commit in await file.log(f"-{_LOOKED_AT}", f"--grep={_REVERTS}"):
        for named in _REVERTED_SHA.findall(commit.message):
            if applied.sha and named.startswith(applied.sha):
                return commit.sha
            # An older one reverted the same text when it was applied before.
            if commit.at >= int(applied.at) and await brought(file, named, fix):
                return commit.sha
    return ""


async def times_away(file: GitFile, fix: Patch, since: float) -> list[tuple[float, float]]:
    """The spans of time in which a commit without the fix was checked out, as the reflog has them."""
    if not await file.tip():
        return []
    reflog = await file.ask("log", "--walk-reflogs", "--date=unix", "--format=%H %gd %gs", "HEAD", "--")
    spans, left = [], None
    for sha, second, what in reversed(_MOVE.findall(reflog)):
        if int(second) < int(since) or (left is None and not what.startswith("checkout:")):
            continue
        has_fix = await _has_fix(file, sha, fix)
        if left is None and not has_fix:
            left = float(second)
        elif left is not None and has_fix:
            spans.append((left, float(second)))
            left = None
    return spans


async def _has_fix(file: GitFile, commit: str, fix: Patch) -> bool:
    return fix.is_in(Document.of(await file.content(commit)).text)
