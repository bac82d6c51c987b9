"""Asking git about a workspace. Nothing here changes a repository."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from msgspec import Struct

from store.text.clean import decode, one_line
from store.text.problem import Problem
from store.text.redact import redact

AUTHOR = "reflect"
_EXIT_SECONDS = 5
_TIMEOUT_SECONDS = 60
_NO = 1  # the exit status of a question; a failure has 128
# A hook could stage other files or run the agent's code, and a monitor would start a daemon.
_OPTIONS = (
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.fsync=added,reference",  # or a power cut could leave the branch at a commit that is not on the disk
    "core.safecrlf=false",
    "log.showSignature=false",
    "log.follow=false",
)
_KEPT_VARIABLES = (
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
    "GIT_CONFIG_COUNT",  # with the next two, how a container sets `safe.directory`
    "GIT_CONFIG_KEY_",
    "GIT_CONFIG_VALUE_",
    "GIT_EXEC_PATH",
    "GIT_TEST_",
)
_UNDER_WAY = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


class ForeignRepository(Problem):
    """The repository belongs to another user."""


@dataclass(frozen=True)
class Answer:
    """What one git command returned."""

    code: int
    output: bytes
    error: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.output).removesuffix("\n")

    def checked(self) -> "Answer":
        """Return this answer, or raise a Problem if git failed."""
        if self.code:
            raise Problem("git-failed", cause=one_line(redact(self.error)))
        return self


class Commit(Struct, frozen=True):
    sha: str
    at: float
    author: str
    message: str


class Staged(Struct, frozen=True):
    """What the index says of a file."""

    entry: str = ""  # `mode,blob`
    flags: tuple[str, ...] = ()  # the options of `update-index` that hide its edits from git
    has_crlf: bool = False
    in_conflict: bool = False


async def git(folder: Path, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] = {}) -> Answer:
    """Run git in `folder`, with hooks switched off. A non-zero exit status is returned, not raised."""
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
        with suppress(TimeoutError):  # let it remove its locks before anything else is tried
            await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
        raise Problem("git-slow", seconds=_TIMEOUT_SECONDS) from None
    return Answer(await process.wait(), output, decode(complaint))


@dataclass(frozen=True)
class GitFile:
    """A file, seen from the repository that is nearest to it."""

    top: Path
    name: str
    filters: tuple[str, ...] = ()  # the repository's clean and smudge programs, by name

    @classmethod
    async def find(cls, path: Path) -> "GitFile | None":
        """Find the repository that `path` lies in. Returns None if there is none."""
        folder = next(parent for parent in path.parents if parent.is_dir())
        answer = await git(folder, "rev-parse", "--show-toplevel")
        if "not a git repository" in answer.error:
            return None
        if "safe.directory" in answer.error:  # git's advice would lead to files that the agent cannot write
            raise ForeignRepository("git-foreign", path=str(folder))
        top = Path(answer.checked().text)
        keys = await cls(top, "").ask("config", "--name-only", "--get-regexp", r"^filter\..*\.(clean|smudge|process)$")
        filters = {key.removeprefix("filter.").rpartition(".")[0] for key in keys.splitlines()}
        return cls(top, path.relative_to(top).as_posix(), tuple(sorted(filters)))

    @classmethod
    async def find_readable(cls, path: Path) -> "GitFile | None":
        """Like `find`, for those who can do without the history of another user's repository."""
        try:
            return await cls.find(path)
        except ForeignRepository:
            return None

    async def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] = {}) -> Answer:
        """Run git in the repository, with its filters switched off."""
        options = []
        for name in self.filters:
            for setting in ("clean=", "smudge=", "process=", "required=false"):
                options += ["-c", f"filter.{name}.{setting}"]
        return await git(self.top, *options, *arguments, stdin=stdin, variables=variables)

    async def ask(self, *arguments: str) -> str:
        """git's answer, or nothing where its answer is no. A failure is not taken for a no."""
        answer = await self.run(*arguments)
        return "" if answer.code == _NO else answer.checked().text

    async def tip(self, ref: str = "HEAD") -> str:
        """The commit that `ref` points at, or nothing."""
        return await self.ask("rev-parse", "-q", "--verify", f"{ref}^{{commit}}")

    async def full_sha(self, sha: str) -> str:
        """The commit whose hash starts so, on any branch or none. A branch named like a hash is not mistaken for it."""
        found = (await self.ask("rev-parse", f"--disambiguate={sha}")).split()
        return await self.tip(found[0]) if len(found) == 1 else ""

    async def is_on_branch(self, sha: str) -> bool:
        return not (await self.run("merge-base", "--is-ancestor", sha, "HEAD")).code

    async def branch(self) -> str:
        return (await self.ask("symbolic-ref", "-q", "HEAD")).removeprefix("refs/heads/")

    async def entry(self, commit: str) -> str:
        """`mode,blob` in a commit, or nothing where the file is not in it."""
        fields = (await self.ask("ls-tree", "-z", commit, "--", self.name)).split() if commit else []
        return f"{fields[0]},{fields[2]}" if fields else ""

    async def staged(self) -> Staged:
        listing = await self.ask("ls-files", "-svz", "--eol", "--", self.name)
        if not listing:
            return Staged()
        tag, mode, blob, stage, line_ends = listing.split()[:5]
        flags = []
        if tag in "Ss":
            flags.append("--skip-worktree")
        if tag.islower():
            flags.append("--assume-unchanged")
        return Staged(f"{mode},{blob}", tuple(flags), line_ends in ("i/crlf", "i/mixed"), stage != "0")

    async def attribute(self, name: str) -> str:
        """The value that `.gitattributes` gives the file, or nothing."""
        value = (await self.ask("check-attr", "-z", name, "--", self.name)).split("\0")[2]
        return "" if value in ("unspecified", "unset") else value

    async def content(self, commit: str) -> bytes | None:
        """The file in a commit, as a checkout would write it. None: there is no such file, or no such commit."""
        answer = await self.run("cat-file", "--filters", f"{commit}:{self.name}")
        if answer.code and not await self.ask("rev-parse", "-q", "--verify", f"{commit}:{self.name}"):
            return None
        return answer.checked().output

    async def content_of(self, entry: str) -> bytes | None:
        """The content of a `mode,blob` entry, as a checkout would write it."""
        if not entry:
            return None
        blob = entry.partition(",")[2]
        answer = await self.run("cat-file", "--filters", f"--path={self.name}", blob)
        return answer.checked().output

    async def folder(self) -> Path:
        """The repository's own folder, usually `.git`."""
        return Path(await self.ask("rev-parse", "--absolute-git-dir"))

    async def refuse_if_busy(self) -> None:
        """Raises a Problem if a commit made now would fail, be thrown away, or harm the repository."""
        folder = await self.folder()
        refuse_if_foreign(self.top, folder)
        for marker in _UNDER_WAY:
            if (folder / marker).exists():
                raise Problem("git-busy", marker=marker, path=str(self.top))
        if (await self.staged()).in_conflict:
            raise Problem("git-busy", marker=self.name, path=str(self.top))
        if not await self.branch():
            raise Problem("git-detached", path=str(self.top))
        # To run a filter is to run the workspace's code, and to skip one could commit a secret file unencrypted.
        if self.filters and (name := await self.attribute("filter")) in self.filters:
            raise Problem("git-filtered", file=self.name, filter=name)

    async def refuse_if_locked(self) -> None:
        if (self.top / await self.ask("rev-parse", "--git-path", "index.lock")).exists():
            raise Problem("git-locked", path=str(self.top))

    async def log(self, *conditions: str, refs: tuple[str, ...] = ("HEAD",)) -> list[Commit]:
        """The commits that changed the file and meet `git log`'s conditions, newest first."""
        options = ("-z", "--format=%H%n%at%n%an%n%B", "--no-textconv", "--fixed-strings", "--ignore-missing")
        listing = await self.ask("log", *options, *conditions, *refs, "--", self.name)
        commits = []
        for record in listing.split("\0")[:-1]:
            sha, at, author, message = record.split("\n", 3)
            commits.append(Commit(sha, float(at), one_line(author), message))
        return commits

    async def origin_of(self, text: str) -> Commit | None:
        """The newest commit that brought `text` into the file, or took it out."""
        return next(iter(await self.log("-1", f"-S{text}")), None)


def refuse_if_foreign(*folders: Path) -> None:
    """Raise if a folder is another user's, who could no longer change what we wrote into it."""
    for folder in folders:
        if folder.stat().st_uid != os.geteuid():
            raise ForeignRepository("git-foreign", path=str(folder))
