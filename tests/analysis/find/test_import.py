import json

import pytest

from tests.support.world import AGENTS_TEXT, HOUR, MISLED, STALE_EDIT

REJECTED = {
    "id": "f1",
    "pattern": "Wrong Script Path",
    "status": "rejected",
    "rejected": {"at": "2026-08-01T10:00:00", "reason": "I like it"},
}
SURE = {"evidence": [{"when": "2026-07-30 evening", "what": "sh: cannot open bin/water.sh: No such file"}]}


def take_over(world, *records, encoding="utf-8", end="\n"):
    lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
    (path := world.home / "findings.jsonl").write_bytes("".join(line + end for line in lines).encode(encoding))
    return world.cli("import", path)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", "\r\n")])
def test_a_rejection_in_any_record_wins_and_importing_twice_changes_nothing(world, encoding, end):
    records = [
        REJECTED,
        {
            "pattern": "wrong-script-path",
            "status": "open",
            "occurrences": 9,
            "sessions_affected": 4,
            "skipped": {"count": 2},
        },
    ]
    assert take_over(world, *records, encoding=encoding, end=end).code == 0
    [finding], audit = world.findings(), world.audit()

    take_over(world, *records)

    assert (finding["status"], finding["occurrences"], finding["imported"]) == (
        "rejected",
        0,
        {"occurrences": 9, "sessions": 4},
    )
    assert (world.findings(), world.audit()) == ([finding], audit)


def test_a_bad_line_costs_only_itself(world):
    result = take_over(
        world,
        "{torn",
        {"pattern": None},
        REJECTED,
        {"pattern": "odd", "applied": [], "patch": 5, "occurrences": "many"},
    )
    assert "2 (1, 2)" in result.err
    assert len(world.findings()) == 2


def test_a_fix_with_an_ambiguous_date_stops_the_import(world):
    result = take_over(world, REJECTED, {"pattern": "p", "applied": {"at": "01/02/2026", "sha": "abcdef1"}})
    assert (result.code, "01/02/2026" in result.err, world.findings()) == (1, True, [])


def test_an_applied_fix_stays_revertible(world):
    world.commit("AGENTS.md")
    world.write("AGENTS.md", AGENTS_TEXT + "- Be polite.\n")
    world.commit("AGENTS.md")
    sha = world.git("rev-parse", "--short", "HEAD")
    take_over(
        world,
        {"pattern": "rude", "status": "applied", "applied": {"at": "2026-08-01", "sha": sha, "file": "AGENTS.md"}},
    )

    assert world.findings()[0]["status"] == "applied"
    assert world.cli("revert", sha).code == 0
    assert world.read("AGENTS.md") == AGENTS_TEXT


def test_a_sure_match_keeps_a_detectors_finding_rejected(world):
    take_over(world, REJECTED | SURE | {"occurrences": 9})
    world.chats(2, *MISLED, ago=HOUR)
    assert world.analyse() == []
    assert [(finding["status"], finding["occurrences"]) for finding in world.findings()] == [("rejected", 2)]
    assert world.pushes() == []


@pytest.mark.parametrize(("answer", "still_open"), [("Same", 0), ("different", 1)])
def test_the_owner_settles_a_doubtful_match(world, answer, still_open):
    take_over(world, REJECTED | {"pattern": "water-script-path"})
    world.opened(*MISLED)
    owner = world.review()
    assert "rejected (I like it)" in owner.text

    owner.tap(answer)

    assert len(world.analyse()) == still_open
    assert "imported finding" not in world.review().text


def test_an_unrelated_pattern_is_not_brought_up(world):
    take_over(world, REJECTED | SURE)
    world.opened(*STALE_EDIT)
    assert "imported finding" not in world.review().text


def test_the_model_knows_imported_patterns(world, model):
    model.answer = {"findings": []}
    take_over(world, REJECTED)
    world.chat(*MISLED, ago=HOUR)
    world.analyse()
    assert "rejected by the owner: I like it" in model.requests[0].prompt


@pytest.mark.parametrize(("old_text", "status"), [("Be brief.", "open"), ("No longer there.", "watch")])
def test_an_open_finding_keeps_its_diagnosis_and_is_reviewed_if_its_patch_fits(world, old_text, status):
    patch = {"file": "AGENTS.md", "old_text": old_text, "new_text": f"{old_text}\nAct first."}
    diagnosis = "It promises and stops. No call follows."
    for _ in range(2):
        take_over(world, {"pattern": "no-action", "status": "open", "diagnosis": diagnosis, "patch": patch})
    world.analyse()
    [finding] = world.findings()
    assert (finding["title"], finding["diagnosis"], finding["status"]) == ("It promises and stops", diagnosis, status)
    world.review().type("ok")
    assert ("Act first." in world.read("AGENTS.md")) == (status == "open")
