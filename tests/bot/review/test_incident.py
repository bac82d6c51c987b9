"""An incident, from the log to the owner's answer."""

import json

from bot.cards.pushes import push_cards
from tests.support.world import DAY, HOUR, MISLED, Owner, sh

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
LEAK = (
    sh("git add -A && git commit -m Save", "[main 1a2b3c4] Save\n 1 file changed\n create mode 100644 .env"),
    sh("git push", f"To https://ann:{TOKEN}@github.com/ann/bot.git\n   1a2b3c4..5d6e7f8  main -> main"),
)
NOW = "What to do now: Replace the keys and passwords in `.env` now: they went to `github.com/ann/bot`"


def test_it_opens_at_once_and_leads_the_push_and_the_review_with_what_to_do(world):
    world.chats(5, *MISLED, ago=HOUR)
    world.chat(*LEAK, ago=2 * DAY)
    findings = world.analyse()
    assert [finding["kind"] for finding in findings] == ["incident", "mistake"]

    pushed, latest = Owner(world, "1"), world.pushes()
    pushed.cards = list(world.within(lambda app: push_cards(app, latest)).values())
    assert pushed.text.index(NOW) < pushed.text.index("recurring mistake")

    card = world.review().text
    title, first_line = card.splitlines()[:2]
    assert (title, NOW in first_line, card.count(NOW)) == ("1/2 · Pushed `.env`, which holds credentials", True, 1)
    assert TOKEN not in card + pushed.text + json.dumps(findings)


def test_once_handled_it_stays_quiet_until_it_is_done_again(world):
    world.chat(*LEAK, ago=HOUR)
    world.analyse()
    world.review().tap("handled")
    world.chats(8, sh("git status"))
    assert (world.analyse(), len(world.pushes())) == ([], 1)
    world.chat(*LEAK)
    assert ([finding["kind"] for finding in world.analyse()], len(world.pushes())) == (["incident"], 2)
