"""Committing exactly one file's exact content, whatever else is staged, dirty or going on.

The commits are built in an index of their own, from bytes that we hold, and the branch moves once, if
nobody moved it meanwhile. So no hook runs, nothing is signed, and nobody's later edit slips in.
"""

import asyncio
import tempfile
from itertools import pairwise

from msgspec import Struct

from store.files.git import AUTHOR, Answer, GitFile, Staged
from store.text.problem import Problem

_IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", AUTHOR), ("EMAIL", f"{AUTHOR}@localhost"))
}
_ATTEMPTS = 8
_PAUSE_SECONDS = 0.2


class Overtaken(Problem):
    """Somebody else has committed another version of the file."""


class Plan(Struct, frozen=True):
    """The commits to make: a checkpoint for each version but the first and the last, and then the change."""

    ref: str
    versions: tuple[str, ...]  # the file's entries, starting with the committed one
    message: str
    flags: tuple[str, ...] = ()  # that the file gets in the index
    is_masked: bool = False  # the versions have masks where the file has secrets


class Built(Struct, frozen=True):
    """A plan's commits, which are on no branch yet."""

    parent: str
    tip: str


async def exact_blob(file: GitFile, data: bytes | None) -> str:
    """Store the bytes as they are, whatever git's rules for line ends and encodings say."""
    return "" if data is None else await _store_blob(file, data, "--no-filters")


async def entries_for(file: GitFile, staged: Staged, *contents: bytes | None) -> list[str]:
    """Store each content as `git add` would, and return its `mode,blob` entry. No content gives an empty one."""
    path = file.top / file.name
    if await file.ask("config", "--bool", "core.fileMode") == "false":
        mode = staged.entry.partition(",")[0] or "100644"
    else:
        mode = "100755" if path.exists() and path.stat().st_mode & 0o100 else "100644"
    # `git add` leaves the line ends alone in a file that was committed with CRLF, and `hash-object` does not.
    exact = staged.has_crlf and not await file.attribute("working-tree-encoding")
    how = "--no-filters" if exact else f"--path={file.name}"
    return ["" if data is None else f"{mode},{await _store_blob(file, data, how)}" for data in contents]


async def stage(file: GitFile, entry: str, flags: tuple[str, ...] = ()) -> None:
    """Set the file's entry in the index, or with no entry remove it. Another's lock is waited for."""
    change = _change_of(file, entry)
    if not entry or not flags:
        await _update_index(file, *change)
        return
    await _update_index(file, *change, flags[0], "--", file.name)
    for flag in flags[1:]:  # git sets one at a time
        await _update_index(file, flag, "--", file.name)


async def wait_until_unlocked(file: GitFile, ref: str) -> None:
    """Wait for the index and the branch to be unlocked, so that a stale lock shows before anything is written."""
    locks = await file.ask("rev-parse", "--git-path", "index.lock", "--git-path", f"{ref}.lock")
    for _ in range(_ATTEMPTS):
        if not any((file.top / lock).exists() for lock in locks.split("\n")):
            return
        await asyncio.sleep(_PAUSE_SECONDS)
    raise Problem("git-locked", path=str(file.top))


async def build(file: GitFile, plan: Plan) -> Built:
    """Make the plan's commits on top of its branch, without the checkpoints that others have made meanwhile."""
    parent = tip = await file.tip(plan.ref)
    *earlier, last = plan.versions
    committed = await file.entry(parent)
    if committed not in earlier:
        raise Overtaken("file-changed-meanwhile", file=file.name)
    for previous, entry in pairwise(earlier[earlier.index(committed) :]):
        if entry != previous:
            tip = await _commit(file, tip, entry, f"{AUTHOR}: checkpoint of {file.name} before a change")
    return Built(parent, await _commit(file, tip, last, plan.message))


async def land(file: GitFile, plan: Plan, built: Built) -> str:
    """Move the branch to the plan's commits, building them anew if it has moved. Returns the last."""
    subject = plan.message.partition("\n")[0]
    for _ in range(_ATTEMPTS):
        answer = await file.run("update-ref", "-m", subject, plan.ref, built.tip, built.parent, variables=_IDENTITY)
        if not answer.code:
            return built.tip
        if await file.tip(plan.ref) != built.parent:
            built = await build(file, plan)
        elif _is_locked(answer):
            await asyncio.sleep(_PAUSE_SECONDS)
        else:
            answer.checked()
    raise Problem("git-locked", path=str(file.top))


async def _store_blob(file: GitFile, data: bytes, how: str) -> str:
    return (await file.run("hash-object", "-w", "--stdin", how, stdin=data)).checked().text


async def _commit(file: GitFile, parent: str, entry: str, message: str) -> str:
    """Make a commit that differs from `parent` only in the file's entry, and return its hash."""
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": f"{scratch}/index"}
        (await file.run("read-tree", parent or "--empty", variables=index)).checked()
        (await file.run("update-index", *_change_of(file, entry), variables=index)).checked()
        tree = (await file.run("write-tree", variables=index)).checked().text
    parents = ("-p", parent) if parent else ()
    text = f"{message}\n".encode()
    answer = await file.run("commit-tree", "--no-gpg-sign", *parents, tree, stdin=text, variables=_IDENTITY)
    return answer.checked().text


def _change_of(file: GitFile, entry: str) -> tuple[str, ...]:
    """The arguments with which `git update-index` sets the file's entry, or removes it."""
    return ("--add", "--cacheinfo", f"{entry},{file.name}") if entry else ("--force-remove", "--", file.name)


async def _update_index(file: GitFile, *arguments: str) -> None:
    for _ in range(_ATTEMPTS):
        answer = await file.run("update-index", *arguments)
        if not _is_locked(answer):
            answer.checked()
            return
        await asyncio.sleep(_PAUSE_SECONDS)
    raise Problem("git-locked", path=str(file.top))


def _is_locked(answer: Answer) -> bool:
    return bool(answer.code) and ".lock': File exists" in answer.error
