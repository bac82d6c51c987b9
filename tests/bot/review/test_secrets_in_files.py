"""An instruction file that holds a secret near the line that a fix changes."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from analysis.workspace import fragments, placement
from analysis.workspace.instructions import Instructions
from bot.app.export import export
from store.files import patching
from store.files.patching import Document
from store.records.patch import Patch
from store.sqlite.cases import live_cases
from store.text.problem import Problem
from tests.support.world import HOUR, MISLED, REFLECT, SKILL, STALE_EDIT, sh

HEAD = "---\nname: plants\n---\n\n# Plants\n\n"
WRONG, RIGHT = "sh bin/water.sh due", "sh skills/plants/bin/water.sh due"
TABLE = f"""| Task | Command | password |
|---|---|---|
| feed | `sh feed.sh` | primroses |
| see what is due | `{WRONG}` | foxgloves |
| prune | `sh prune.sh` | snowdrops |
"""
FLOWERS = ("primroses", "foxgloves", "snowdrops")
LINE = f"- Run `{WRONG} --password Foxglove77` daily.\n"


def check(patch, text):
    return patching.check(patch, Document.of(text.encode()))


def source_of(world, text):
    world.write("AGENTS.md", text)
    return world.within(_source)


async def _source(app):
    return Instructions(app.config.workspaces[0]).sources["AGENTS.md"]


def exported(world, against=None):
    async def work(app):
        return await export(await live_cases(app.db), world.path, against)

    return world.within(work)


def git_apply(folder, patch):
    subprocess.run(["git", "apply"], cwd=folder, input=patch, capture_output=True, check=True)


def test_a_row_is_corrected_and_its_password_is_in_no_patch_or_diff(world):
    source = source_of(world, TABLE)
    patch = placement.rewritten(source, {3: [TABLE.split("\n")[3].replace(WRONG, RIGHT)]})

    change = check(patch, TABLE)

    assert change.text == TABLE.replace(WRONG, RIGHT)
    shown = json.dumps([patch.old_text, patch.new_text, change.diff, change.unified, change.for_git_apply])
    assert RIGHT in change.diff
    assert not any(flower in shown for flower in FLOWERS)


@pytest.mark.parametrize("after", ["", "\nBe brief.\n"], ids=["at the end", "before more text"])
@pytest.mark.parametrize("text", [TABLE, "- password: primroses\n"], ids=["table", "list"])
@pytest.mark.parametrize("above", [False, True])
def test_a_rule_is_placed_beside_a_secret(world, text, after, above):
    source = source_of(world, f"# Garden\n\n{text}{after}")

    patch = placement.beside(source, 2, "Water first.", above=above)

    change = check(patch, source.text)
    kept = [line for line in change.text.split("\n") if line and "Water first." not in line]
    assert kept == [line for line in source.text.split("\n") if line]
    assert (change.text.index("Water first.") < change.text.index("primroses")) is above
    assert patch.wording.removeprefix("- ") == "Water first."
    assert not any(flower in f"{patch} {change.diff} {change.for_git_apply}" for flower in FLOWERS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("`sh feed.sh` | primroses", "`sh food.sh` | primroses"),
        ("", "| sow | `sh sow.sh` | bluebells |\n"),
        ("| password |", "| note |"),
        ("sh feed.sh", "sh feed.sh [redacted]"),
    ],
    ids=["holds a cell", "adds a cell", "uncovers the column", "writes a mask"],
)
def test_a_patch_that_touches_a_column_of_secrets_is_refused(old, new):
    with pytest.raises(Problem, match="patch-holds-secret"):
        check(Patch("f", old, new), TABLE)


@pytest.mark.parametrize("ends", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "patch"),
    [
        ("a\npassword: primroses\nold\nb\nc\n", Patch("f", "old", "new")),
        ("a\nold\nb\npassword: primroses\n", Patch("f", "old", "new")),
        ("old\nb\npassword: primroses\nc\nend\n", Patch("f", "", "new\n")),
        (TABLE, Patch("f", "", "\nA rule.\n")),
    ],
    ids=["above", "below", "at the end", "under a table"],
)
def test_a_patch_near_a_secret_applies_elsewhere_and_does_not_show_it(tmp_path, text, patch, ends):
    text = text.replace("\n", ends)
    change = check(patch, text)
    (tmp_path / "f").write_bytes(text.encode())

    git_apply(tmp_path, change.for_git_apply.encode())

    assert (tmp_path / "f").read_bytes() == change.after
    assert not any(flower in change.for_git_apply for flower in FLOWERS)


def test_there_is_no_patch_for_git_where_it_would_need_the_secret():
    assert check(Patch("f", "old", "new"), "old\npassword: primroses\n").for_git_apply == ""
    assert check(Patch("f", "", "new\n"), "password: primroses\n").for_git_apply == ""


@pytest.mark.parametrize("typed", ["[redacted]", "Foxglove77"], ids=["the mask", "the secret"])
def test_a_line_with_a_secret_is_reworded_whole(world, typed):
    source = source_of(world, LINE)
    patch = placement.rewritten(source, {0: [LINE.rstrip().replace(WRONG, RIGHT)]})
    assert fragments.shown_wording(patch, LINE) == f"- Run `{RIGHT} --password [redacted]` daily."

    edited = fragments.reworded(patch, LINE, f"- Always run `{RIGHT} --password {typed}` daily.")

    assert check(edited, LINE).text == f"- Always run `{RIGHT} --password Foxglove77` daily.\n"
    assert "Foxglove" not in str(edited)


def test_an_export_leaves_out_a_row_with_a_password(world):
    world.write(SKILL, HEAD + TABLE)
    world.opened(*MISLED)
    world.review().tap("Apply")
    assert world.read(SKILL) == HEAD + TABLE.replace(WRONG, RIGHT)

    result = exported(world)

    assert (result.diff, len(result.misfits)) == (b"", 1)


def test_an_export_makes_no_stub_of_a_file_that_the_source_lacks(world):
    shutil.copytree(world.path / "skills", world.home / "source" / "skills")
    world.opened(*STALE_EDIT)
    world.review().tap("Apply")

    command = [*REFLECT, "--config", world.config_path, "export", "--against", world.home / "source"]
    result = subprocess.run(command, capture_output=True)

    assert (result.returncode, result.stdout) == (1, b"")
    assert b"has no AGENTS.md" in result.stderr.replace(b"`", b"")


def test_an_export_creates_a_file_that_the_fix_created(world):
    (source := world.home / "source").mkdir()
    (world.path / "AGENTS.md").unlink()
    world.opened(*STALE_EDIT)
    world.review().tap("Apply")

    git_apply(source, exported(world, source).diff)

    assert (source / "AGENTS.md").read_text() == world.read("AGENTS.md")


def test_a_password_in_a_table_reaches_no_card_state_or_json(world):
    world.write(SKILL, HEAD + TABLE)
    world.configure(workspace={"deployed": ["skills/**"]})
    finding = world.opened(*MISLED)
    owner = world.review()
    shown = [owner.text, json.dumps(finding), owner.tap("Edit").text, repr(owner.tap("Back").tap("Apply").cards)]

    assert world.read(SKILL) == HEAD + TABLE.replace(WRONG, RIGHT)
    stored = [path.read_bytes().decode(errors="replace") for path in world.state.rglob("*") if path.is_file()]
    assert not any(flower in text for flower in FLOWERS for text in [*shown, *stored])


def test_a_key_that_its_error_echoes_reaches_no_card_state_or_commit(world):
    key = "9f8e7d6c5b4a39281706f5e4d3c2b1a0"
    world.chats(3, sh(f"wx --api-key {key} now", f"Error: {key} is not a valid API key", 1), ago=HOUR)
    world.analyse()
    owner = world.review()
    shown = [owner.text, owner.tap("Edit").type("Ask me for the weather key.").tap("Apply").text]

    assert "Ask me" in world.git("show")
    stored = [path.read_bytes().decode(errors="replace") for path in world.state.rglob("*") if path.is_file()]
    assert not any(key[:8] in text for text in [*shown, *stored, world.git("log")])


def test_edit_shows_the_whole_line_and_commits_what_was_typed(world):
    world.write(SKILL, HEAD + LINE)
    world.opened(*MISLED)
    owner = world.review().tap("Edit")
    assert f"- Run `{RIGHT} --password [redacted]` daily." in owner.text

    owner.type(f"- Always run `{RIGHT} --password [redacted]` daily.").tap("Apply")

    assert world.read(SKILL) == f"{HEAD}- Always run `{RIGHT} --password Foxglove77` daily.\n"


def test_an_export_passes_over_a_fix_to_a_job(world):
    world.opened(*MISLED)
    world.review().tap("Apply")
    with closing(sqlite3.connect(world.state / "reflect.db")) as database, database:
        for table in ("patches", "journal"):
            database.execute(f"UPDATE {table} SET body = json_set(body, '$.file', 'job:a1')")

    result = exported(world, world.path)

    assert (result.diff, result.misfits, result.absent) == (b"", [], [])
