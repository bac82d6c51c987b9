"""A patch, and the check that it fits its file. Drafting, showing and applying all use this one check."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from store import limits
from store.phrase import Problem
from store.redact import redact
from store.text import encoding_of, fingerprint, invisible_in

# The one heading under which added rules sit, by the language of the file.
RULES_HEADINGS = {"en": "Lessons learned", "cs": "Poučení z chyb"}
_WORD = re.compile(r"\w+")


class FileCannotTakePatch(Problem):
    """The patch is sound, but its file is full, in another encoding, or would be dropped by the agent."""


class Lever(StrEnum):
    """How a patch means to work."""

    CORRECTION = "correction"  # of a false statement
    RULE = "rule"
    REWORDING = "rewording"
    GATE = "gate"  # a STOP just before the failing step
    SCRIPT = "script"
    JUDGEMENT = "judgement"  # leaves it to the agent
    REMOVAL = "removal"  # of a rule that did nothing


class Author(StrEnum):
    DETECTOR = "detector"
    MODEL = "model"
    OWNER = "owner"
    IMPORT = "import"


class Patch(Struct, frozen=True):
    file: str
    old_text: str  # occurs exactly once; empty means append, and may create the file
    new_text: str
    lever: Lever = Lever.RULE
    author: Author = Author.DETECTOR
    odds: int | None = 20  # None for a removal, and for words that the rubric has not rated
    in_context: bool = False  # the file is loaded when the mistake happens
    lowered: tuple[str, ...] = ()  # what cost it a band
    lacks_secret: bool = False  # an upgrade cut one out of `old_text`, which therefore must never be written back
    id: int = 0

    def same_change(self, other: "Patch") -> bool:
        return (self.file, self.changed_lines) == (other.file, other.changed_lines)

    def supersedes(self, earlier: "Patch") -> bool:
        """Whether this patch rewrites lines that `earlier` brought, or brings them again."""
        rewrites = self.file == earlier.file and not set(self.changed_lines[0]).isdisjoint(earlier.changed_lines[1])
        return rewrites or self.same_change(earlier)

    @property
    def changed_lines(self) -> tuple[list[str], list[str]]:
        """The lines of substance that it removes and adds: no anchor, blank line or rules heading."""
        old, new = self.old_text.split("\n"), self.new_text.split("\n")
        return _only_in(old, new), _only_in(new, old)

    @property
    def wording(self) -> str:
        """The part of the new text that an owner would edit."""
        return "\n".join(self._parts()[1])

    def reworded(self, wording: str) -> "Patch":
        before, _, after = self._parts()
        return replace(self, new_text="\n".join([*before, wording, *after]))

    def _parts(self) -> tuple[list[str], list[str], list[str]]:
        """The new text's lines: those that anchor or head the change, the change itself, and those after it."""
        lines, added = self.new_text.split("\n"), set(self.changed_lines[1])
        own = [index for index, line in enumerate(lines) if line in added] or [0, -1]
        return lines[: own[0]], lines[own[0] : own[-1] + 1], lines[own[-1] + 1 :]

    @property
    def brings_heading(self) -> bool:
        return any(is_rules_heading(line) and line not in self.old_text for line in self.new_text.split("\n"))

    def is_in(self, text: str) -> bool:
        """Whether `text` still holds this change, however it was re-wrapped."""
        removed, added = self.changed_lines
        flat = " ".join(text.split())
        new, old = ([" ".join(line.split()).lstrip("-*+ ") for line in lines] for lines in (added, removed))
        if all(line in flat for line in new):  # which a shortened line also is where the long one is back
            return not any(
                line in flat and (not new or any(short in line for short in new))
                for line in old
                if line not in " ".join(new)
            )
        # Others may have edited a corrected line since, so look for the correction itself.
        old_words, new_words, words = (set(" ".join(lines).split()) for lines in (removed, added, [flat]))
        gone, fresh = old_words - new_words, new_words - old_words
        return self.lever is Lever.CORRECTION and bool(gone) and fresh <= words and not gone & words


