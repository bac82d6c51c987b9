from analysis.workspace.instructions import Instructions
from bot.app.refresh import refresh_patch
from bot.cards.finding_card import finding_card
from tests.support.world import MISLED, SKILL, SKILL_TEXT


def test_refreshing_redrafts_a_patch_that_no_longer_fits_and_rendering_writes_nothing(world):
    finding = world.opened(*MISLED)
    world.write(SKILL, SKILL_TEXT.replace("See what is due", "Look at what is due"))

    async def work(app):
        case, _ = await refresh_patch(app, finding["id"])
        before = await app.db.value("SELECT total_changes()")
        await finding_card(app, case, Instructions(app.workspace_of(case)), "1/1", "token")
        return await app.db.value("SELECT total_changes()") - before

    assert world.within(work) == 0
    assert "Look at what is due" in world.finding(finding["id"])["patch"]["new_text"]
