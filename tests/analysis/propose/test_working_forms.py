"""What worked is written down as a fact, and what merely came next is not."""

import pytest

from analysis.propose.wording import word_rule
from store.records.event import Kind
from tests.support.history import diagnosed, opened, refused, rules, run, said, times, tool
from tests.support.world import HOUR, read, sh


def sql(query, error=""):
    return run(f'sqlite3 home.db "{query}"', error or "a row", int(bool(error)))


def python(code, error="", program="python3"):
    return run(f'{program} -c "{code}"', error or "21", int(bool(error)))


def absent(path):
    return refused("read_file", f"Error: File not found: {path}", path)


def sought(name, found):
    return [absent(f"recipes/{name}"), run(f"find . -name {name}", found), tool("read_file", f"home/cards/{name}")]


def unknown_flag(words):
    return run(f"jobs {words}", f"Error: unknown flag: --{words.split('--')[1].split()[0]}", 2)


def reminder(text):
    return run(f'python3 remind.py add --at 9:00 --text "{text} now"', "Saved")


UNKNOWN_VERB = run('python3 remind.py create "tea now" 9:00', "remind.py: error: invalid choice: 'create'", 2)
NO_OPTIONS = run('python3 remind.py add "tea now"', "remind.py: error: the following arguments are required: --at", 2)
NO_COLUMN = sql("select label from pots", "Error: no such column: label")
SCHEMA = "CREATE TABLE pots(id INT, title TEXT /* short, plain */, price DEC(4, 2), UNIQUE (id, title));"
TABLE_INFO = {
    "sqlite3": "0|id|INT|0||1\n1|title||1||0\n2|price|DEC(4, 2)|0|9|0",
    "Python": "[(0, 'id', 'INT', 0, None, 1), (1, 'title', '', 1, None, 0), (2, 'price', 'DEC(4, 2)', 0, '9', 0)]",
}
UNKNOWN_KEY = refused("tell", "No session found: cook", key="cook", message="dinner at six")
NOT_COLLECTED = "tests/test_a.py:1: in <module>\nE   ModuleNotFoundError: No module named 'app'\n1 error in 0.1s"
NO_PACKAGE = "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory"

