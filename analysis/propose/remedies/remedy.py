"""What a type of remedy is, and the proof that most of them share: the call that mended the failure."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from analysis.find.evidence.history import History
from analysis.find.evidence.meant_path import letters_of
from analysis.find.sighting import Occurrence, Sighting
from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake, Remedy
from store.text.phrase import Phrase

Proposer = Callable[[Occurrence, Attempt], Remedy | None]


@dataclass(frozen=True)
class RemedyType:
    """One type of remedy: which mistakes it mends, and how to prove it from the logs."""

    name: str
    mends: tuple[Mistake, ...]
    prove: Callable[[Sighting, History], Remedy | None]
    # Turns an instruction's wrong command or path into the right one. Without it, a rule goes beside the line.
    correct: Callable[[str, Remedy], str] | None = None
    # A setting or an installation that would be the better fix.
    better_fix: Callable[[Remedy, History], Phrase | None] | None = None


def by_rescue(sighting: Sighting, propose: Proposer) -> Remedy | None:
    """The remedy that mended the failure in most sessions. `propose` compares a failure with a later call."""
    votes = set()
    for failure in sighting.occurrences:
        if failure.attempt is None:
            continue
        for later in failure.attempt.next_tries():
            if remedy := propose(failure, later):
                votes.add((remedy, failure.session))
                break
    ranked = sorted(Counter(remedy for remedy, _ in votes).items(), key=lambda pair: (-pair[1], pair[0].new))
    if not ranked:
        return None
    remedy, sessions = ranked[0]
    return replace(remedy, sessions=sessions)


def replace_whole(text: str, old: str, new: str) -> str:
    """Replace `old` wherever it is a whole word or a whole path."""
    return re.sub(rf"(?<![\w./-]){re.escape(old)}(?![\w-]|\.\w)", lambda _: new, text)


def is_respelling(one: str, other: str) -> bool:
    """Whether two names differ only in case, separators or a plural."""
    return one != other and letters_of(one) == letters_of(other)
