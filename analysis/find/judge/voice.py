"""How the owner is spoken to, so that the model can read a card as it stands and write in the same language."""

from collections.abc import Callable
from dataclasses import dataclass

from store.records.case import Case


def _stored_title(case: Case) -> str:
    return case.finding.title or case.finding.pattern


@dataclass(frozen=True)
class Voice:
    language: str = "English"  # as a model would name it
    title: Callable[[Case], str] = _stored_title
    advice: Callable[[Case], str] = lambda _: ""
