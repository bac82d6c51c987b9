import shutil

from tests.support.world import DAY, HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT, World, sh

TOKEN = "ghp_" + "q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6Tg1Ws0Ye4Ua7P"


def test_an_analysis_leaves_every_byte_of_the_workspace_and_a_second_changes_nothing(world):
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    before = world.snapshot()

    first = world.analyse(), world.pushes(), world.audit()

    assert [len(part) for part in first] == [2, 1, 2]
    assert (world.analyse(), world.pushes(), world.audit()) == first
    assert world.snapshot() == before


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
        assert " · home: " in world.review().text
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
    shown = owner.text + owner.tap("Evidence").text + owner.tap("Back").tap("Apply").text
    shown += owner.type(f"reject: {TOKEN}").text

    assert f"skills/plants/bin/water.sh due`, with the key {TOKEN}" in world.read(SKILL)
    files = [path for path in world.state.rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files).decode(errors="replace")
    assert model.requests
    assert TOKEN[4:14] not in stored + shown + world.git("log") + "".join(request.prompt for request in model.requests)
    assert {path.stat().st_mode & 0o077 for path in [world.state, *files]} == {0}
