"""The statistics of before and after. `benchmarks/verdicts.py` measures how often they are wrong."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice
from math import exp, lgamma, log

from store.records.entry import Verdict
from store.records.finding import Share
from store.records.policy import SESSIONS_TO_OPEN

# Far below the 5% of errors that we accept, because the question is asked again every night.
_SIGNIFICANCE = 0.007
_RELAPSE_SIGNIFICANCE = 0.002  # it is asked for as long as the fix stands, and it wakes the owner
_LIKELY = 0.1  # enough for a recommendation, which the owner weighs
_FEWEST_SESSIONS = 5
_HORIZON = 500
# Asked only once, of the first sessions after the fix. Two wrong tries and then five right ones come by luck in at
# most 1.5% of cases, whatever the rate.
FIRST_TRIES = 5


def verdict_of(before: Share, since: Share, right_first_tries: int = 0) -> Verdict:
    if right_first_tries >= FIRST_TRIES and not since.hits:
        return Verdict.WORKED
    if since.sessions < _FEWEST_SESSIONS or not before.sessions:
        return Verdict.TOO_EARLY
    if _chance_of_so_few(since, _without_opening(before)) <= _SIGNIFICANCE:
        return Verdict.WORKED
    if _chance_of_so_few(before, since) <= _SIGNIFICANCE / 2:
        return Verdict.WORSE
    return Verdict.NO_EFFECT if _chance_if_halved(before, since) <= _SIGNIFICANCE else Verdict.TOO_EARLY


def count_right_first_tries(before: Iterable[bool], since: Iterable[bool]) -> int | None:
    """How many sessions in a row since the fix began with the right form. Each value says whether one did.

    None: they can prove nothing, because the agent sometimes began rightly before, or has begun wrongly since.
    """
    earlier, first = list(before), list(islice(since, FIRST_TRIES))
    if len(earlier) < SESSIONS_TO_OPEN or any(earlier) or not all(first):
        return None
    return len(first)


def sessions_needed(before: Share, since: Share) -> int | None:
    """About how many more sessions a verdict takes if they go on as so far. None: no number of them will do."""
    rate = since.hits / since.sessions if since.sessions else 0.0
    for more in chain(range(1, 20), range(20, _HORIZON, 5)):
        if verdict_of(before, Share(since.hits + round(rate * more), since.sessions + more)) is not Verdict.TOO_EARLY:
            return more
    return None


def mostly_holds(before: Share, since: Share) -> bool:
    """Whether the rate has at least halved, and that is unlikely to be luck."""
    has_halved = since.hits * before.sessions * 2 <= before.hits * since.sessions
    is_enough = since.sessions >= _FEWEST_SESSIONS and before.sessions > 0
    return is_enough and has_halved and _chance_of_so_few(since, _without_opening(before)) <= _LIKELY


def is_clearly_higher(earlier: Share, later: Share) -> bool:
    return later.hits >= SESSIONS_TO_OPEN and _chance_of_so_few(earlier, later) <= _RELAPSE_SIGNIFICANCE


def _without_opening(before: Share) -> Share:
    """The share less the sessions that opened the finding, whose bad luck proves nothing about its rate."""
    opening = min(before.hits, SESSIONS_TO_OPEN)
    return Share(before.hits - opening, before.sessions - opening)


def _chance_of_so_few(low: Share, high: Share) -> float:
    """Fisher's one-sided test (mid-p): would `low` get so few of the hits if both had one rate?"""
    hits, sessions = low.hits + high.hits, low.sessions + high.sessions
    chances = [
        exp(_log_choose(low.sessions, k) + _log_choose(high.sessions, hits - k) - _log_choose(sessions, hits))
        for k in range(max(hits - high.sessions, 0), low.hits + 1)
    ]
    return sum(chances) - chances[-1] / 2


def _chance_if_halved(before: Share, since: Share) -> float:
    """Would so many of all the hits fall after the fix, had it halved the rate?"""
    hits = before.hits + since.hits
    share = since.sessions / (since.sessions + 2 * before.sessions)
    return sum(
        exp(_log_choose(hits, k) + k * log(share) + (hits - k) * log(1 - share)) for k in range(since.hits, hits + 1)
    )


@lru_cache(maxsize=2**16)
def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
