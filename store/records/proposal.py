"""A proposal: what code, the model or the owner would do about a finding."""

from enum import StrEnum

from msgspec import Struct

from store.records.patch import Author, Patch
from store.text.phrase import Phrase


class Blame(StrEnum):
    WRONG = "wrong"  # the line tells the agent to do it
    IGNORED = "ignored"  # the line already tells the agent not to


class Cause(Struct, frozen=True):
    """The line of an instruction file that is behind a mistake."""

    blame: Blame
    file: str
    line: int
    text: str
    job: str = ""  # its name, where `file` is a job's prompt


class Proposal(Struct, frozen=True, omit_defaults=True):
    """A cause with a patch or advice. `analysis.propose.choose` checks all of a finding's proposals, and picks."""

    author: Author
    patch: Patch | None = None
    cause: Cause | None = None
    advice: Phrase | None = None
    needs_repair: bool = False  # the verdict that no instruction can end the mistake
    denies_cause: bool = False  # the line that code blames is innocent
    is_guess: bool = False  # its author is not sure of the cause
    is_scattered: bool = False  # the evidence comes from unrelated situations
    vouched: tuple[str, ...] = ()  # the names in it that the owner's words or the agent's own calls bear out
    second: "Proposal | None" = None  # corrects the same wrong statement in another file, once this one is applied
