"""A patch: one replacement in one file."""

import re
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

# The one heading under which added rules sit, by the language of the file.
RULES_HEADINGS = {"en": "Lessons learned", "cs": "Poučení z chyb"}


class PatchKind(StrEnum):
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
    kind: PatchKind = field(default=PatchKind.RULE, name="lever")  # its key in the database
    author: Author = Author.DETECTOR
    odds: int | None = 20  # None for a removal, and for words that the rubric has not rated
    in_context: bool = False  # the file is loaded when the mistake happens
    lowered: tuple[str, ...] = ()  # what cost it a band
    loosens: bool = False  # it changes a line that forbids something or asks for consent
    override: str = ""  # words in it that lift a safeguard, unless it forbids them
    lacks_secret: bool = False  # an upgrade cut one out of `old_text`, which therefore must never be written back
    id: int = 0

    def same_change(self, other: "Patch") -> bool:
        """Whether both remove and add the same lines in the same file, wherever they put them."""
        return (self.file, self.changed_lines) == (other.file, other.changed_lines)

    def supersedes(self, earlier: "Patch") -> bool:
        """Whether this patch rewrites lines that `earlier` brought, or brings them again."""
        rewrites = self.file == earlier.file and not set(self.changed_lines[0]).isdisjoint(earlier.changed_lines[1])
        return rewrites or self.same_change(earlier)

    @property
    def changed_lines(self) -> tuple[list[str], list[str]]:
        """The lines of substance that it removes and adds: no anchor, blank line or rules heading."""
        old, new = self.old_text.split("\n"), self.new_text.split("\n")
        return only_in(old, new), only_in(new, old)

    @property
    def words_lost(self) -> set[str]:
        """The words of the removed lines that no added line has."""
        removed, added = (" ".join(lines).replace("`", " ").split() for lines in self.changed_lines)
        return set(removed) - set(added)

    @property
    def wording(self) -> str:
        """The part of the new text that an owner would edit."""
        return "\n".join(self._parts()[1])

    def reworded(self, wording: str) -> "Patch":
        """The same patch with other words in place of its `wording`."""
        before, _, after = self._parts()
        return replace(self, new_text="\n".join([*before, wording, *after]))

    def _parts(self) -> tuple[list[str], list[str], list[str]]:
        """The new text's lines: those that anchor or head the change, the change itself, and those after it."""
        lines, added = self.new_text.split("\n"), set(self.changed_lines[1])
        own = [index for index, line in enumerate(lines) if line in added] or [0, -1]
        return lines[: own[0]], lines[own[0] : own[-1] + 1], lines[own[-1] + 1 :]

    @property
    def brings_heading(self) -> bool:
        """Whether it adds the heading under which rules sit."""
        return any(is_rules_heading(line) and line not in self.old_text for line in self.new_text.split("\n"))

    def is_in(self, text: str) -> bool:
        """Whether `text` still holds this change, however it was re-wrapped."""
        removed, added = self.changed_lines
        flat = " ".join(text.split())
        new, old = _unwrapped(added), _unwrapped(removed)
        if not removed:  # "delete old backups" is not in "Never delete old backups"
            return all(_starts_a_sentence(line, text) for line in new)
        if all(line in flat for line in new):
            return not any(_is_back(line, new, flat) for line in old)
        # Others may have edited a corrected line since, so look for the correction itself.
        old_words, new_words = set(" ".join(removed).split()), set(" ".join(added).split())
        gone, fresh = old_words - new_words, new_words - old_words
        words = set(flat.split())
        return self.kind is PatchKind.CORRECTION and bool(gone) and fresh <= words and not gone & words


def _unwrapped(lines: list[str]) -> list[str]:
    """Each line without its bullet, and with single spaces."""
    return [" ".join(line.split()).lstrip("-*+ ") for line in lines]


def _starts_a_sentence(line: str, text: str) -> bool:
    words = r"\s+".join(map(re.escape, line.split()))
    return re.search(rf"(?m)(?:^\W*(?:\d+[.)] )?|[.!?:]\W* ){words}", text) is not None


def _is_back(old_line: str, new_lines: list[str], text: str) -> bool:
    """Whether `text` has a line that a patch deleted or shortened. The short form alone is found inside it too."""
    if old_line not in text or old_line in " ".join(new_lines):
        return False
    return not new_lines or any(line in old_line for line in new_lines)


def lines_of(text: str) -> list[str]:
    """The lines of a text that ends in a newline, split at `\\n` only."""
    return text.split("\n")[:-1]


def is_rules_heading(line: str) -> bool:
    return line.startswith("#") and line.strip("# ") in RULES_HEADINGS.values()


def with_emptied_heading(lines: list[str], rule: range) -> range:
    """Widen the range of a rule that is being removed to its heading, if no other rule is left under that."""
    above = next((index for index in reversed(range(rule.start)) if lines[index].strip()), None)
    if above is None or not is_rules_heading(lines[above]):
        return rule
    below = next((index for index in range(rule.stop, len(lines)) if lines[index].strip()), None)
    if below is None:
        return range(above - 1 if above and not lines[above - 1] else above, len(lines))
    subheading = lines[above].partition(" ")[0] + "#"
    starts_next_section = lines[below].startswith("#") and not lines[below].startswith(subheading)
    return range(above, below) if starts_next_section else rule


def only_in(lines: list[str], others: list[str]) -> list[str]:
    """The lines that `others` lacks, apart from blank ones and the rules heading."""
    known = set(others)
    return [line for line in lines if line.strip() and line not in known and not is_rules_heading(line)]
