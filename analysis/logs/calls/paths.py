"""Paths as agents write them, made comparable across checkouts and home folders."""

import posixpath
import re
from functools import lru_cache

TEMPORARY = re.compile(r"(?<![\w.~/-])(?:/private)?(?:/tmp|/var/tmp|/var/folders|/proc|(?:/var)?/run)/")
DATE = re.compile(r"20\d\d-\d\d-\d\d")
DATE_PLACEHOLDER = "YYYY-MM-DD"

_HOME = re.compile(r"(?<![\w.-])(?:/home/[^/\s]{1,64}|/Users/[^/\s]{1,64}|/root|[A-Z]:/Users/[^/\s]{1,64})(?=/)")
_PATH = re.compile(r"[\w~./][\w\u0300-\u036f@+~./-]{0,400}")
_WORKSPACE_IN_HOME = re.compile(r"~/\.[\w-]+/workspace/")
_DRIVE = re.compile(r"[A-Za-z]:[/\\]")


@lru_cache(maxsize=4096)
def normalise(written: str, root: str) -> str:
    """A path relative to `root` if it lies there, and otherwise with `~` for any home folder."""
    written = written.replace("$HOME/", "~/")
    path = without_home(posixpath.normpath(written.replace("\\", "/")) + "/")
    base = without_home(root.replace("\\", "/").rstrip("/") + "/")
    if path.startswith(base):
        path = path.removeprefix(base)
    elif moved := _WORKSPACE_IN_HOME.match(path):  # logs from before the workspace was moved or copied
        path = path[moved.end() :]
    return path.rstrip("/") or "."


def shorten(text: str, root: str) -> str:
    """`text` with its paths made relative to `root`, or to `~`."""
    if len(root) > 1:
        text = text.replace(f"{root}/", "").replace(f"{root}\\", "")
    return without_home(text)


def without_home(text: str) -> str:
    return _HOME.sub("~", text)


def home_of(path: str) -> str:
    """The home folder that an absolute path begins with, if any."""
    match = _HOME.match(path.replace("\\", "/") + "/")
    return match[0] if match else ""


def looks_like_path(word: str) -> bool:
    return ("/" in word or "." in word) and _PATH.fullmatch(word) is not None


def is_plain(path: str) -> bool:
    """Whether a path is spelled with ordinary characters only: no wildcard, variable or quote."""
    return _PATH.fullmatch(path.replace(" ", "_")) is not None


def is_inside(path: str) -> bool:
    """Whether a path is relative, and does not start by leaving its folder."""
    return not path.startswith(("/", "~", "..", "$")) and not _DRIVE.match(path)


def ancestors(path: str) -> list[str]:
    """The folders above `path`, outermost first."""
    return [path[:index] for index, character in enumerate(path) if character == "/" and index]


def endings(path: str) -> list[str]:
    """`path`, then ever shorter ends of it. A bare name is too common to stand for a longer path."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(max(len(parts) - 1, 1))]
