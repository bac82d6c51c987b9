"""An Undo button takes back its own decision, and no other."""

import sqlite3
from contextlib import closing

from bot.cards.card import Act, Action
from tests.support.world import HOUR, MISLED, missing_command


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def test_an_undo_from_before_a_restored_backup_is_out_of_date(world):
    for name in ("alpha", "beta"):
        world.chats(2, *missing_command(name), ago=HOUR)
    first, second = (finding["id"] for finding in world.analyse())
    owner, database, backup = world.review(), world.state / "reflect.db", world.home / "backup"
    copy_database(database, backup)
    old_undo = owner.tap_action(Action(Act.OPEN, value=first)).type("reject: no").action("Undo")
    copy_database(backup, database)
    new_undo = owner.tap_action(Action(Act.OPEN, value=second)).type("reject: no").action("Undo")

    assert "out of date" in owner.tap_action(old_undo).text
    assert world.finding(second)["status"] == "rejected"
    owner.tap_action(new_undo)
    assert world.finding(second)["status"] == "open"


def test_a_revert_that_rejects_does_not_say_that_the_finding_may_return(world):
    finding = world.opened(*MISLED)
    world.review().tap("Apply")

    said = world.cli("revert", world.finding(finding["id"])["applied"]["sha"], "--reject").out

    assert ("Reverted" in said, "may come up" in said) == (True, False)