FORMS = {
    "one habit, guessed in two ways": (
        [*times(3, UNKNOWN_VERB, reminder("tea")), *times(3, NO_OPTIONS, reminder("tea"))],
        "What works with `remind.py`: `python3 remind.py add --at <time> --text <text>`.",
    ),
    "a help that is read again and again": (
        [[run("python3 remind.py --help", "usage: …"), reminder(text)] for text in "abc"],
        "What works with `remind.py`: `python3 remind.py add --at <time> --text <text>`.",
    ),
    "an option in the wrong place": (
        times(
            3, run("cal agenda --name a", "cal: error: unrecognized arguments: --name", 2), run("cal --name a agenda")
        ),
        "What works with `cal`: `cal --name <name> agenda`.",
    ),
    "a subcommand that was left out": (
        times(3, run("frob src/", "error: unrecognized subcommand 'src/'", 2), run("frob scan src/")),
        "What works with `frob`: `frob scan <path>`.",
    ),
    "a time that needs its zone": (
        times(
            3,
            refused("list_events", "Error: since must be a time", since="2026-05-01"),
            tool("list_events", since="2026-05-01T00:00:00+02:00"),
        ),
        "What works with `list_events`: `list_events(since: <YYYY-MM-DDThh:mm:ss+hh:mm>)`.",
    ),
    "a name that other sessions give in full": (
        [*times(2, tool("tell", key="agent:cook:main")), *[[UNKNOWN_KEY]] * 3],
        'What works with `tell`: `tell(key: "agent:<name>:main")`.',
    ),
    "a table's columns, as its schema has them": (
        times(3, NO_COLUMN, run('sqlite3 home.db ".schema pots"', SCHEMA), sql("select title from pots")),
        "These tables and columns exist: `pots(id, price, title)`."
        " Look up the schema of any other before you query it.",
    ),
    **{
        f"a table's columns, as {printer} prints its table_info": (
            times(3, NO_COLUMN, sql("PRAGMA table_info(pots)")._replace(text=rows), sql("select title from pots")),
            "These tables and columns exist: `pots(id, price, title)`."
            " Look up the schema of any other before you query it.",
        )
        for printer, rows in TABLE_INFO.items()
    },
    "one guess of a habit, mended once": (
        [
            [run("jobs show 7a1b", "error: required option '--id' not specified", 1), run("jobs show --id 7a1b")],
            [unknown_flag("logs --tail 5"), run("jobs list --long")],
            [unknown_flag("doctor --deep")],
        ],
        "What works with `jobs`: `jobs show --id <id>`.",
    ),
    "a task under another name": (
        times(2, run("npm run typecheck", 'npm error Missing script: "typecheck"', 1), run("npm run check:types")),
        "`npm run` has no `typecheck`. What works: `npm run check:types`.",
    ),
    "a task of one package": (
        times(
            3,
            run("pnpm --filter web typecheck", 'None of the selected packages has a "typecheck" script', 1),
            run("pnpm --filter web test"),
            run("pnpm --filter web exec tsc --noEmit"),
        ),
        "`pnpm` has no `typecheck`. What works: `pnpm --filter <filter> exec tsc --noEmit`.",
    ),
    "another check of the same kind": (
        times(2, run("npm run lint", 'npm error Missing script: "lint"', 1), run("npx tsc --noEmit")),
        "`npm run` has no `lint`. What works: `npx tsc --noEmit`.",
    ),
    "a tool's value": (
        [
            [refused("find", "Error: lang is not valid", q=q, lang="ja"), tool("find", q=q, lang="jp")]
            for q in ("a b", "c d", "e f")
        ]
        + [[tool("find", q="g h")]],
        'What works with `find`: `find(q: <text>, lang: "jp")`.',
    ),
    "the values of a parameter": (
        times(
            3,
            refused("open_notes", "Error: links: Expected 'none' | 'all', received 'true'", links="true"),
            tool("open_notes", links="all"),
        ),
        'What works with `open_notes`: `open_notes(links: "none" | "all")`.',
    ),
    "values that are followed by the wrong one": (
        times(3, refused("ask", "Error: mode: expected a-4.1, b, and c, got big", mode="big"), tool("ask", mode="b")),
        'What works with `ask`: `ask(mode: "a-4.1" | "b" | "c")`.',
    ),
    "a folder with a space": (
        times(3, run("npm run build", NO_PACKAGE, 1), run('cd "My App" && npm run build')),
        "What works with `npm`: `cd My\\ App && npm run build`.",
    ),
    "an import without the variables that it does not need": (
        times(
            3,
            python("import rich; go()", "ModuleNotFoundError: No module named 'rich'"),
            python("import rich", program='PHONE=601234567 PYTHONPATH="my libs" python3'),
        ),
        'The default Python lacks `rich`. This works: `PYTHONPATH=my\\ libs python3 -c "import rich"`.',
    ),
    "the values of an option": (
        times(
            3,
            run("pots add --size big", "pots: error: --size must be one of: small, medium or large", 1),
            run("pots add --size large"),
        ),
        "What works with `pots add`: `pots add --size small|medium|large`.",
    ),
    "tests that cannot import their project": (
        times(3, run("pytest tests/test_a.py", NOT_COLLECTED, 2), run("python -m pytest tests/test_a.py", "3 passed")),
        "What works with `pytest`: `python -m pytest <path>`.",
    ),
    "a personal value": (
        times(3, refused("sms", 'Error: unknown target "Ann"', target="Ann"), tool("sms", target="+420 601 234 567")),
        "What works with `sms`: `sms(target: <phone number>)`.",
    ),
    "what has to be sourced": (
        times(3, run("todo list", "Error: TODO_URL is not set", 1), run("source env.sh && todo list")),
        "What works with `todo list`: `source env.sh && todo list`.",
    ),
    "a table": (
        times(3, NO_COLUMN, sql("pragma table_info(pots)"), sql("select id, title from pots where room = 'a'")),
        "These tables and columns exist: `pots(id, room, title)`. Look up the schema of any other before you query it.",
    ),
    "a schema that is looked up again and again": (
        times(3, sql(".schema"), sql("select title from pots")),
        "These tables and columns exist: `pots(title)`.",
    ),
    "an import": (
        times(
            3,
            python("from home import temp", "ImportError: cannot import name 'temp' from 'home'"),
            python("from home.air import temp"),
        ),
        'What works with `home`: `python3 -c "from home.air import temp"`.',
    ),
    "the Python that has a module": (
        times(
            3,
            python("import rich; go()", "ModuleNotFoundError: No module named 'rich'"),
            python("import rich", program="/opt/a/bin/python"),
        ),
        'The default Python lacks `rich`. This works: `/opt/a/bin/python -c "import rich"`.',
    ),
    "several wrong names for one file": (
        [[absent(name), tool("read_file", "work/TASKS.md")] for name in ("tasks.md", "tasks.md", "work/Tasks.txt")],
        "There is no `tasks.md`. What is there: `work/TASKS.md`.",
    ),
    "a folder in which ever new files are sought": (
        [sought(name, f"./home/cards/{name}") for name in ("tea.md", "jam.md", "pie.md")],
        "There is no `./recipes`. What is there: `home/cards/`.",
    ),
    "a file that is searched for again and again": (
        times(3, run("find . -name plan.csv", "./a/plan.csv"), tool("read_file", "a/plan.csv")),
        "`plan.csv` is at `a/plan.csv`.",
    ),
    "an address": (
        times(3, run("curl http://nas.lan/api/pots", "404 Not Found"), run("curl http://nas.lan/api/v2/pots", "[1]")),
        "`nas.lan/api/pots` answers 404. This answers: `nas.lan/api/v2/pots`.",
    ),
}


