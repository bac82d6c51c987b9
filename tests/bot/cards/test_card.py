import pytest

from bot.cards.diff import readable
from store.records.finding import MODEL, Severity
from store.sqlite import findings
from tests.support.world import HOUR, MISLED, SKILL, SKILL_TEXT, STALE_EDIT


def test_a_usual_card_is_short_and_has_two_rows_of_buttons(world):
    world.commit(SKILL)
    world.opened(*MISLED)
    owner = world.review()
    assert owner.text.split("\n")[1:3] == [
        "Failed 2 of 2 times, in 2 sessions · last " + owner.text.split("\n")[1].rpartition(" ")[2],
        "`skills/plants/bin/water.sh` worked 2 times.",
    ]
    assert owner.text.endswith("Odds ~60%, an estimate · corrects a wrong line")
    assert len(owner.text) <= 550
    assert [len(row) for row in owner.card.buttons] == [3, 3]


def test_a_branch_is_named_while_it_is_news(world):
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    world.analyse()
    world.git("checkout", "-qb", "trial")
    assert "branch `trial`" in (owner := world.review()).text
    assert "branch" not in owner.tap("Apply").text
    world.git("checkout", "-qB", "main")
    assert "branch `main`" in world.review().text


@pytest.mark.parametrize(
    ("diff", "shown"),
    [
        ("-- List\n+- Lists", "- • List\n+ • Lists"),
        ("+\n+## Rules\n+\n+- One", "+ ## Rules\n+ • One"),
        (
            "-To list all that is due this week, run `due` first, and then tell the user about it.\n"
            "+To list all that is due this week, run `bin/due` first, and then tell the user about it.",
            "- …week, run `due` first, and…\n+ …week, run `bin/due` first, and…",
        ),
    ],
)
def test_a_diff_shows_what_changed(diff, shown):
    assert readable(diff) == shown


def test_a_card_says_that_the_next_file_follows(world):
    world.write("skills/herbs/SKILL.md", SKILL_TEXT)
    world.opened(*MISLED)
    assert "`skills/herbs/SKILL.md`, which comes next" in (owner := world.review()).text
    assert "the last file with the same wrong line" in owner.tap("Apply").text


def test_a_severe_single_sighting_of_the_models_leads_the_status_and_the_report(world):
    world.chat(*STALE_EDIT, ago=HOUR)
    world.analyse()
    [finding] = world.findings("watch")

    async def make_grave(app):
        await findings.update(app.db, finding["id"], source=MODEL, severity=Severity.HIGH, title="Deletes notes")

    world.within(make_grave)
    world.analyse()
    [report] = (world.state / "results").glob("*.md")
    assert "❗ Deletes notes" in report.read_text().split("\n")[3]
    assert "❗ Deletes notes" in world.review().type("status").text.split("\n")[2]
