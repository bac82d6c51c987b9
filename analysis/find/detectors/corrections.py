"""The owner makes the same correction in one session after another.

Code knows a correction only by cheap signs, and two as the same only by their words. In three sessions, the owner's
own words are offered as the rule. A model, which is shown each nominated message, also groups them by what they mean.
Not flagged: a bare "no", and a pasted document.
"""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import chain

from analysis.find.evidence.history import History
from analysis.find.sighting import Occurrence, Sighting, sessions_of
from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.transcript import Transcript
from store.records.detection import OWN_WORDS, Mistake, Remedy
from store.records.event import Event, Kind
from store.records.policy import SESSIONS_TO_OPEN
from store.seconds import HOUR
from store.text import prose
from store.text.clean import folded, one_line
from store.text.redact import MASK

_SEARCHED = 300  # characters at the start of a message; what follows is usually pasted
_FEWEST_WORDS = 3
_SHARED_WORDS = 0.6  # of those in either message
_SESSIONS = 3
_GROUPS_PER_WORD = 250  # a word that more groups have is no rare one, and looking at them all takes quadratic time
_WORD = re.compile(r"[\u3040-\u9fff]|\w{3,}")  # a Chinese or Japanese sign counts as a word


def corrections_in(transcript: Transcript) -> Iterator[Event]:
    """The owner's messages that may correct the agent, or ask for something to hold from now on."""
    for event in transcript.events:
        if event.kind is Kind.HUMAN and prose.has("correction", _opening(event)):
            yield event


def detect(_: list[Attempt], history: History) -> Iterator[Sighting]:
    requests = list(_requests(history))
    for group in grouped([words for words, _ in requests]):
        words, failures = requests[group[0]][0], [requests[index][1] for index in group]
        if sessions_of(failures) >= SESSIONS_TO_OPEN:
            pattern = f"{Mistake.REPEATED_REQUEST}:{'-'.join(sorted(words))[:80]}"
            request = one_line(failures[0].event.text, 80)
            sighting = Sighting(Mistake.REPEATED_REQUEST, pattern, failures, is_proven=False, subject=request)
            if sighting.sessions >= _SESSIONS and (wish := _lasting_wish(failures)):
                sighting.is_proven, sighting.remedy = True, Remedy(OWN_WORDS, new=wish)
            yield sighting


def _lasting_wish(corrections: list[Occurrence]) -> str:
    """The shortest of the messages that says what to do. A message that is resent within an hour is one."""
    messages = [one_line(correction.event.text, _SEARCHED) for correction in corrections]
    wishes = [message for message in messages if prose.has("wish", folded(message)) and MASK not in message]
    times = sorted(correction.event.at for correction in corrections)
    return min(wishes, key=len, default="") if times[-1] - times[0] > HOUR else ""


def _requests(history: History) -> Iterator[tuple[set[str], Occurrence]]:
    """Each correction that is short and telling enough to be compared, with its words."""
    for transcript in history.transcripts:
        for event in corrections_in(transcript):
            words = set(_WORD.findall(_opening(event)))
            if len(words) >= _FEWEST_WORDS and len(event.text) <= _SEARCHED:
                yield words, Occurrence(event, transcript)


def grouped(requests: list[set[str]]) -> list[list[int]]:
    """Put each request's index into the first group whose first request has much the same words.

    Two that are alike share two of the rarest words of each, so only the latest groups with such words are compared.
    """
    frequency = Counter(chain.from_iterable(requests))
    groups: dict[int, list[int]] = {}  # by their first request
    firsts_with: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_GROUPS_PER_WORD))
    for index, words in enumerate(requests):
        may_differ = len(words) - math.ceil(_SHARED_WORDS * len(words))
        rarest = sorted(words, key=lambda word: (frequency[word], word))[: may_differ + 2]
        shared = Counter(chain.from_iterable(firsts_with[word] for word in rarest))
        for first in sorted(first for first, count in shared.items() if count > 1):
            if _are_alike(words, requests[first]):
                groups[first].append(index)
                break
        else:
            groups[index] = [index]
            for word in rarest:
                firsts_with[word].append(index)
    return list(groups.values())


def _opening(message: Event) -> str:
    return folded(message.text[:_SEARCHED]).replace("’", "'").strip()


def _are_alike(one: set[str], other: set[str]) -> bool:
    return len(one & other) >= _SHARED_WORDS * len(one | other)