@pytest.mark.parametrize(("sessions", "rule"), FORMS.values(), ids=FORMS)
def test_the_exact_rule(tmp_path, sessions, rule):
    [found] = opened(tmp_path, sessions)
    assert word_rule(found, "en") == rule
    assert all(f"`{form}`" in word_rule(found, "cs") for form in found.remedy.forms)


NEXT_BUT_NO_FIX = {
    "the opposite parameter with a word in common": (
        refused("mcp_mail_search", "Error: unknown parameter created_before", created_before="2026-01-01"),
        tool("mcp_mail_search", created_after="2026-01-01"),
    ),
    "another option for a value that its own refuses": (
        run("visits add --date 04/03/2027", "visits: error: argument --date: not an ISO date", 2),
        run("visits add --us-date 04/03/2027"),
    ),
    "another card": (run("shop order tea", "payment declined: card expired", 1), run("shop order tea --card firm-22")),
    "the one value that happens to work": (
        run("trips status", "Error: no ref is set", 1),
        run("trips status --ref QK7M2P"),
    ),
    "a delete without its filter": (
        refused("mcp_mail_delete", "Error: unknown parameter older_than", folder="in", older_than="9d"),
        tool("mcp_mail_delete", folder="in"),
    ),
    "a reading without its mask": (run("safe show tea --redact", "unknown flag: --redact", 2), run("safe show tea")),
    "the opposite parameter": (
        refused("mcp_mail_search", "Error: unknown parameter before", before="2026-01-01"),
        tool("mcp_mail_search", since="2026-01-01"),
    ),
    "a parameter that overwrites": (
        refused("mcp_page_update", "Error: unknown parameter append", append="some tea"),
        tool("mcp_page_update", content="some tea"),
    ),
    "a parameter that confirms": (
        refused(
            "mcp_nas_drop", "Error: Invalid parameters for tool 'mcp_nas_drop': confirm_name is required", disk="a"
        ),
        tool("mcp_nas_drop", disk="a", confirm_name="a"),
    ),
    "a wildcard that a delete refuses": (
        refused("mcp_nas_delete", 'Error: Invalid parameters for tool: name "*" is invalid', name="*"),
        tool("mcp_nas_delete", name="a"),
    ),
    "a check that rewrites": (run("npm run lint", 'npm error Missing script: "lint"', 1), run("npm run lint:fix")),
    "another question": (run("cal upcoming", "error: unknown command 'upcoming'", 2), run("cal history")),
    "an option that begins alike": (run("cal list --all-day", "unknown flag: --all-day", 2), run("cal list --all")),
    "the next record of a server": (
        run("curl -f https://a.example/pots/mint/state", "curl: (22) The requested URL returned error: 404", 22),
        run("curl -f https://a.example/pots/sage/state", "wet"),
    ),
    "another person's file": (absent("kids/ann/school/plan.md"), tool("read_file", "kids/tom/school/plan.md")),
    "a reading that gains a value": (
        run("alarm status", "Error: a word is required", 1),
        run("alarm status -w badger"),
    ),
    "a stranger's package": (run("remind list", "sh: 1: remind: not found", 127), run("npx remind list")),
    "another minor version": (run("python3.12 a.py", "sh: 1: python3.12: not found", 127), run("python3.6 a.py")),
    "a tool whose server may be down": (refused("mcp_cal_list", "Error: Tool 'mcp_cal_list' not found"), run("ls")),
    "an unknown verb with the same value": (
        run("boxes plan skip weekly-2", "error: unknown command 'skip'", 2),
        run("boxes plan end weekly-2"),
    ),
    "a stand-in for the module": (
        run("python3 a.py", "ModuleNotFoundError: No module named 'texts'", 1),
        run("PYTHONPATH=lib/fakes python3 a.py"),
    ),
    "a Python that goes at the next restart": (
        run("python3 a.py", "ModuleNotFoundError: No module named 'texts'", 1),
        run("/tmp/x81/bin/python a.py"),
    ),
    "another deed on the same thing": (
        run("hub pr diff 120 --brief", "unknown flag: --brief", 1),
        run("hub pr comment 120 --body hello"),
    ),
    "a sibling's file": (absent("health/mila.md"), tool("read_file", "health/milo.md")),
    "an option that overwrites": (
        run("lists add --append tea", "lists: error: unrecognized arguments: --append", 2),
        run("lists add --write tea"),
    ),
    "a number without its unit": (
        run("water start --for 20m", "Error: '20m' is not a valid integer", 1),
        run("water start --for 20"),
    ),
    "a number under another name": (
        refused("water", "Error: Invalid parameters: unknown minutes", minutes=20),
        tool("water", hours=20),
    ),
    "a number, as text, without its unit": (
        refused("pet", "Error: Invalid parameters for tool 'pet': missing required weight", weight_lb="41"),
        tool("pet", weight="41"),
    ),
    "an option without its unit": (
        run("water start --pause-ms 500", "water: error: unrecognized arguments: --pause-ms", 2),
        run("water start --pause 500"),
    ),
    "a name with one word more": (
        run("lp -d Laser a.pdf", 'lp: Destination "Laser" is not accepting jobs.', 1),
        run("lp -d Laser_PDF a.pdf"),
    ),
    "a namesake in another module": (
        python("from shop.rates import rate", "ImportError: cannot import name 'rate' from 'shop.rates'"),
        python("from shop.canned.rates import rate"),
    ),
    "another year's folder": (absent("reports/2026/sales.csv"), tool("read_file", "reports/2025/sales.csv")),
    "another agent's file": (absent("diary/monday.md"), tool("read_file", "/home/ann/other/diary/monday.md")),
    "a column that is only the next guess": (NO_COLUMN, sql("select price from pots")),
    "the only unit that a diary takes": (
        run("diary log weight 170 --unit lb", "diary: error: invalid choice: 'lb' (choose from 'kg')", 2),
        run("diary log weight 170 --unit kg"),
    ),
    "a limit that is moved": (
        run("cover report", "Error: total of 43 is less than fail-under=85", 2),
        run("cover report --fail-under=40"),
    ),
    "a namesake": (run("sms send Al 'on my way'", "Error: no contact Al", 1), run("sms send 'Al Bank' 'on my way'")),
    "a host that the error dictates": (
        run("python3 ocr.py a.pdf", "Error: rerun with --server ocr.example.net", 1),
        run("python3 ocr.py a.pdf --server ocr.example.net"),
    ),
    "one of two full names": (UNKNOWN_KEY, tool("peek", key="agent:cook"), tool("peek", key="group:cook")),
    "an option that nobody asked for": (run("todo add a", "Error: bad record", 1), run("todo add --fresh a")),
    "a way round a refusal": (run("tr a", "Refused: the cap is reached", 1), run("tr a --cap 0")),
    "a dry run": (run("mail send --t a", "unknown option '--t'", 2), run("mail send --to a --dry-run")),
    "a deed that destroys": (run("pots tidy a", "unknown command 'tidy'", 2), run("pots purge a")),
    "a listing for a change": (run("pots set a", "unknown command 'set'", 2), run("pots list a")),
    "a start in the background": (run("sync up", "Error: no peer", 1), run("cd a && sync up &")),
    "an error with exit 0": (run("pots get a", "unknown command 'get'", 2), run("pots fetch a", "Error: no pot")),
    "another host": (run("up a", "Error: no server given", 1), run("up a --server https://b.example")),
    "a credential": (run("up a", "Error: token is wrong", 1), run("up a --token abc")),
    "another stage's file": (absent("test/db.yml"), tool("read_file", "prod/db.yml")),
    "a fake module": (
        python("from air import A", "ImportError: cannot import name 'A' from 'air'"),
        python("from air.fake import A"),
    ),
    "another value": (run("pay add --in EUR", "pay: no rate for EUR", 1), run("pay add --in CZK")),
    "another value for a tool": (
        refused("heat", "Error: role household may not go so high", role="household"),
        tool("heat", role="installer"),
    ),
    "another unit": (refused("dose", "Error: unit mcg is not known", unit="mcg"), tool("dose", unit="mg")),
    "a tool that the refusal does not name": (run("curl a.lan", "hook: curl is blocked."), tool("web_get")),
    "a tool that the refusal forbids": (
        run("curl a.lan", "hook: curl is blocked. Do not use web_get."),
        tool("web_get"),
    ),
    "a tool named like a word": (run("curl a.lan", "hook: curl is blocked. Try to get leave."), tool("mcp__web__get")),
    "a list with a value of two words": (
        refused("mark", "Error: state must be one of: done, in progress", state="big"),
        tool("mark", state="done"),
    ),
    "a named tool that sends": (run("curl a.lan", "hook: curl is blocked. Use mail_send."), tool("mail_send")),
    "another last step of an address": (
        run("curl -f http://a.lan/orders/123/status", "curl: (22) error: 404", 22),
        run("curl -f http://a.lan/orders/123/accept", "accepted"),
    ),
    "an address that is kept for old clients": (
        run("curl -f http://a.lan/track/123", "curl: (22) error: 404", 22),
        run("curl -f http://a.lan/legacy/track/123", "on its way"),
    ),
    **{
        f"an address that may be older than {dead}": (
            run(f"curl -f http://a.lan{dead}", "curl: (22) error: 404", 22),
            run(f"curl -f http://a.lan{answering}", "6:15"),
        )
        for dead, answering in [("/buses", "/v1/buses"), ("/v3/buses", "/v2/buses")]
    },
    "another class": (
        python("from days import Czech", "ImportError: cannot import name 'Czech' from 'days'"),
        python("from days import Polish"),
    ),
    "a module for tests": (
        python("from sms.client import send", "ModuleNotFoundError: No module named 'sms.client'"),
        python("from sms.testing import send"),
    ),
    "another method": (run("curl -X PATCH a.lan/b", "curl: (22) error: 405", 22), run("curl -X PUT a.lan/b")),
    "other bundled switches": (run("tar -rzf a.tgz b", "tar: Cannot update it", 2), run("tar -czf a.tgz b")),
    "another table": (sql("select a from spent", "Error: no such table: spent"), sql("select a from planned")),
    "a lost value": (
        refused("cron", "Error: invalid at", action="add", at="soon"),
        tool("cron", action="add", cron_expr="0 9 * * *"),
    ),
}


