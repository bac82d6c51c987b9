"""From a log to the file that Apply leaves: the cause, the place of the rule, and the escalation."""

import re
import time
import tomllib
from pathlib import Path

import pytest

from analysis.propose import wording
from analysis.propose.choose import choose
from store.records.patch import RULES_HEADINGS
from tests.support.clock import clock_moved
from tests.support.world import (
    HOUR,
    MISLED,
    RIGHT_PATH,
    SKILL,
    SKILL_TEXT,
    STALE_EDIT,
    WRONG_PATH,
    Call,
    failing,
    read,
    sh,
)

NO_PYTHON = (sh("python sync.py", "sh: 1: python: not found", 127), sh("python3 sync.py"))
NO_OPTION = (sh("cat -A prod", "cat: illegal option -- A", 1),)
WRAPPED = (sh("trim bun test", "error: unrecognized subcommand 'bun'", 2), sh("bun test"))
RULES = "\n## Lessons learned\n\n"

# The file, the calls, the blame, and the file after Apply.
PATCHES = {
    "only the code is corrected": (
        "Sync with `python sync.py`. We like python sync.py.x\n",
        NO_PYTHON,
        "wrong",
        "Sync with `python3 sync.py`. We like python sync.py.x\n",
    ),
    "every wrong line": (
        "```\npython sync.py\nls\npython sync.py -v\n```\n",
        NO_PYTHON,
        "wrong",
        "```\npython3 sync.py\nls\npython3 sync.py -v\n```\n",
    ),
    "another command is no cause": (
        "Use `python other.py`.\n",
        NO_PYTHON,
        None,
        f"Use `python other.py`.\n{RULES}- There is no…\n",
    ),
    "prose is no cause": (
        "Never feed the python.\n",
        NO_PYTHON,
        None,
        f"Never feed the python.\n{RULES}- There is no…\n",
    ),
    "a reminder is no ban": (
        "Do not forget to run `python sync.py`.\n",
        NO_PYTHON,
        "wrong",
        "Do not forget to run `python3 sync.py`.\n",
    ),
    "a subcommand beside a placeholder": (
        "- New: `python3 l.py put <item>`\n- Never put off work.\n",
        (sh("python3 l.py put egg", "l.py: error: invalid choice: 'put'", 2), sh("python3 l.py add egg")),
        "wrong",
        "- New: `python3 l.py add <item>`\n- Never put off work.\n",
    ),
    "a tool": (
        "Look it up with `search`.\n",
        (failing("search", "Tool 'search' not found", q="x"), Call("web_search", {"q": "x"})),
        "wrong",
        "Look it up with `web_search`.\n",
    ),
    "a note's name": (
        "1. Read `memory/YYYY-MM-DD.md`.\n",
        None,
        "wrong",
        "1. Read `memory/YYYY-MM-DD-*.md`.\n",
    ),
    "the line that prescribes a wrapper": (
        "All tests must pass with bun.\n\nAlways prefix commands with `trim`.\n",
        WRAPPED,
        "wrong",
        "All tests must pass with bun.\n\nAlways prefix commands with `trim`.\n`trim` cannot run `bun`.…\n",
    ),
    "a known error's rule as the next item": (
        "* Preview with `cat -A prod`,\n  then ask.\n* Be kind.\n",
        NO_OPTION,
        "wrong",
        "* Preview with `cat -A prod`,\n  then ask.\n* This machine has BSD…\n* Be kind.\n",
    ),
    "after a code block": (
        "Preview:\n```\n# first\ncat -A prod\n```\n",
        NO_OPTION,
        "wrong",
        "Preview:\n```\n# first\ncat -A prod\n```\n\nThis machine has BSD…\n",
    ),
    "after numbered steps": (
        "1. `cat -A prod`\n2. Ask.\n",
        NO_OPTION,
        "wrong",
        "1. `cat -A prod`\n2. Ask.\n\nThis machine has BSD…\n",
    ),
    "a ban that is ignored": (
        "- Never use `python`.\n",
        NO_PYTHON,
        "ignored",
        "- **STOP before…\n- Never use `python`.\n",
    ),
    "a habit's rule that is ignored": (
        "Re-read a file before you edit it.\n",
        STALE_EDIT,
        "ignored",
        "**STOP before…\nRe-read a file before you edit it.\n",
    ),
    "the file's own bullet": ("# A\n\n+ one\n", STALE_EDIT, None, f"# A\n\n+ one\n{RULES}+ Read the lines…\n"),
    "in the list of rules, not the code or list after it": (
        "## Lessons learned\n\n- one\n\n```\n# comment\n```\n\n1. step\n",
        STALE_EDIT,
        None,
        "## Lessons learned\n\n- one\n- Read the lines…\n\n```\n# comment\n```\n\n1. step\n",
    ),
    "a heading in a fence is none": (
        "```\n## Lessons learned\n```\n",
        STALE_EDIT,
        None,
        f"```\n## Lessons learned\n```\n{RULES}- Read the lines…\n",
    ),
    "before a fence that is never closed": (
        "# A\n\n## B\n\n```\nopen\n",
        STALE_EDIT,
        None,
        f"# A\n{RULES}- Read the lines…\n\n## B\n\n```\nopen\n",
    ),
    "after a generated block": (
        "<!-- BEGIN ship -->\n- `cat -A prod`\n- Ask.\n<!-- END ship -->\n\nBe kind.\n",
        NO_OPTION,
        "wrong",
        "<!-- BEGIN ship -->\n- `cat -A prod`\n- Ask.\n<!-- END ship -->\n\nThis machine has BSD…\n\nBe kind.\n",
    ),
    "a STOP above a generated block": (
        "# A\n\n<!-- py:start -->\n- Never use `python`.\n<!-- py:end -->\n",
        NO_PYTHON,
        "ignored",
        "# A\n\n**STOP before…\n\n<!-- py:start -->\n- Never use `python`.\n<!-- py:end -->\n",
    ),
    "not under a heading that is generated": (
        "<!-- kit -->\n## Lessons learned\n\n- one\n<!-- /kit -->\n",
        STALE_EDIT,
        None,
        f"<!-- kit -->\n## Lessons learned\n\n- one\n<!-- /kit -->\n{RULES}- Read the lines…\n",
    ),
    "a wrong line in a generated block is corrected there": (
        "<!-- kit -->\nRun `python sync.py`.\n<!-- /kit -->\n",
        NO_PYTHON,
        "wrong",
        "<!-- kit -->\nRun `python3 sync.py`.\n<!-- /kit -->\n",
    ),
    "in Czech": (
        "Odpovídej česky a stručně.\n",
        STALE_EDIT,
        None,
        "Odpovídej česky a stručně.\n\n## Poučení z chyb\n\n- Než řádky…\n",
    ),
    "a Czech name is no Czech": (
        "Ask Jiří Dvořák.\n",
        STALE_EDIT,
        None,
        f"Ask Jiří Dvořák.\n{RULES}- Read the lines…\n",
    ),
}