@dataclass(frozen=True)
class Document:
    """A file's text with LF line ends and a final newline, and what it takes to write it back as it was."""

    data: bytes | None  # None: there is no such file
    text: str

    @classmethod
    def of(cls, data: bytes | None) -> "Document":
        text = _decoded(data or b"").replace("\r\n", "\n")
        return cls(data, text if text.endswith("\n") or not text else text + "\n")

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding. Unchanged lines keep their own ends, even in a mixed file."""
        mark, encoding = encoding_of(self.data or b"")
        raw = _decoded(self.data or b"")
        usual = "\r\n" if raw.count("\r\n") * 2 > raw.count("\n") else "\n"
        ends = ["\r\n" if line.endswith("\r") else "\n" for line in raw.split("\n")[:-1]] + [usual]
        old, new = lines_of(self.text), lines_of(text)
        new_ends = [usual] * len(new)
        for start, new_start, size in difflib.SequenceMatcher(None, old, new).get_matching_blocks():
            new_ends[new_start : new_start + size] = ends[start : start + size]
        if raw and new and not raw.endswith("\n"):
            new_ends[-1] = ""
        body = "".join(line + end for line, end in zip(new, new_ends, strict=True))
        return mark + body.encode(encoding, "surrogateescape")


@dataclass(frozen=True)
class Change:
    """A patch worked out against a file as it is now."""

    file: str
    before: Document
    text: str

    @property
    def after(self) -> bytes:
        return self.before.encode(self.text)

    @property
    def growth(self) -> int:
        return len(self.text) - len(self.before.text)

    @property
    def diff(self) -> str:
        """For a card: the changed lines, and for a mere insertion the line that it stands by."""
        return "\n".join(map(_showable, self._diff_lines()))

    @property
    def seal(self) -> str:
        """Ties a decision to the diff on which it was made."""
        return fingerprint("\n".join([self.file, *self._diff_lines()]))

    @property
    def unified(self) -> str:
        """For `git apply` elsewhere."""
        source = "/dev/null" if self.before.data is None else f"a/{self.file}"
        lines = difflib.unified_diff(
            lines_of(self.before.text), lines_of(self.text), source, f"b/{self.file}", lineterm=""
        )
        return "".join(f"{_showable(line)}\n" for line in lines)

    def _diff_lines(self) -> Iterator[str]:
        old, new = lines_of(self.before.text), lines_of(self.text)
        for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
            follows_text = tag == "insert" and start and old[start - 1].strip() and new[new_start].strip()
            if follows_text:
                yield f" {old[start - 1]}"
            if tag != "equal":
                yield from (f"-{line}" for line in old[start:end])
                yield from (f"+{line}" for line in new[new_start:new_end])
            guards_next = tag == "insert" and (not follows_text or "STOP" in "".join(new[new_start:new_end]))
            if guards_next and end < len(old) and old[end].strip():
                yield f" {old[end]}"


def resolve(root: Path, file: str) -> Path:
    """Where `file` really is, behind any symbolic links. It must lie inside the workspace."""
    try:
        top = root.resolve()
        path = (top / file).resolve()
    except (OSError, RuntimeError, ValueError):
        raise Problem("patch-outside-workspace", file=file) from None
    if not file.isprintable() or not path.is_relative_to(top) or ".git" in path.relative_to(top).parts:
        raise Problem("patch-outside-workspace", file=file)
    return path


def load(root: Path, file: str) -> Document:
    path = resolve(root, file)
    if not root.is_dir():
        raise Problem("workspace-missing", path=str(root))
    try:
        if path.stat().st_size > limits.INSTRUCTION_FILE_BYTES:
            raise Problem("file-too-large", file=file, limit=limits.INSTRUCTION_FILE_BYTES // limits.MIB)
        return Document.of(path.read_bytes())
    except FileNotFoundError:
        return Document.of(None)
    except (OSError, UnicodeError) as error:
        raise Problem("file-unreadable", file=file, cause=str(error)) from error


def check(patch: Patch, document: Document, cap: int | None = None) -> Change:
    """What `patch` would do to `document`. Raises a Problem that says why it does not fit."""
    _check_wording(patch, document)
    text = document.text
    if not patch.old_text:
        position = len(text)
        changed = text + patch.new_text
    elif (position := text.find(patch.old_text)) < 0:
        raise Problem("patch-text-absent", file=patch.file)
    elif text.find(patch.old_text, position + 1) >= 0:
        raise Problem("patch-text-repeated", file=patch.file)
    else:
        changed = text.replace(patch.old_text, patch.new_text)
    changed += "\n" if changed and not changed.endswith("\n") else ""
    if changed.split() == text.split():
        raise Problem("patch-changes-nothing", file=patch.file)
    _check_in_context(text, changed)
    change = Change(patch.file, document, changed)
    if cap is not None and change.growth > 0:
        # Beyond the cap the new text is never loaded; across it, the new text pushes old text out.
        size, end = _size(changed), _size(changed[: position + len(patch.new_text)])
        if end > cap or _size(text) <= cap < size:
            raise FileCannotTakePatch("patch-past-cap", file=patch.file, cap=cap)
    return change


def lines_of(text: str) -> list[str]:
    return text.split("\n")[:-1]


def is_rules_heading(line: str) -> bool:
    return line.startswith("#") and line.strip("# ") in RULES_HEADINGS.values()


def with_emptied_heading(lines: list[str], rule: range) -> range:
    """The lines that go with these: the rules heading too, if they were the last under it."""
    above = next((index for index in reversed(range(rule.start)) if lines[index].strip()), None)
    if above is None or not is_rules_heading(lines[above]):
        return rule
    below = next((index for index in range(rule.stop, len(lines)) if lines[index].strip()), None)
    if below is None:
        return range(above - 1 if above and not lines[above - 1] else above, len(lines))
    subheading = lines[above].partition(" ")[0] + "#"
    return range(above, below) if lines[below].startswith("#") and not lines[below].startswith(subheading) else rule


def _check_wording(patch: Patch, document: Document) -> None:
    if len(patch.new_text) > len(patch.old_text) + limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if hidden := invisible_in("\n".join(patch.changed_lines[1])) - invisible_in(patch.old_text):
        raise Problem("patch-invisible", character=f"U+{ord(min(hidden)):04X}")
    if any(redact(text) != text for text in (patch.old_text, patch.new_text)):
        raise Problem("patch-holds-secret")
    is_legacy = _printable(document.text) != document.text
    is_wide = "\x00" in document.text  # UTF-16 with no byte-order mark, or UTF-32
    if is_wide or _printable(patch.old_text) != patch.old_text or (is_legacy and not patch.new_text.isascii()):
        raise FileCannotTakePatch("patch-encoding", file=patch.file)


def _check_in_context(old: str, new: str) -> None:
    """A harmless word becomes a secret where it lands after `password=`."""
    added = "\n".join(_only_in(lines_of(new), lines_of(old)))
    masked = set(_WORD.findall(added)) - set(_WORD.findall(redact(added)))
    if masked and masked - set(_WORD.findall(old)):
        raise Problem("patch-holds-secret")


def _only_in(lines: list[str], others: list[str]) -> list[str]:
    known = set(others)
    return [line for line in lines if line.strip() and line not in known and not is_rules_heading(line)]


def _decoded(data: bytes) -> str:
    mark, encoding = encoding_of(data)
    return data[len(mark) :].decode(encoding, "surrogateescape")


def _showable(line: str) -> str:
    """Line by line, so that no mask can hide the lines after it."""
    return redact(_printable(line))


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