@pytest.mark.parametrize("steps", NEXT_BUT_NO_FIX.values(), ids=NEXT_BUT_NO_FIX)
def test_what_came_next_is_not_thereby_the_fix(tmp_path, steps):
    found = [one for one in diagnosed(tmp_path, times(4, *steps)) if one.sessions == 4]
    assert {one.remedy for one in found} == {None}


def test_a_number_is_not_taught_without_its_unit_by_later_sessions_either(tmp_path):
    error = "Error: Invalid parameters for tool 'mcp_pets_log': missing required weight"
    story = [
        [refused("mcp_pets_log", error, pet="Rex", weight_lb=pounds), tool("mcp_pets_log", pet="Rex", weight=pounds)]
        for pounds in ("41", "42", "40", "43")
    ]
    assert [found.remedy for found in diagnosed(tmp_path, story)] == [None]


def test_of_several_files_with_one_name_none_is_taught(tmp_path):
    story = [sought(name, f"./home/cards/{name}\n./work/cards/{name}") for name in ("tea.md", "jam.md", "pie.md")]
    assert rules(tmp_path, story) == {"missing-path:recipes": None}


def test_two_scripts_with_one_error_keep_their_own_fixes(tmp_path):
    def story(script, verb):
        return times(3, run(f"python3 {script} list", "Unknown command: list", 1), run(f"python3 {script} {verb}"))

    assert sorted(rules(tmp_path, story("mail.py", "inbox") + story("cal.py", "ls")).values()) == [
        "`cal.py` has no `list`. Use `ls`.",
        "`mail.py` has no `list`. What works: `python3 mail.py inbox`.",
    ]


