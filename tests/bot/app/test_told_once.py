import logging
import shutil

from tests.support.world import HOUR, MISLED, World


def test_analysing_one_workspace_forgets_only_its_own_troubles(world, tmp_path):
    (tmp_path / "other").mkdir()
    other = World(tmp_path / "other")
    world.table["workspace"].append({"name": "home shed", "path": str(other.path)})
    world.configure()
    world.chat(ago=HOUR)
    other.chat(ago=HOUR)

    def told_after(*flags):
        world.cli("analyze", *flags)
        return [trouble.cause for push in world.pushes() for trouble in push.troubles]

    shutil.move(other.path, tmp_path / "away")
    assert told_after() == told_after("--workspace", "home") == told_after() == ["home shed workspace-missing"]
    shutil.move(tmp_path / "away", other.path)
    told_after("--workspace", "home shed")
    shutil.move(other.path, tmp_path / "away")
    assert told_after() == ["home shed workspace-missing"] * 2


def test_a_problem_of_recovery_is_logged_once_for_as_long_as_it_lasts(world, caplog):
    world.opened(*MISLED)
    log = world.state / "log" / "reflect.log"

    async def work(app):
        counts = []
        logging.getLogger().addHandler(caplog.handler)  # a command has set the log up anew
        caplog.clear()
        for _ in range(2):
            log.unlink()
            log.mkdir()
            await app.db.forget("audit log written up to")
            for _ in range(3):
                await app.recover()
            counts.append(len(caplog.records))
            log.rmdir()
            await app.recover()
        return counts

    assert world.within(work) == [1, 2]