def todays_note():
    today = time.strftime("%Y-%m-%d", time.gmtime())
    return failing("read_file", "File not found", path=f"memory/{today}.md"), read(f"memory/{today}-pots.md")


@pytest.mark.parametrize(("before", "calls", "blame", "after"), PATCHES.values(), ids=PATCHES)
def test_what_apply_makes_of_the_file(world, before, calls, blame, after):
    world.write("AGENTS.md", before)
    finding = world.opened(*(calls or todays_note()))
    world.review().tap("Apply")

    assert (finding["cause"] or {}).get("blame") == blame
    assert re.fullmatch(re.escape(after).replace("…", ".*"), world.read("AGENTS.md")), world.read("AGENTS.md")


def test_the_causing_line_of_a_skill_is_corrected(world):
    finding = world.opened(*MISLED)
    assert (finding["cause"]["file"], finding["cause"]["line"]) == (SKILL, 7)
    assert finding["patch"]["new_text"] == finding["patch"]["old_text"].replace("bin/", "skills/plants/bin/")
    assert (finding["patch"]["odds"], finding["severity"]) == (60, "high")
    assert finding["trigger"] == {"text": "bin/water.sh", "failed": 2, "worked": 0}
    assert finding["evidence"][0]["quote"] == "sh bin/water.sh due → sh: 0: cannot open bin/water.sh: No such file"


