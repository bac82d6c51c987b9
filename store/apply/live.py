"""Replacing a file that the agent may be reading or writing at that moment."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from store.text.problem import Problem


class Unwritable(Problem):
    """The new content could not be put beside the file, which is untouched."""


class Crossed(Problem):
    """Somebody rewrote the file just as it was replaced. Their version is saved at `kept`."""

    def __init__(self, path: Path, kept: str) -> None:
        super().__init__("file-write-crossed", file=path.name, kept=kept)
        self.kept = kept


@contextmanager
def replaced(path: Path, old: bytes | None, new: bytes | None, keep_in: Path) -> Iterator[None]:
    """Replace the file at one stroke, keeping its mode, if it still holds `old`. None stands for no file.

    No lock binds the agent, and whoever has the file open goes on writing into the replaced one. So that
    is watched until the block ends: what was appended is carried over, and a rewrite is saved in `keep_in`.
    """
    draft = draft_of(path)
    with ExitStack() as stack:
        try:
            if new is not None:
                _write_draft(path, new)
            former = stack.enter_context(path.open("rb")) if path.exists() else None
            if (former.read() if former else None) != old:
                raise Problem("diff-changed")
            if new is None:
                path.unlink(missing_ok=True)
            else:
                draft.replace(path)
        except OSError as error:
            raise Unwritable("file-unwritable", file=str(path), cause=str(error)) from error
        finally:
            discard_draft(path)
        try:
            yield
        finally:
            if former:
                former.seek(0)
                _rescue(path, old or b"", former.read(), keep_in)


def overwrite(path: Path, data: bytes) -> None:
    """Write in place. It is not at one stroke, but needs no room for a second copy."""
    with path.open("r+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        tail = data[size:]
        if tail and file.write(tail) != len(tail):  # first, since only this part takes new room
            file.truncate(size)
            raise Unwritable("file-unwritable", file=str(path), cause="No space left on device")
        file.seek(0)
        file.write(data[:size])
        file.truncate(len(data))


def draft_of(path: Path) -> Path:
    """The hidden file beside `path` in which its new content is prepared."""
    return path.with_name(f".{path.name}.reflect-draft")


def discard_draft(path: Path) -> None:
    if os.path.lexists(draft_of(path)):  # on a read-only disk, even removing nothing fails
        draft_of(path).unlink()


def _write_draft(path: Path, data: bytes) -> None:
    discard_draft(path)
    draft = draft_of(path)
    with draft.open("xb") as file:
        if path.exists():
            shutil.copymode(path, draft)
            if os.geteuid() == 0:
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _rescue(path: Path, old: bytes, latest: bytes, keep_in: Path) -> None:
    """Keep what was written to the replaced file: carry an addition over, or save a rewrite and raise `Crossed`."""
    if latest == old:
        return
    if latest.startswith(old):
        with path.open("ab") as file:
            file.write(latest[len(old) :])
        return
    with tempfile.NamedTemporaryFile(dir=keep_in, prefix="reflect-kept-", suffix=f"-{path.name}", delete=False) as kept:
        kept.write(latest)
    raise Crossed(path, kept.name)
