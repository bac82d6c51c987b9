"""The option or subcommand that the error itself offers: "did you mean `--dry-run`?", "choose from `add`, `list`".

It needs no rescue, so it also helps where the agent gave up, or changed more than that one word. A program offers
whatever looks alike, so a word counts only if it is the one on offer that means the same, and has worked in these logs.
"""

import re

from analysis.find.evidence.history import History
from analysis.find.sighting import Sighting
from analysis.propose.remedies import replace_word
from analysis.propose.remedies.remedy import RemedyType
from store.records.detection import Mistake, Remedy

NAME = "offered-word"
# An offer runs to the end of its paragraph. These are the words of git, argparse, Click, Cobra, clap and Commander.
_OFFER = re.compile(
    r"(?i)(?:did you mean|choose from|possible options|similar (?:(?:sub)?command|argument)s?)(.*(?:\n[ \t]+\S.*)*)"
)
_WORD = re.compile(r"[\w:+-]+")
_INNER_SEPARATOR = re.compile(r"(?<=\w)[_-]")


def prove(sighting: Sighting, history: History) -> Remedy | None:
    old = sighting.detail
    candidates = set()
    for failure in sighting.occurrences:
        candidates |= {word for word in _offered_in(failure.event.text) if _means_the_same(old, word)}
    if len(candidates) != 1:
        return None
    new = candidates.pop()
    trigger = replace_word.trigger_with(sighting, new)
    if not history.matching(trigger).successes:
        return None
    return Remedy(NAME, old, new, sighting.subject, trigger=trigger)


def _offered_in(output: str) -> list[str]:
    return _WORD.findall(" ".join(_OFFER.findall(output)))


def _means_the_same(old: str, new: str) -> bool:
    """Whether the words are synonyms, or differ only in separators. A plural may act on more, so it does not count."""
    is_respelt = _INNER_SEPARATOR.sub("", old) == _INNER_SEPARATOR.sub("", new)
    # With no rescue, nothing shows that two verbs that write do the same deed.
    is_synonym = any({old, new} <= verbs for verbs in replace_word.READING_SYNONYMS)
    return old != new and (is_respelt or is_synonym)


REMEDY = RemedyType(NAME, (Mistake.REJECTED_WORD,), prove, replace_word.correct)
