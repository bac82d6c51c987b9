"""A finding keeps its id and its decisions when the analysis regroups, but only for the same claim."""

import pytest

from analysis.find import detectors
from analysis.find.detectors import missing_paths
from analysis.find.sighting import Sighting
from store.records.detection import Detection, Mistake, Remedy
from store.records.finding import Severity
from store.sqlite import findings
from tests.support.world import HOUR, MISLED, sh

WRAPPED = (sh("trim bun test", "error: unrecognized subcommand 'bun'", 2), sh("bun test"))


def regrouped(world, monkeypatch, pattern_of):
    """A later version's detector, under another name, that sorts the same failures otherwise."""

    def detect(attempts, history):
        for sighting in missing_paths.detect(attempts, history):
            for pattern in {pattern_of(failure) for failure in sighting.occurrences}:
                own = [failure for failure in sighting.occurrences if pattern_of(failure) == pattern]
                yield Sighting(sighting.mistake, pattern, own, subject=sighting.subject)

    monkeypatch.setattr(detectors, "VERSION", "later")
    monkeypatch.setattr("analysis.find.detectors.DETECTORS", {"renamed": detect})
    world.analyse()
    return [(finding["id"], finding["status"], finding["occurrences"]) for finding in world.findings()]


def as_first_version(world, finding_id, detection):
    """The finding as the upgrade leaves one of the old catch-all kind."""

    async def rewrite(app):
        await findings.update(
            app.db,
            finding_id,
            source="failures",
            pattern="failing-call:old",
            detection=detection,
            severity=Severity.LOW,
            exposure=(),
        )
        await app.db.run("UPDATE patterns SET pattern = 'failing-call:old' WHERE finding = ?", finding_id)

    world.within(rewrite)
    world.chat(sh("date"))


def test_a_renamed_pattern_keeps_its_id(world, monkeypatch):
    finding = world.opened(*MISLED)
    assert regrouped(world, monkeypatch, lambda _: "new name") == [(finding["id"], "open", 2)]


def test_no_part_of_a_split_rejected_finding_comes_back(world, monkeypatch):
    world.chats(2, *MISLED, ago=HOUR)
    rejected = world.opened(*MISLED)
    world.review().type("reject: fine by me")
    halves = regrouped(world, monkeypatch, lambda failure: f"half {failure.event.thread > 'telegram:2'}")
    assert halves == [(rejected["id"], "rejected", 4)]


def test_of_a_split_open_finding_the_larger_part_keeps_the_id(world, monkeypatch):
    world.chat(*MISLED, ago=HOUR)
    finding = world.opened(*MISLED)
    larger, smaller = regrouped(world, monkeypatch, lambda failure: f"part {failure.event.thread > 'telegram:1'}")
    assert (larger, smaller[1:]) == ((finding["id"], "open", 2), ("watch", 1))


@pytest.mark.parametrize(
    ("remedy", "statuses"),
    [
        (Remedy("retired", "trim bun", "bun"), ["rejected"]),
        (Remedy("retired", "test", "test --bail"), ["open", "rejected"]),
        (None, ["open", "rejected"]),
    ],
    ids=["the same fix", "another fix", "known to fail"],
)
def test_an_old_rejection_passes_only_to_the_same_claim(world, remedy, statuses):
    old = world.opened(*WRAPPED)
    world.review().type("reject: nonsense")
    as_first_version(world, old["id"], Detection(mistake=Mistake.RETIRED, subject="trim", remedy=remedy))

    world.analyse()

    assert [finding["status"] for finding in world.findings()] == statuses
    assert world.finding(old["id"])["status"] == "rejected"


def test_an_unsupported_finding_closes_quietly_and_its_commit_can_be_reverted(world, monkeypatch):
    world.chats(2, *MISLED, *WRAPPED, ago=HOUR)
    world.analyse()
    before = world.snapshot()
    world.review().tap("Apply")
    monkeypatch.setattr(detectors, "VERSION", "later")
    monkeypatch.setattr("analysis.find.detectors.DETECTORS", {})

    assert (world.analyse(), len(world.pushes())) == ([], 1)
    assert world.cli("revert", world.git("rev-parse", "--short", "HEAD")).code == 0
    assert world.analyse() == []
    assert [path for path, data in before.items() if path.suffix == ".md" and path.read_bytes() != data] == []
