"""One agent's folder, as the owner configured it."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from fnmatch import fnmatchcase
from pathlib import Path

from store.text.clean import fingerprint
from store.text.problem import Problem


@dataclass(frozen=True)
class Workspace:
    name: str
    agent: str
    path: Path
    sessions: Path | None = None  # every log under it is this workspace's
    exclude: tuple[str, ...] = ()
    known_lessons: tuple[str, ...] = ()
    deployed: tuple[str, ...] = ()
    zone: tzinfo = UTC  # of log times that carry none, and of a scheduled job's "day"

    @property
    def key(self) -> str:
        """Stands for the workspace on a button, which has no room for a long name."""
        return fingerprint(self.name)[:8]

    def require_folder(self) -> None:
        if not self.path.is_dir():
            raise Problem("workspace-missing", path=str(self.path))

    def has(self, path: str) -> bool:
        """Whether a path that is relative to the workspace exists inside it now."""
        try:
            return not (Path(path).is_absolute() or path.startswith(("~", ".."))) and (self.path / path).exists()
        except (OSError, ValueError):
            return False

    def is_deployed(self, file: str) -> bool:
        return any(fnmatchcase(file, pattern) for pattern in self.deployed)

    def holds(self, folder: str) -> bool:
        """Whether a thread that started in `folder` worked here."""
        return any(Path(folder).is_relative_to(path) for path in (self.path, self.path.resolve()))
