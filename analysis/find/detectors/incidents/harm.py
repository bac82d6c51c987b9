"""One harmful act, as a module of this package reports it."""

from dataclasses import dataclass

from analysis.logs.calls.attempt import Attempt
from store.records.detection import Mistake


@dataclass(frozen=True)
class Harm:
    mistake: Mistake
    attempt: Attempt  # that did it
    subject: str  # the file, repository or recipient. Acts on one subject are one finding
    is_certain: bool
    detail: str = ""  # where it went
    proof: str = ""  # the line of output that shows it
    word: str = ""  # of the call, which a shortened quote must keep
