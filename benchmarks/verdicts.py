"""How often the verdicts are wrong, by a seeded simulation through the real verdict code.

    uv run python benchmarks/verdicts.py

Each case draws sessions until the real threshold opens a finding. The fix is applied, and the verdict is
looked at after every one of 200 later sessions, which is harsher than once a night. A right form is taken to be
known, and every session to try one form or the other, so that the first-try rule gets its best chance to err.
"""

import argparse
import random
from collections.abc import Callable
from functools import cache, partial

from analysis.outcomes.verdict import FIRST_TRIES, count_right_first_tries, verdict_of
from store.records.entry import Verdict
from store.records.finding import Share, StoredOccurrence
from store.records.status import Status, standing_of

LATER_SESSIONS = 200
RATES = (0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9)
look = cache(verdict_of)


def baseline(chance: random.Random, rate: float, first: int, delay: int = 0) -> Share:
    """At least `first` sessions, then until the finding opens, then `delay` more until the owner applies."""
    seen: list[StoredOccurrence] = []
    sessions = 0
    while sessions < first or standing_of(seen, []).status is not Status.OPEN:
        sessions += 1
        if chance.random() < rate:
            seen.append(StoredOccurrence(sessions, sessions, "", session=sessions))
    return Share(len(seen) + sum(chance.random() < rate for _ in range(delay)), sessions + delay)


def first_reached(chance: random.Random, before: Share, rate: float) -> dict[Verdict, int]:
    """After how many sessions each verdict was first given."""
    reached: dict[Verdict, int] = {}
    right_before = [session >= before.hits for session in range(before.sessions)]
    right_since: list[bool] = []
    hits = tries = 0
    for sessions in range(1, LATER_SESSIONS + 1):
        right_since.append(chance.random() >= rate)
        hits += not right_since[-1]
        if sessions <= FIRST_TRIES:
            tries = count_right_first_tries(right_before, right_since) or 0
        reached.setdefault(look(before, Share(hits, sessions), tries), sessions)
    return reached


def share_of(
    verdict: Verdict, before: Callable[[random.Random], Share], rate: float, cases: int, within: int = LATER_SESSIONS
) -> float:
    chance = random.Random(f"{verdict} {rate}")
    return (
        sum(first_reached(chance, before(chance), rate).get(verdict, within + 1) <= within for _ in range(cases))
        / cases
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cases", type=int, default=2000)
    cases = parser.parse_args().cases
    histories = {
        "at opening": (0, 0),
        "1 session later": (0, 1),
        "3 later": (0, 3),
        "10 later": (0, 10),
        "after 20 sessions": (20, 0),
        "after 60": (60, 0),
        "after 100": (100, 0),
    }

    def worst(verdict: Verdict, rate: float, factor: float) -> float:
        return max(
            share_of(verdict, partial(baseline, rate=rate, first=first, delay=delay), rate * factor, cases)
            for first, delay in histories.values()
        )

    print(f"The worst of fixes applied {', '.join(histories)}; {cases} cases each.\n")
    print("| Base rate | `worked`, nothing changed | `worse`, nothing changed | `no_effect`, fell to a quarter |")
    print("| --- | --- | --- | --- |")
    errors: list[float] = []
    for rate in RATES:
        row = (worst(Verdict.WORKED, rate, 1), worst(Verdict.WORSE, rate, 1), worst(Verdict.NO_EFFECT, rate, 0.25))
        errors += row
        print(f"| {rate:.0%} | {' | '.join(f'{error:.1%}' for error in row)} |")
    power = share_of(Verdict.WORKED, partial(baseline, rate=0.3, first=60), 0.03, cases, within=40)
    print(f"\n30% over 60 sessions fell to 3%: `worked` within 40 sessions in {power:.1%}.")
    for rate in (0.05, 0.3, 1.0):
        at_once, later = (
            share_of(Verdict.WORKED, partial(baseline, rate=rate, first=0, delay=delay), 0, cases) for delay in (0, 10)
        )
        print(f"A perfect fix of a {rate:.0%} rate is called `worked` within 200 sessions in {at_once:.1%}", end=" ")
        print(f"on a baseline of two occurrences, and in {later:.1%} with 10 more sessions before the fix.")
    return int(max(errors) > 0.05 or power < 0.8)


if __name__ == "__main__":
    raise SystemExit(main())
