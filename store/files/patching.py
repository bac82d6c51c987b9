"""The check that a patch fits its file. Drafting, showing and applying all use this one check."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from store import limits
from store.files.unified import for_git_apply
from store.records.patch import Patch, lines_of
from store.text.clean import decode, encoding_of, fingerprint, invisible_in
from store.text.problem import Problem
from store.text.redact import MASK, redact, redacted_lines, secret_spans


class FileCannotTakePatch(Problem):
    """The patch is sound, but its file is full, in another encoding, or would be dropped by the agent."""


@dataclass(frozen=True)
class Document:
    """A file's text with LF line ends and a final newline, and what it takes to write it back as it was."""

    data: bytes | None  # None: there is no such file
    text: str

    @classmethod
    def of(cls, data: bytes | None) -> "Document":
        text = decode(data or b"", "surrogateescape").replace("\r\n", "\n")
        return cls(data, text if text.endswith("\n") or not text else text + "\n")

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding. Unchanged lines keep their own ends, even in a mixed file."""
        mark, encoding = encoding_of(self.data or b"")
        raw = decode(self.data or b"", "surrogateescape")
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
        """The diff that a card shows: the changed lines, and for a mere insertion the line that it stands by."""
        return "\n".join(self._diff_lines(_showable(self.before.text), _showable(self.text)))

    @property
    def diff_hash(self) -> str:
        """A hash of the file's name and the diff, which ties a decision to what the owner saw."""
        return fingerprint("\n".join([self.file, *self._diff_lines(lines_of(self.before.text), lines_of(self.text))]))

    @property
    def unified(self) -> str:
        """The whole change to read, as a unified diff with its secrets masked."""
        source = "/dev/null" if self.before.data is None else f"a/{self.file}"
        old, new = _showable(self.before.text), _showable(self.text)
        lines = difflib.unified_diff(old, new, source, f"b/{self.file}", lineterm="")
        return "".join(f"{line}\n" for line in lines)

    @property
    def for_git_apply(self) -> str:
        """The change as a patch that applies elsewhere. Nothing if that would show a secret, or is not UTF-8."""
        try:
            return (for_git_apply(self.file, self.before.data, self.after) or b"").decode()
        except UnicodeDecodeError:
            return ""

    def _diff_lines(self, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
        """The diff in the words of `old` and `new`, which stand for the file's lines before and after."""
        steps = difflib.SequenceMatcher(None, lines_of(self.before.text), lines_of(self.text)).get_opcodes()
        for tag, start, end, new_start, new_end in steps:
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
    """Read a file of the workspace. One that does not exist is an empty document."""
    path = resolve(root, file)
    if not root.is_dir():
        raise Problem("workspace-missing", path=str(root))
    try:
        if path.stat().st_size > limits.INSTRUCTION_FILE_BYTES:
            raise Problem("file-too-large", file=file, limit=limits.INSTRUCTION_FILE_BYTES // limits.MIB)
        if not (path.is_file() or path.is_dir()):  # reading a named pipe would never end
            raise OSError("Not a regular file")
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
    _check_in_context(patch, position, text, changed)
    change = Change(patch.file, document, changed)
    if cap is not None and change.growth > 0:
        # Beyond the cap the new text is never loaded; across it, the new text pushes old text out.
        size, end = _size(changed), _size(changed[: position + len(patch.new_text)])
        if end > cap or _size(text) <= cap < size:
            raise FileCannotTakePatch("patch-past-cap", file=patch.file, cap=cap)
    return change


def _check_wording(patch: Patch, document: Document) -> None:
    """Refuse a patch that is too long, hides characters, holds a secret, or does not suit the file's encoding."""
    if len(patch.new_text) > len(patch.old_text) + limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if hidden := invisible_in("\n".join(patch.changed_lines[1])) - invisible_in(patch.old_text):
        raise Problem("patch-invisible", character=f"U+{ord(min(hidden)):04X}")
    writes_mask = patch.new_text.count(MASK) > patch.old_text.count(MASK)
    if writes_mask or any(redact(text) != text for text in (patch.old_text, patch.new_text)):
        raise Problem("patch-holds-secret")
    is_legacy = _printable(document.text) != document.text
    is_wide = "\x00" in document.text  # UTF-16 with no byte-order mark, or UTF-32
    if is_wide or _printable(patch.old_text) != patch.old_text or (is_legacy and not patch.new_text.isascii()):
        raise FileCannotTakePatch("patch-encoding", file=patch.file)


def _check_in_context(patch: Patch, position: int, old: str, new: str) -> None:
    """Refuse words that are a secret where they stand, as in a table's column, and a change that uncovers one."""
    old_secrets, new_secrets = secret_spans(old), secret_spans(new)
    for secrets, words in ((old_secrets, patch.old_text), (new_secrets, patch.new_text)):
        if any(start < position + len(words) and position < end for start, end in secrets):
            raise Problem("patch-holds-secret")
    if len(new_secrets) < len(old_secrets):
        raise Problem("patch-holds-secret")


def _showable(text: str) -> list[str]:
    """The lines of a file, each redacted as a part of the whole."""
    return [_printable(line) for line in redacted_lines(text)[:-1]]


def _printable(text: str) -> str:
    """`text` with `?` for each byte that could not be decoded."""
    return text.encode(errors="replace").decode()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