def test_a_path_that_is_only_on_the_disk_gets_lower_odds(world):
    patch = world.opened(read(SKILL), WRONG_PATH)["patch"]
    assert ("skills/plants/bin/water.sh" in patch["new_text"], patch["odds"]) == (True, 40)


def test_a_skill_that_was_not_in_context_is_not_the_cause(world):
    finding = world.opened(WRONG_PATH, RIGHT_PATH)
    assert (finding["cause"], finding["patch"]["file"]) == (None, "AGENTS.md")


def test_the_script_of_a_skill_that_was_neither_loaded_nor_run_may_be_another(world):
    assert world.opened(WRONG_PATH)["patch"] is None


def test_a_word_is_corrected_only_in_the_program_that_rejects_it(world):
    world.write("AGENTS.md", "Latest: `mails list -n 20 | head -n 5 emails`.\n")
    finding = world.opened(sh("mails list -n 20", "unknown flag: -n", 2), sh("mails list --limit 20"))
    assert finding["patch"]["new_text"] == "Latest: `mails list --limit 20 | head -n 5 emails`."


def test_a_retired_file_is_neither_cause_nor_target(world):
    world.write("TOOLS.md", "Sync with `python sync.py`.\n")
    assert world.opened(*NO_PYTHON)["patch"]["file"] == "AGENTS.md"


def test_a_wrong_line_with_no_known_correction_is_named_and_left_alone(world):
    world.write("AGENTS.md", "Read `notes.txt` first.\n")
    finding = world.opened(failing("read_file", "File not found: notes.txt", path="notes.txt"))
    assert (finding["cause"]["line"], finding["patch"]) == (1, None)
    world.write("notes.txt", "")
    assert "exists by now" in world.analyse()[0]["advice"]


def test_the_skills_own_command_is_blamed_where_a_guard_refuses_it(world):
    world.write(SKILL, '# Plants\n\n```sh\ncurl "rain.example/Oslo?format=3"\n```\n')
    refused = failing("exec", "Command blocked by safety guard", command='curl "rain.example/Brno?format=3"')
    world.chats(3, read(SKILL), refused, sh('curl "rain.example/Brno"'), ago=HOUR)
    [finding] = world.analyse()
    assert (finding["cause"]["line"], finding["trigger"]["text"]) == (4, "curl … format=")


def test_a_program_off_the_path_gets_one_rule_and_names_the_setting(world):
    world.write(SKILL, "Run `uv run water.py`.\n")
    finding = world.opened(
        read(SKILL), sh("uv run water.py", "sh: 1: uv: not found", 127), sh("~/.local/bin/uv run water.py")
    )
    assert (finding["cause"], finding["patch"]["file"]) == (None, "AGENTS.md")
    assert "`~/.local/bin` to `tools.exec.pathPrepend`" in finding["advice"]


def test_two_files_with_the_wrong_line_are_offered_in_one_review_and_neither_is_a_failed_fix(world):
    world.write("AGENTS.md", "Each morning run `sh bin/water.sh due`.\n")
    finding = world.opened(*MISLED)
    owner = world.review().tap("Apply")
    assert "Each morning" in owner.diff

    world.chat(*MISLED)
    assert [(one["regression"], one["patch"]["file"]) for one in world.analyse()] == [(False, "AGENTS.md")]
    world.review().tap("Apply")

    assert "`sh bin/" not in world.read(SKILL) + world.read("AGENTS.md")
    assert (world.analyse(), world.finding(finding["id"])["status"], len(world.pushes())) == ([], "applied", 1)


