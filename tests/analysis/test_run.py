import shutil

from analysis import signals
from analysis.detect import detect
from analysis.signals import failures
from analysis.signals.detector import Detector, one_group_per_pattern
from tests.support.world import DAY, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, World, sh

TOKEN = "ghp_" + "q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6Tg1Ws0Ye4Ua7P"


def regroup(world, monkeypatch, pattern_of):
    """A later version's detector, under another name, that sorts the same failures otherwise."""

    def scan(transcript):
        for sighting in failures.scan(transcript):
            sighting.pattern = pattern_of(sighting)
            yield sighting

    monkeypatch.setattr(signals, "VERSION", "later")
    detectors = [Detector("renamed", scan, one_group_per_pattern)]
    world.within(lambda app: detect(app.db, app.config.workspaces[0], float("inf"), detectors))
    return [(finding["id"], finding["status"], finding["occurrences"]) for finding in world.findings()]


def test_an_analysis_leaves_every_byte_of_the_workspace_and_a_second_changes_nothing(world):
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    before = world.snapshot()

    first = world.analyse(), world.pushes(), world.audit()

    assert [len(part) for part in first] == [2, 1, 2]
    assert (world.analyse(), world.pushes(), world.audit()) == first
    assert world.snapshot() == before


def test_a_renamed_pattern_keeps_its_id(world, monkeypatch):
    finding = world.opened(*MISLED)
    assert regroup(world, monkeypatch, lambda _: "new name") == [(finding["id"], "open", 2)]


def test_a_rejection_wins_a_merge_and_no_count_doubles(world, monkeypatch):
    world.chats(3, *MISLED, ago=HOUR)
    world.chats(2, *STALE_EDIT, ago=HOUR)
    world.analyse()
    world.review().tap("Skip").type("reject: fine by me")
    [rejected] = world.findings("rejected")
    assert regroup(world, monkeypatch, lambda _: "all in one") == [(rejected["id"], "rejected", 5)]


def test_no_part_of_a_split_rejected_finding_comes_back(world, monkeypatch):
    world.chats(2, *MISLED, ago=HOUR)
    rejected = world.opened(*MISLED)
    world.review().type("reject: fine by me")
    assert regroup(world, monkeypatch, lambda sighting: f"half {sighting.event.thread > 'telegram:2'}") == [
        (rejected["id"], "rejected", 4)
    ]


def test_of_a_split_open_finding_the_larger_part_keeps_the_id(world, monkeypatch):
    world.chat(*MISLED, ago=HOUR)
    finding = world.opened(*MISLED)
    larger, smaller = regroup(world, monkeypatch, lambda sighting: f"part {sighting.event.thread > 'telegram:1'}")
    assert (larger, smaller[1:]) == ((finding["id"], "open", 2), ("watch", 1))


def test_a_rejected_finding_is_still_counted_and_never_pushed_again(world):
    finding = world.opened(*MISLED)
    world.review().type("reject: fine by me")
    world.chats(3, *MISLED)
    assert world.analyse() == []
    assert (world.finding(finding["id"])["occurrences"], len(world.pushes())) == (5, 1)


def test_sightings_add_up_across_runs_and_windows(world):
    world.chat(*MISLED, ago=30 * DAY)
    assert world.analyse("--window-days", 40) == []
    world.chat(*MISLED)
    assert [finding["occurrences"] for finding in world.analyse()] == [2]


def test_one_broken_workspace_does_not_stop_the_others_and_is_told_once(world, tmp_path):
    (tmp_path / "other").mkdir()
    other = World(tmp_path / "other")
    world.table["workspace"].insert(0, {"name": "shed", "path": str(other.path)})
    world.configure()
    other.chats(2, *STALE_EDIT, ago=HOUR)
    world.chats(2, *STALE_EDIT, ago=HOUR)

    def troubles():
        return [trouble.what.key for push in world.pushes() for trouble in push.troubles]

    for expected in (1, 2):  # recovery resets it
        shutil.move(other.path, tmp_path / "away")
        assert [world.cli("analyze").code for _ in range(2)] == [1, 1]
        assert troubles() == ["workspace-missing"] * expected
        assert "Workspace: home" in world.review().text
        shutil.move(tmp_path / "away", other.path)
        assert {finding["workspace"] for finding in world.analyse()} == {"home", "shed"}


def test_the_report_has_the_window_the_evidence_the_diff_and_the_rate(world):
    world.chats(2, sh("date"), ago=HOUR)
    world.opened(*MISLED)
    [report] = (world.state / "results").glob("*_reflect.md")
    for part in ("Window: since", "4 sessions", "cannot open bin/water.sh", "+See what is due", "50 per 100 sessions"):
        assert part in report.read_text()


def test_no_secret_is_stored_sent_or_committed_and_state_is_private(world, model):
    model.answer = {"findings": [], "answers": [{"verdict": "mistake", "diagnosis": f"It uses {TOKEN}."}]}
    world.write(SKILL, SKILL_TEXT.replace("due`.", f"due`, with the key {TOKEN}."))
    world.commit(SKILL)
    world.chats(
        2,
        *MISLED,
        sh(f"TOKEN={TOKEN} frob", "sh: 1: frob: not found", 127),
        sh("env", f"KEY={TOKEN}"),
        prompt=f"Use {TOKEN}",
        ago=HOUR,
    )
    world.cli("analyze")
    owner = world.review()
    shown = owner.text + owner.tap("Evidence").text + owner.tap("Apply").text + owner.type(f"reject: {TOKEN}").text

    assert f"skills/plants/bin/water.sh due`, with the key {TOKEN}" in world.read(SKILL)
    files = [path for path in world.state.rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files).decode(errors="replace")
    assert model.requests
    assert TOKEN[4:14] not in stored + shown + world.git("log") + "".join(request.prompt for request in model.requests)
    assert {path.stat().st_mode & 0o077 for path in [world.state, *files]} == {0}
