import pytest

from store.records.detection import Support
from store.records.entry import Entry, Verb
from store.records.finding import StoredOccurrence
from store.records.status import standing_of

OPENED = [(1, "a"), (2, "b")]
FIXED = [(3, Verb.ANNOUNCED), (10, Verb.APPLIED)]
BACK = [*OPENED, (20, "c")]
WORKED = (15, Verb.MEASURED, {"note": "worked"})

TABLE = {
    "one occurrence": ([(1, "a")], [], "watch"),
    "twice in one session": ([(1, "a"), (2, "a")], [], "watch"),
    "two sessions": (OPENED, [], "open push"),
    "pushed once": (BACK, [(3, Verb.ANNOUNCED)], "open"),
    "held before it opened": (OPENED, [(3, Verb.HELD)], "watch"),
    "held too late": (OPENED, [(3, Verb.ANNOUNCED), (4, Verb.HELD)], "open"),
    "released": (OPENED, [(3, Verb.HELD), (4, Verb.RELEASED)], "open push"),
    "not yet matched": (OPENED, [(1, Verb.NAMED)], "watch"),
    "matched": (OPENED, [(1, Verb.NAMED), (2, Verb.MATCHED)], "open push"),
    "applied": (OPENED, FIXED, "applied"),
    "again before the file was reloaded": ([*OPENED, (20, "c", 9)], FIXED, "applied"),
    "again after": (BACK, FIXED, "open regression push"),
    "a regression is pushed once": (BACK, [*FIXED, (21, Verb.ANNOUNCED)], "open regression"),
    "again after it worked": (BACK, [*FIXED, WORKED], "applied"),
    "good enough": (BACK, [*FIXED, (21, Verb.ANNOUNCED), (22, Verb.GOOD_ENOUGH)], "applied"),
    "clearly worse again": (BACK, [*FIXED, WORKED, (30, Verb.RELAPSED)], "open regression push"),
    "no effect after good enough": (
        BACK,
        [*FIXED, (22, Verb.GOOD_ENOUGH), (30, Verb.MEASURED, {"note": "no_effect"})],
        "open regression",
    ),
    "overwritten": (OPENED, [*FIXED, (15, Verb.OVERWRITTEN)], "applied push"),
    "a loss is pushed once": (BACK, [*FIXED, (15, Verb.OVERWRITTEN), (16, Verb.ANNOUNCED)], "open regression"),
    "left out": (BACK, [*FIXED, (15, Verb.OVERWRITTEN), (16, Verb.ANNOUNCED), (21, Verb.LEFT_OUT)], "applied"),
    "left out, and back": (
        BACK,
        [*FIXED, (15, Verb.OVERWRITTEN), (16, Verb.ANNOUNCED), (17, Verb.LEFT_OUT)],
        "open regression push",
    ),
    "already handled": (OPENED, [(3, Verb.ANNOUNCED), (10, Verb.HANDLED)], "applied"),
    "handled, and back": (BACK, [(3, Verb.ANNOUNCED), (10, Verb.HANDLED)], "open regression push"),
    "on the owner's word": ([], [(3, Verb.OPENED)], "open"),
    "overwritten, and back": (
        BACK,
        [*FIXED, WORKED, (21, Verb.OVERWRITTEN, {"last_intact": 16})],
        "open regression push",
    ),
    "overwritten after a tolerated slip": (
        BACK,
        [*FIXED, WORKED, (30, Verb.OVERWRITTEN, {"last_intact": 25})],
        "applied push",
    ),
    "skipped": (OPENED, [(3, Verb.ANNOUNCED), (4, Verb.SKIPPED)], "open"),
    "rejected": (BACK, [(3, Verb.REJECTED)], "rejected"),
    "a rejection outlasts a merged fix": (BACK, [(3, Verb.REJECTED), (10, Verb.APPLIED)], "rejected"),
    "rejection undone": (
        OPENED,
        [(3, Verb.ANNOUNCED), (4, Verb.REJECTED), (5, Verb.UNREJECTED, {"undoes": 2})],
        "open",
    ),
    "reverted": (BACK, [*FIXED, (11, Verb.REVERTED, {"undoes": 2})], "open"),
    "removed": (BACK, [*FIXED, (30, Verb.REMOVED)], "open"),
    "an escalation reverted": (
        BACK,
        [*FIXED, (30, Verb.APPLIED), (31, Verb.REVERTED, {"undoes": 3})],
        "open regression",
    ),
    "put back, and that reverted": (
        OPENED,
        [*FIXED, (15, Verb.OVERWRITTEN), (16, Verb.APPLIED), (17, Verb.REVERTED, {"undoes": 4})],
        "open",
    ),
    "a job paused": (OPENED, [(3, Verb.ANNOUNCED), (10, Verb.PAUSED)], "applied"),
    "collected before the fix, whatever its time": (BACK, [(10, Verb.APPLIED, {"last_event": 20})], "applied"),
}

FIRST_FILE = (10, Verb.APPLIED, {"file": "a.md"})
BOTH_FILES = [FIRST_FILE, (11, Verb.APPLIED, {"file": "b.md"})]

WITH_SUPPORT = {
    "unproven": (OPENED, [], Support.UNPROVEN, "watch"),
    "over": (OPENED, [(3, Verb.ANNOUNCED)], Support.OVER, "watch"),
    "back after a fix, and over since": (BACK, FIXED, Support.OVER, "applied"),
    "back after a fix, though unproven": (BACK, FIXED, Support.UNPROVEN, "open regression push"),
    "on the owner's word, though unproven": (OPENED, [(3, Verb.OPENED)], Support.UNPROVEN, "open"),
    "on the owner's word, but over": (OPENED, [(3, Verb.OPENED)], Support.OVER, "watch"),
    "reverted, but over": (OPENED, [*FIXED, (11, Verb.REVERTED, {"undoes": 2})], Support.OVER, "watch"),
}

IN_TWO_FILES = {
    "one corrected": ([FIRST_FILE], "open"),
    "both corrected": (BOTH_FILES, "applied"),
    "the second reverted": ([*BOTH_FILES, (12, Verb.REVERTED, {"undoes": 2})], "open"),
    "the first reverted": ([*BOTH_FILES, (12, Verb.REVERTED, {"undoes": 1})], "open"),
    "reverted, and handled": ([*BOTH_FILES, (12, Verb.REVERTED, {"undoes": 2}), (13, Verb.HANDLED)], "applied"),
}


def described(seen, decided, **known):
    occurrences = [
        StoredOccurrence(at, at, "", at=at, loaded_at=[at, *load][-1], session=name) for at, name, *load in seen
    ]
    journal = [Entry(verb, "f", at, id=n, **dict(*more)) for n, (at, verb, *more) in enumerate(decided, 1)]

    standing = standing_of(occurrences, journal, **known)

    flags = {standing.status: True, "regression": standing.regression, "push": standing.push_due}
    return " ".join(word for word, holds in flags.items() if holds)


@pytest.mark.parametrize(("seen", "decided", "expected"), TABLE.values(), ids=TABLE)
def test_the_table(seen, decided, expected):
    assert described(seen, decided) == expected


@pytest.mark.parametrize(("seen", "decided", "support", "expected"), WITH_SUPPORT.values(), ids=WITH_SUPPORT)
def test_how_far_the_logs_bear_it_out(seen, decided, support, expected):
    assert described(seen, decided, support=support) == expected


@pytest.mark.parametrize(("decided", "expected"), IN_TWO_FILES.values(), ids=IN_TWO_FILES)
def test_a_wrong_line_in_two_files(decided, expected):
    assert described(OPENED, decided, uncorrected=["b.md"]) == expected