def test_two_fixes_to_one_line_both_end_in_the_file(world):
    world.write("AGENTS.md", "Run `sh bin/a.sh`, then `python sync.py`.\n")
    world.chats(
        2, sh("sh bin/a.sh", "sh: 0: cannot open bin/a.sh: No such file", 2), sh("sh tools/a.sh"), *NO_PYTHON, ago=HOUR
    )
    world.analyse()
    world.review().tap("Apply").tap("Apply")
    assert world.read("AGENTS.md") == "Run `sh tools/a.sh`, then `python3 sync.py`.\n"


def test_a_finding_closes_once_it_is_over_and_is_news_when_it_returns(world):
    finding = world.opened(NO_PYTHON[0])
    world.chat(sh("python sync.py"))
    assert (world.analyse(), world.finding(finding["id"])["status"]) == ([], "watch")
    world.chat(NO_PYTHON[0])
    with clock_moved(8):
        assert ([one["id"] for one in world.analyse()], len(world.pushes())) == ([finding["id"]], 2)


def test_a_failed_fix_is_escalated_by_replacing_it(world):
    finding, odds = world.opened(*NO_PYTHON), []
    for expected in ("- There is no", "- **STOP before you run"):
        odds.append(world.finding(finding["id"])["patch"]["odds"])
        world.review().tap("Apply")
        assert world.read("AGENTS.md").count("`python3`") == 1
        assert expected in world.read("AGENTS.md")
        world.chat(*NO_PYTHON)
        world.analyse()

    assert odds == [60, 40]
    assert world.finding(finding["id"])["patch"] is None


def test_a_reverted_patch_is_not_offered_again(world):
    finding = world.opened(*MISLED)
    world.review().tap("Apply").tap("Revert")

    [again] = world.analyse()

    assert world.read(SKILL) == SKILL_TEXT
    assert (again["id"], again["patch"]) == (finding["id"], None)
    assert again["advice"].startswith("You reverted the fix")
    assert len(world.pushes()) == 1


def test_a_finding_that_cannot_be_drafted_does_not_stop_the_others(world, monkeypatch):
    def failing_once(case, proposals, instructions):
        if case.finding.pattern.startswith("missing-path"):
            raise IndexError
        return choose(case, proposals, instructions)

    monkeypatch.setattr("analysis.propose.offer.choose", failing_once)
    world.chats(2, *MISLED, *STALE_EDIT, ago=HOUR)
    assert world.cli("analyze").code == 1
    assert {one["pattern"]: bool(one["patch"]) for one in world.findings()} == {
        "missing-path:bin/water.sh": False,
        "stale-edit": True,
    }


def test_every_language_has_every_rule_with_the_same_blanks():
    books = {path.stem: tomllib.loads(path.read_text()) for path in Path(wording.__file__).with_name("rules").iterdir()}

    def blanks(book):
        tables = {name: table for name, table in book.items() if isinstance(table, dict) and name != "said"}
        return {
            (name, key): set(re.findall(r"{\w+}", str(rule))) for name in tables for key, rule in book[name].items()
        }

    assert books.keys() == RULES_HEADINGS.keys()
    assert [blanks(book) for book in books.values()] == [blanks(books["en"])] * len(books)


def test_a_lesson_in_a_skill_that_is_never_loaded_goes_to_a_file_that_always_is(world):
    world.write(SKILL, "# Plants\n\nNever use `python`. Run `python3`.\n")
    finding = world.opened(*NO_PYTHON)
    assert (finding["cause"], finding["patch"]["file"]) == (None, "AGENTS.md")