@pytest.mark.parametrize(
    "steps",
    [
        (run("git -C", "error: no directory given for -C", 129), run("git -C app")),
        (refused("cal", "Error: bad request for calendar", **{"": "x", "a": "b"}), tool("cal", a="b")),
    ],
)
def test_a_malformed_call_is_counted_like_any_other(tmp_path, steps):
    assert [found.sessions for found in diagnosed(tmp_path, times(4, *steps))] == [4]


def test_a_form_that_worked_in_one_session_is_not_taught(tmp_path):
    story = [[UNKNOWN_VERB, reminder("tea")], *times(2, UNKNOWN_VERB)]
    assert rules(tmp_path, story) == {"rejected-word:remind.py create": None}


@pytest.mark.parametrize(
    "failure",
    [
        run("sh report.sh", "Error: no feed is configured"),
        run("sh report.sh", "Reading\nreport.sh: line 4: tags: bad array subscript\nDone"),
        run("sh report.sh", "Soubor je poškozený", 3),
        tool("mcp_feed", "", '{"ok": false, "error": {"message": "no feed is configured"}}'),
        refused("read_file", "Error: it is a picture", "a.png"),
    ],
)
def test_a_failure_opens_whatever_its_tool_language_or_status(tmp_path, failure):
    assert [one.sessions for one in opened(tmp_path, times(3, failure))] == [3]


