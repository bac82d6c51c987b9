"""The state folder: where each file lies, and the locks that processes share through it."""

import asyncio
import fcntl
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from store.text.problem import Problem

_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class StateFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "reflect.db"

    @property
    def audit_log(self) -> Path:
        return self.path / "log" / "reflect.log"

    @property
    def results(self) -> Path:
        return self.path / "results"

    @property
    def secrets_key(self) -> Path:
        """The key of the hashes by which a secret is known again."""
        return self.path / "secrets.key"

    def create(self) -> None:
        with writing(self.path):
            for folder in (self.path, self.audit_log.parent, self.results):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    @asynccontextmanager
    async def lock(self, name: Literal["bot", "analysis", "apply", "audit"], wait: float = 0) -> AsyncIterator[None]:
        """Hold a lock against all other tasks and processes, or raise `Busy` after `wait` seconds. A kill frees it."""
        path = self.path / f"{name}.lock"
        with writing(path):
            descriptor = os.open(path, os.O_CREAT | os.O_RDONLY, 0o600)
        try:
            while not _try_to_lock(descriptor):
                wait -= _POLL_SECONDS
                if wait < 0:
                    raise Busy("busy", lock=name, path=str(self.path))
                await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            os.close(descriptor)


class Busy(Problem):
    """Another task or process holds the lock."""


def write_private(path: Path, content: str | bytes, *, append: bool = False) -> None:
    """Write a file that only its owner can read."""
    with writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        with path.open("ab" if append else "wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an OSError into the Problem that this file cannot be written."""
    try:
        yield
    except OSError as error:
        raise Problem("file-unwritable", file=str(path), cause=str(error)) from error


def _try_to_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
