"""The README's steps beside a real nanobot: `reflect init`, `reflect run`, the push, Apply and /revert."""

import json
import re
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.live.gateway import ZONE, Gateway
from tests.live.releases import CURRENT, OLD, python_of
from tests.live.scripted_model import WAIT, Use, run, start
from tests.support.world import REFLECT

SKILL = "skills/plants/SKILL.md"
WRONG, RIGHT = "sh scripts/water.sh due", "sh skills/plants/scripts/water.sh due"
SKILL_TEXT = f"---\nname: plants\ndescription: Watering\nalways: true\n---\n\nSee what is due with `{WRONG}`.\n"
WRONG_PATH = "wrong path scripts/water.sh"
MISTAKES = (WRONG, "frob: command not found", "fetch.sh frob --all → fetch: no such", "rsinc", "sh count.sh")


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    monkeypatch.setenv("TZ", ZONE)


def reflect(*arguments, answers=""):
    done = subprocess.run([*REFLECT, *arguments], input=answers, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def findings():
    return json.loads(reflect("findings", "--json"))


def finding_quoting(words, found):
    [finding] = [finding for finding in found if any(words in shown["quote"] for shown in finding["evidence"])]
    return finding


def counts(finding):
    return finding["occurrences"], finding["sessions"]


@contextmanager
def running_bot(api):
    """Set reflect up and start it. Gives the owner, once paired."""
    reflect("init", "--api-base", api.url, "--no-model", answers=f"en\n{api.token}\n")
    with subprocess.Popen([*REFLECT, "run"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            owner = api.user(7)
            owner.say(f"/start {process.stdout.readline().strip().partition('?start=')[2]}")
            owner.expect("Paired")
            yield owner
        finally:
            process.terminate()
            log = process.communicate()[1]
            print(log, *owner.messages, sep="\n\n")
    assert (process.returncode, api.rejected, "Traceback" in log) == (0, [], False)


def apply_card_about(words, owner):
    """Go from the push to its first card, which is about that, and apply it. Returns the commit."""
    owner.tap(owner.expect(words), "Review")
    card = owner.expect("1/")
    assert words in card.text
    owner.tap(card, "Apply")
    return re.search(r"revert (\w+)", owner.expect("Committed").text)[1]


def set_up_plants(nanobot):
    nanobot.write(SKILL, SKILL_TEXT)
    nanobot.write("skills/plants/scripts/water.sh", "echo basil\n")


def ask_what_is_due(nanobot):
    """The model does as its system prompt says, and finds the script if that fails. Returns that prompt."""

    def as_told(request):
        return run(RIGHT if RIGHT in json.dumps(request["messages"][0]) else WRONG)

    nanobot.say("What needs water?", as_told, run(RIGHT), "The basil.")
    return nanobot.model.system_prompt("What needs water?")


def frob(nanobot):
    """A program is missing, and the slow way round fails too."""
    nanobot.write("tools/fetch.sh", "sleep 1.2; echo 'fetch: no such package' >&2; exit 1\n")
    nanobot.say("Frob it", run("frob --all"), start("sh tools/fetch.sh frob --all"), WAIT, "I could not.")


def revert(sha, owner, nanobot):
    owner.say(f"/revert {sha}")
    owner.expect("Reverted")
    prompt = ask_what_is_due(nanobot)
    assert (WRONG in prompt, RIGHT in prompt) == (True, False)


def test_from_a_new_installation_to_a_fix_and_back(home, scripted, api):
    with Gateway(python_of(CURRENT), home, scripted, days_ago=3) as nanobot:
        set_up_plants(nanobot)
        nanobot.write("tools/count.sh", "echo 3\n")
        nanobot.write("tools/backup.sh", "rsinc notes copy\n")
        nanobot.add_daily_job("Backup", "Back up with `sh tools/backup.sh`.", run("sh tools/backup.sh"), "It failed.")
        scripted.scripts["Count the ferns"] = [run("sh count.sh"), run("sh tools/count.sh"), "Three."]
        for _ in range(3):
            nanobot.run_next_job()
            ask_what_is_due(nanobot)
            frob(nanobot)
            nanobot.say("Delegate it", Use("subagent", {"action": "create", "task": "Count the ferns", "wait": True}))
        nanobot.catch_up()

        with running_bot(api) as owner:
            sha = apply_card_about(WRONG_PATH, owner)
            assert RIGHT in ask_what_is_due(nanobot)

            found = findings()
            wrong_path, missing, slow, job, subagents = (finding_quoting(words, found) for words in MISTAKES)
            assert [counts(finding) for finding in (wrong_path, missing, slow, job, subagents)] == [(3, 3)] * 5
            assert (wrong_path["cause"]["file"], wrong_path["applied"]["sha"][: len(sha)]) == (SKILL, sha)
            assert (missing["patch"], job["status"]) == (None, "open")
            assert "A subagent does not see this file" in subagents["patch"]["new_text"]
            reflect("doctor")
            revert(sha, owner, nanobot)


def test_an_upgrade_with_a_fix_in_force(home, scripted, api):
    with ExitStack() as bot:
        with Gateway(python_of(OLD), home, scripted, days_ago=1) as nanobot:
            set_up_plants(nanobot)
            for _ in range(3):
                ask_what_is_due(nanobot)
                nanobot.say("Frob it", run("frob --all"), "I could not.")
            nanobot.catch_up()
            owner = bot.enter_context(running_bot(api))
            sha = apply_card_about(WRONG_PATH, owner)
            assert RIGHT in ask_what_is_due(nanobot)

        with Gateway(python_of(CURRENT), home, scripted) as nanobot:
            assert RIGHT in ask_what_is_due(nanobot)
            frob(nanobot)
            owner.say("/now")
            owner.expect("Analysis done")

            found = findings()
            fixed, missing = finding_quoting(WRONG, found), finding_quoting("frob: command not found", found)
            assert (fixed["status"], fixed["regression"], counts(fixed)) == ("applied", False, (3, 3))
            assert counts(missing) == (4, 4)
            assert fixed["outcome"]["since"] == {"hits": 0, "sessions": 2}  # one on each release
            assert "sessions: 9," in reflect("doctor")
            revert(sha, owner, nanobot)
