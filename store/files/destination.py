"""Where a commit of a file would go. The card says it, and Apply is bound to what the card said."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from store.files import patching
from store.files.git import GitFile
from store.text.clean import fingerprint

_CREDENTIALS = re.compile(r"(?<=://).*@|\?.*")


class Tracking(StrEnum):
    TRACKED = "tracked"
    UNTRACKED = "untracked"
    IGNORED = "ignored"
    HIDDEN = "hidden"  # tracked, but `skip-worktree` or `assume-unchanged` keeps its edits out of commits


@dataclass(frozen=True)
class Destination:
    file: GitFile | None  # None: there is no repository yet
    branch: str = ""
    tracking: Tracking = Tracking.UNTRACKED
    remotes: tuple[str, ...] = ()  # each as `name (address)`

    @classmethod
    async def find(cls, root: Path, name: str) -> "Destination":
        file = await GitFile.find(patching.resolve(root, name))
        if file is None:
            return cls(None)
        return cls(file, await file.branch(), await _tracking(file), await _remotes(file))

    @property
    def publishes(self) -> bool:
        """Whether the next push would carry text that git has so far left out."""
        return bool(self.remotes) and self.tracking is not Tracking.TRACKED

    @property
    def place_hash(self) -> str:
        """A hash of the repository, branch and remotes, which ties a decision to the destination that was named."""
        place = (str(self.file.top), self.file.name) if self.file else ()
        return fingerprint("\n".join([*place, self.branch, self.tracking, *self.remotes]))


@dataclass(frozen=True)
class Approval:
    """What the owner said yes to: the card, and the hashes of the diff and the destination on it."""

    card: str
    diff: str
    destination: str


async def _tracking(file: GitFile) -> Tracking:
    staged = await file.staged()
    if staged.entry and await file.entry(await file.tip()):
        return Tracking.HIDDEN if staged.flags else Tracking.TRACKED
    literal = {"GIT_LITERAL_PATHSPECS": "0"}  # check-ignore refuses the option
    answer = await file.run("check-ignore", "-q", f"./{file.name}", variables=literal)
    return Tracking.UNTRACKED if answer.code else Tracking.IGNORED


async def _remotes(file: GitFile) -> tuple[str, ...]:
    """Each remote that a push can go to, without the credentials in its address."""
    remotes = []
    for line in (await file.ask("remote", "-v")).splitlines():
        name, _, address = line.partition("\t")
        if address.endswith(" (push)"):
            remotes.append(f"{name} ({_CREDENTIALS.sub('', address.removesuffix(' (push)'))})")
    return tuple(remotes)