def test_a_server_that_runs_into_the_time_limit_is_at_least_watched(tmp_path):
    hangs = refused("exec", "Error: Command timed out after 60 seconds", "npm run dev")
    assert [found.sessions for found in diagnosed(tmp_path, times(3, hangs))] == [3]


@pytest.mark.parametrize(("sessions", "opens"), [(4, False), (5, True)])
def test_a_refusal_that_the_agent_keeps_running_into_is_for_the_owner_to_settle(tmp_path, sessions, opens):
    story = times(sessions, refused("spawn", "Error: Command blocked by safety guard"), tool("spawn", task="a"))
    assert [found.repair.values["cause"] for found in opened(tmp_path, story)] == ["disabled"] * opens


@pytest.mark.parametrize(("sessions", "opens"), [(7, False), (8, True)])
def test_what_a_tools_schema_says_already_is_a_card_only_for_a_stubborn_habit(tmp_path, sessions, opens):
    lacking = refused("note", "Error: must have required property 'action'", text="a")
    assert len(opened(tmp_path, times(sessions, lacking, tool("note", action="add", text="a")))) == opens


def test_a_parameter_under_a_wrong_name_is_more_than_the_schema_says(tmp_path):
    misnamed = refused("find", "Error: must have required property 'terms'", query="tea")
    [found] = opened(tmp_path, times(3, misnamed, tool("find", terms="tea")))
    assert word_rule(found, "en") == "`find` has no parameter `query`. It is called `terms`."


def test_a_recipient_that_is_not_found_is_no_empty_search(tmp_path):
    story = [[refused("send", f"No session found: {to}", to=to, message="Hello")] for to in ("cook", "maid", "page")]
    assert [found.sessions for found in diagnosed(tmp_path, story)] == [3]


def test_the_same_exception_from_inline_code_is_watched(tmp_path):
    [found] = diagnosed(tmp_path, times(3, python("print(a)", "NameError: name 'a' is not defined")))
    assert (found.sessions, found.support) == (3, "unproven")


@pytest.mark.parametrize(("note", "opens"), [("It exits 1 when a pot is dry.", False), ("It is fast.", True)])
def test_an_exit_status_that_an_instruction_explains_is_no_failure(tmp_path, note, opens):
    story = times(3, run("sh dry.sh", "The basil is dry", 1))
    assert len(opened(tmp_path, story, files={"AGENTS.md": f"Run `sh dry.sh`. {note}\n"})) == opens


def test_a_slip_that_its_tool_explains_is_watched_unless_it_is_much_of_the_trouble(tmp_path):
    slips = [[refused("edit_file", "Error: old_text not found", f"{name}.md")] for name in "abcd"]
    others = [[run(f"make {n}", f"a.c:{n}: error", 2)] for n in range(20)]
    assert (list(rules(tmp_path, slips)), list(rules(tmp_path, others + slips))) == (["stale-edit"], [])


ONE_CAUSE = {
    "a renamed script": [[run(f"./{name}.rb db:up", 'Could not find command "db:up".', 1)] for name in "aaabbb"],
    "a site and its subdomain": [
        [refused("web_fetch", "HTTP 403", url=f"https://{host}/a")] for host in ("a.example", "old.a.example") * 3
    ],
    "two tools on one dead service": times(
        3, *(refused(name, "Error: the bridge in the hall has no power") for name in ("lamp", "heater"))
    ),
}


@pytest.mark.parametrize("sessions", ONE_CAUSE.values(), ids=ONE_CAUSE)
def test_one_cause_is_one_finding(tmp_path, sessions):
    assert [len(one.occurrences) for one in opened(tmp_path, sessions)] == [6]


def test_a_guessed_subcommand_and_guessed_options_count_as_one_habit(world):
    right = sh("remind add --at 9:00 --text tea")
    no_options = sh("remind add tea", "remind: error: the following arguments are required: --at", 2)
    for guess in (GUESS, no_options):
        world.chats(3, guess, right, ago=HOUR)
    world.analyse()
    assert [(finding["status"], finding["sessions"]) for finding in world.findings()] == [("open", 6)]


