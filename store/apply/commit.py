"""Committing exactly one file's exact content, whatever else is staged, dirty or going on.

The commit is built in an index of its own, from bytes that we hold, and the branch moves only if
nobody moved it meanwhile. So no hook runs, nothing is signed, and nobody's later edit slips in.
"""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from store.git import AUTHOR, Answer, GitFile, git
from store.phrase import Problem

_IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", AUTHOR), ("EMAIL", f"{AUTHOR}@localhost"))
}
_ATTEMPTS = 8
_PAUSE_SECONDS = 0.2


async def store_blob(file: GitFile, data: bytes, *, exact: bool = False) -> str:
    """Unless `exact`, git's own filters and line-end rules apply, as they would in `git add`."""
    how = "--no-filters" if exact else f"--path={file.name}"
    return (await git(file.top, "hash-object", "-w", "--stdin", how, stdin=data)).checked().text


async def entry_for(file: GitFile, data: bytes | None) -> str:
    if data is None:
        return ""
    path = file.top / file.name
    if await file.ask("config", "--bool", "core.fileMode") == "false":
        mode = (await file.staged_entry()).partition(",")[0] or "100644"
    else:
        mode = "100755" if path.exists() and path.stat().st_mode & 0o100 else "100644"
    return f"{mode},{await store_blob(file, data)}"


async def stage(file: GitFile, entry: str, index: dict[str, str] | None = None) -> None:
    """Set the file's entry in the index, or with no entry remove it. Another's lock is waited for."""
    change = ("--add", "--cacheinfo", f"{entry},{file.name}") if entry else ("--force-remove", "--", file.name)
    for _ in range(_ATTEMPTS):
        answer = await git(file.top, "update-index", *change, variables=index or {})
        if not _is_locked(answer):
            answer.checked()
            return
        await asyncio.sleep(_PAUSE_SECONDS)
    raise Problem("git-locked", path=str(file.top))


async def commit(file: GitFile, old_entry: str, entry: str, message: str) -> str:
    for _ in range(_ATTEMPTS):
        head = await file.head()
        if await file.entry(head) != old_entry:
            raise Problem("file-changed-meanwhile", file=file.name)
        sha = await _build(file, head, entry, message)
        answer = await git(
            file.top, "update-ref", "-m", message.partition("\n")[0], "HEAD", sha, head, variables=_IDENTITY
        )
        if not _is_locked(answer):
            answer.checked()
            return sha
        await asyncio.sleep(_PAUSE_SECONDS)
    raise Problem("git-locked", path=str(file.top))


async def checkpoint(file: GitFile, data: bytes | None) -> str:
    """Commit what the file holds now, so that a revert restores it. Returns its entry."""
    committed, staged = await file.entry(await file.head()), await file.staged_entry()
    current = await entry_for(file, data)
    for entry in (staged or committed, current):  # a staged version is somebody's work too
        if entry != committed:
            await stage(file, entry)
            try:
                await commit(file, committed, entry, f"reflect: checkpoint of {file.name} before a change")
            except Exception:
                await stage(file, staged)
                raise
            committed = entry
    return current


def write(path: Path, data: bytes | None) -> None:
    """Replace the file at one stroke, keeping its mode. None deletes it."""
    draft = draft_of(path)
    try:
        if data is None:
            path.unlink(missing_ok=True)
            return
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if path.exists():
                _copy_ownership(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise Problem("file-unwritable", file=str(path), cause=str(error)) from error


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.reflect-draft")


def _copy_ownership(source: Path, target: Path) -> None:
    shutil.copymode(source, target)
    if os.geteuid() == 0:
        os.chown(target, source.stat().st_uid, source.stat().st_gid)


async def _build(file: GitFile, head: str, entry: str, message: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": f"{scratch}/index"}
        (await git(file.top, "read-tree", head or "--empty", variables=index)).checked()
        await stage(file, entry, index)
        tree = (await git(file.top, "write-tree", variables=index)).checked().text
    parent = ("-p", head) if head else ()
    answer = await git(
        file.top,
        "commit-tree",
        "--no-gpg-sign",
        *parent,
        tree,
        stdin=f"{message}\n".encode(),
        variables=_IDENTITY,
    )
    return answer.checked().text


def _is_locked(answer: Answer) -> bool:
    held = ".lock': File exists" in answer.error
    moved = "but expected" in answer.error or "already exists" in answer.error
    return bool(answer.code) and (held or moved)
