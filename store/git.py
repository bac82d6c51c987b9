"""Asking git about a workspace. Nothing here changes a repository."""

import asyncio
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from msgspec import Struct

from store.phrase import Problem
from store.redact import redact
from store.text import decode, one_line

AUTHOR = "reflect"
_TIMEOUT_SECONDS = 60
# A hook could stage other files or run the agent's code, and a monitor would start a daemon.
_OPTIONS = (
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.safecrlf=false",
    "log.showSignature=false",
)
_KEPT_VARIABLES = (
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
    "GIT_EXEC_PATH",
    "GIT_TEST_",
)
_UNDER_WAY = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


@dataclass(frozen=True)
class Answer:
    code: int
    output: bytes
    error: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.output).removesuffix("\n")

    def checked(self) -> "Answer":
        if self.code:
            raise Problem("git-failed", cause=one_line(redact(self.error)))
        return self


class Commit(Struct, frozen=True):
    sha: str
    at: float
    author: str
    message: str


async def git(folder: Path, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] = {}) -> Answer:
    # Inherited variables such as GIT_DIR would point git at another repository.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GIT_", "REFLECT_")) or name.startswith(_KEPT_VARIABLES)
    }
    environment = inherited | {
        "LC_ALL": "C",
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_LITERAL_PATHSPECS": "1",
        **variables,
    }
    options = [word for option in _OPTIONS for word in ("-c", option)]
    try:
        process = await asyncio.create_subprocess_exec(
            "git", "-C", folder, *options, *arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
        )
    except OSError as error:
        raise Problem("git-missing", cause=str(error)) from error
    try:
        output, complaint = await asyncio.wait_for(process.communicate(stdin), _TIMEOUT_SECONDS)
    except TimeoutError:
        process.terminate()
        raise Problem("git-slow", seconds=_TIMEOUT_SECONDS) from None
    return Answer(await process.wait(), output, decode(complaint))


@dataclass(frozen=True)
class GitFile:
    """A file, seen from the repository that is nearest to it."""

    top: Path
    name: str

    @classmethod
    async def find(cls, path: Path) -> "GitFile | None":
        answer = await git(_nearest_folder(path), "rev-parse", "--show-toplevel")
        if "not a git repository" in answer.error:
            return None
        top = Path(answer.checked().text)
        return cls(top, path.relative_to(top).as_posix())

    async def ask(self, *arguments: str) -> str:
        """git's answer, or nothing where its answer is no."""
        answer = await git(self.top, *arguments)
        return "" if answer.code else answer.text

    async def head(self) -> str:
        return await self.ask("rev-parse", "-q", "--verify", "HEAD")

    async def full_sha(self, sha: str) -> str:
        """Of a commit on this branch. A branch that is named like a hash is not mistaken for it."""
        found = await self.ask("rev-parse", f"--disambiguate={sha}")
        on_branch = found and not (await git(self.top, "merge-base", "--is-ancestor", found, "HEAD")).code
        return found if on_branch else ""

    async def branch(self) -> str:
        return await self.ask("symbolic-ref", "-q", "--short", "HEAD")

    async def entry(self, commit: str) -> str:
        """`mode,blob` in a commit, or nothing where the file is not in it."""
        fields = (await self.ask("ls-tree", "-z", commit, "--", self.name)).split() if commit else []
        return f"{fields[0]},{fields[2]}" if fields else ""

    async def staged_entry(self) -> str:
        return ",".join((await self.ask("ls-files", "-sz", "--", self.name)).split()[:2])

    async def content(self, commit: str) -> bytes | None:
        """As a checkout would write it."""
        answer = await git(self.top, "cat-file", "--filters", f"{commit}:{self.name}")
        return None if answer.code else answer.output

    async def is_private(self) -> bool:
        """Ignored in a repository with a remote: committing it could publish it."""
        if not await self.ask("remote"):
            return False
        literal = {"GIT_LITERAL_PATHSPECS": "0"}  # check-ignore refuses the option
        return not (await git(self.top, "check-ignore", "-q", f"./{self.name}", variables=literal)).code

    async def refuse_if_busy(self) -> None:
        """A commit made now would fail, or be thrown away with the operation that is under way."""
        folder = Path((await git(self.top, "rev-parse", "--absolute-git-dir")).checked().text)
        for marker in _UNDER_WAY:
            if (folder / marker).exists():
                raise Problem("git-busy", marker=marker, path=str(self.top))
        if await self.ask("ls-files", "-uz", "--", self.name):
            raise Problem("git-busy", marker=self.name, path=str(self.top))
        if not await self.branch():
            raise Problem("git-detached", path=str(self.top))

    async def refuse_if_locked(self) -> None:
        if (self.top / await self.ask("rev-parse", "--git-path", "index.lock")).exists():
            raise Problem("git-locked", path=str(self.top))

    async def commit_saying(self, text: str) -> str:
        """The newest commit on this branch whose message holds `text`."""
        return await self.ask("log", "-1", "--format=%H", "--fixed-strings", f"--grep={text}")

    async def origin_of(self, text: str) -> Commit | None:
        """The newest commit that brought `text` into the file."""
        found = await self.ask("log", "-1", "--format=%H%n%at%n%an%n%B", f"-S{text}", "--", self.name)
        if not found:
            return None
        sha, at, author, message = [*found.split("\n", 3), ""][:4]
        return Commit(sha, float(at), one_line(author), message)


def _nearest_folder(path: Path) -> Path:
    return next(folder for folder in path.parents if folder.is_dir())