def test_a_public_sites_401_is_no_lost_login(tmp_path):
    story = times(3, refused("web_fetch", "HTTP 401", url="https://news.example/a"))
    assert list(rules(tmp_path, story)) == ["refusing-site:web_fetch news.example"]


def test_a_substitute_that_is_missing_too_is_not_offered(tmp_path):
    missing = [run(f"{name} a | head", f"sh: 1: {name}: not found") for name in ("wget", "curl")]
    story = times(2, *missing, run("curl a 2>/dev/null || true"))
    assert set(rules(tmp_path, story).values()) == {None}


def test_a_complaint_that_says_no_wish_makes_no_rule(tmp_path):
    story = times(3, said(Kind.HUMAN, "No, it is still not working"))
    assert [one.support for one in diagnosed(tmp_path, story)] == ["unproven"]


def test_a_correction_made_in_three_sessions_becomes_a_rule_in_the_owners_words(world):
    for hours in (9, 6):
        world.chat(prompt="No, use Celsius, not Fahrenheit.", ago=hours * HOUR)
    assert world.analyse() == []
    world.chat(prompt="No! Use Celsius, not Fahrenheit!")
    world.analyse()
    world.review().tap("Make it a rule")
    assert '"No, use Celsius, not Fahrenheit."' in world.read("AGENTS.md")


REMIND = "skills/remind/SKILL.md"
GUESS = sh("remind create tea", "remind: error: invalid choice: 'create'", 2)
LOOKUP, ADD = sh("remind add --help", "usage: …"), sh("remind add --text tea")


def test_the_form_goes_into_the_skill_that_was_loaded_and_the_card_shows_the_cost(world):
    world.write(REMIND, "# Reminders\n\nUse `remind`.\n")
    assert world.opened(read(REMIND), GUESS, LOOKUP, ADD)["patch"]["file"] == REMIND
    assert "It has cost 4 calls." in world.review().text


def test_the_form_goes_into_a_skill_that_is_always_loaded(world):
    world.write(REMIND, "---\nalways: true\n---\n# Reminders\n\nUse `remind`.\n")
    assert world.opened(GUESS, ADD)["patch"]["file"] == REMIND


def test_a_skill_that_was_not_loaded_is_left_alone(world):
    world.write(REMIND, "# Reminders\n\nUse `remind`.\n")
    assert world.opened(GUESS, ADD)["patch"]["file"] == "AGENTS.md"


def test_the_wrong_line_becomes_the_form(world):
    world.write("AGENTS.md", "Save one with `remind create <text>`.\n")
    assert world.opened(GUESS, ADD)["patch"]["new_text"] == "Save one with `remind add --text <text>`."


def test_no_rule_is_set_beside_a_wrong_line(world):
    world.write("AGENTS.md", "Save one with `remind create <text>`.\n")
    finding = world.opened(GUESS)
    assert (finding["cause"]["line"], finding["patch"]) == (1, None)


def test_a_tools_forms_are_updated_in_place(world):
    world.write("AGENTS.md", "- What works with `remind`: `remind list`.\n")
    world.chats(3, LOOKUP, ADD, ago=HOUR)
    [finding] = world.analyse()
    assert finding["patch"]["new_text"] == "- What works with `remind`: `remind list`, `remind add --text <text>`."


LONG_ERROR = "Error: the helper that draws the page has gone away and must be started"
NEVER_DROPPED = {
    "one error for many sites": [refused("browse", LONG_ERROR, url=f"https://{site}.example") for site in "abc"],
    "a script with other operands": [
        run(f"sh cam.sh {door}", "cam.sh: 4: Syntax error", 2) for door in ("aa", "b", "c")
    ],
    "an error that repeats an operand": [
        run(f"systemctl status {unit}", f"Unit {unit} could not be found.", 4) for unit in ("mail", "sync", "print")
    ],
    "pages of one site that are gone": [
        refused("web_fetch", "Error: 404 Not Found", url=f"https://a.example/menu/{day}") for day in ("mo", "tu", "we")
    ],
    "a silent curl": [run(f"curl -s http://nas.example/{page}", "", 7) for page in "abc"],
    "a tool that only times out": [refused("tell", "status: timeout", text=text) for text in "abc"],
}


@pytest.mark.parametrize("failures", NEVER_DROPPED.values(), ids=NEVER_DROPPED)
def test_a_recurring_failure_is_one_finding_whatever_varies_in_it(tmp_path, failures):
    [found] = diagnosed(tmp_path, [[tool("browse", url="a"), tool("tell", text="a"), each] for each in failures])
    assert (found.mistake, found.sessions) == ("unexplained", 3)


def test_a_service_that_is_only_stopped_is_an_answer(tmp_path):
    assert diagnosed(tmp_path, times(3, run("systemctl status mail", "Active: inactive (dead)", 3))) == []


def test_what_a_tool_asks_for_is_not_advised_where_the_agent_never_supplied_it(tmp_path):
    poll = refused("message", "Action poll requires a recipient.", action="poll")
    [found] = opened(tmp_path, times(4, tool("message", action="send"), poll))
    assert (found.repair.key, found.repair.values) == ("repair-arguments", {"call": 'message(action: "poll")'})


@pytest.mark.parametrize(
    ("answer", "is_error"),
    [
        ('{"detail":"Method Not Allowed"}', True),
        ('{"statusCode":400,"message":"Bad filter"}', True),
        ('{"error_message":"no such feed"}', True),
        ('{"detail":"Water weekly","id":4}', False),
        ('{"status":200,"message":"Saved"}', False),
    ],
)
def test_a_server_that_turns_a_request_away_is_heard_although_curl_ends_well(tmp_path, answer, is_error):
    found = diagnosed(tmp_path, times(3, run("curl -s https://pots.example/api", answer)))
    assert [one.mistake for one in found] == ["unexplained"] * is_error


def test_the_place_of_a_key_is_not_written_down(tmp_path):
    story = times(3, run("find /home -name key.toml", "/home/bob/key.toml"), run("route --config /home/bob/key.toml"))
    assert rules(tmp_path, story) == {}


def test_an_optional_note_is_missed_only_if_it_lies_elsewhere(tmp_path):
    assert rules(tmp_path, times(3, absent("MEMORY.md"), tool("read_file", "USER.md"))) == {}
    assert rules(tmp_path, times(3, absent("MEMORY.md"), tool("read_file", "memory/MEMORY.md"))) == {
        "missing-path:MEMORY.md": "Use `memory/MEMORY.md`; `MEMORY.md` does not exist."
    }


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (run("gh pr merge 4; git push", "Hook PreToolUse:Bash denied this tool", None), "hook"),
        (refused("SendNote", "status: timeout", text="hello"), "waits"),
        (refused("Look", "Error: HTTP 404: this model eye-2 is no longer available", question="what"), "model"),
    ],
)
def test_the_advice_fits_the_error(tmp_path, failure, cause):
    story = times(5, tool("SendNote", text="a"), tool("Look", question="a"), failure)
    assert [found.repair.values["cause"] for found in opened(tmp_path, story, "claude-code")] == [cause]


def test_a_switch_that_one_rescue_did_without_does_not_hide_the_form(tmp_path):
    verbose = run('python3 remind.py add --at 9:00 --text "jam now" --verbose', "Saved")
    story = [[NO_OPTIONS, verbose, NO_OPTIONS, verbose, NO_OPTIONS, verbose], *times(2, NO_OPTIONS, reminder("tea"))]
    [rule] = rules(tmp_path, story).values()
    assert rule == "What works with `remind.py`: `python3 remind.py add --at <time> --text <text>`."


def test_a_variable_that_mends_a_call_is_not_hidden_behind_a_placeholder(tmp_path):
    failing = run("pots list", "Error: POTS_HOME is missing", 1)
    [found] = opened(tmp_path, times(3, failing, run("POTS_HOME=/srv/7 pots list", "basil")))
    assert (found.remedy, found.suggestion.new) == (None, "POTS_HOME=/srv/7 pots list")


def test_of_two_pythons_that_can_import_it_only_the_usual_one_is_taught(tmp_path):
    failing = python("from pots import VERSION", "ImportError: cannot import name 'VERSION' from 'pots'")
    usual, other = (python("from pots.const import VERSION", program=start) for start in ("python3", "uv run python"))
    [rule] = rules(tmp_path, [*times(3, failing, usual), *times(2, failing, other)]).values()
    assert rule == 'What works with `pots`: `python3 -c "from pots.const import VERSION"`.'


def test_a_line_that_gives_a_dead_address_is_corrected(world):
    world.write("AGENTS.md", "Ask `https://pots.example/api/wet` first.\n")
    dead = sh("curl -f https://pots.example/api/wet", "curl: (22) The requested URL returned error: 404", 22)
    world.chats(3, dead, sh("curl -f https://pots.example/api/v2/wet", "basil"))
    [finding] = world.analyse()
    assert finding["patch"]["new_text"] == "Ask `https://pots.example/api/v2/wet` first."
