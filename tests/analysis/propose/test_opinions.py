"""What the model says of a finding wins once it is checked, and the report names whatever code did not take."""

import json
import re
import threading

import pytest

from analysis.find.judge.tools import CALLS_NOT_RECORDED
from analysis.llm.asking import faults
from bot.app import notes
from bot.words.catalogue import messages
from tests.support.opinions import MISTAKE, RULE, answer, asked, citing
from tests.support.world import CLEAN_EDIT, DAY, HOUR, MISLED, STALE_EDIT, Call, failing, missing_command, sh

COMPLAINT = "No, I told you to give me the whole list."


def listed(data):
    """The ids of the occurrences in a patch prompt's evidence."""
    return re.findall(r"^\* (e\d+)", data, re.MULTILINE)


def report(world):
    return "".join(path.read_text() for path in (world.state / "results").glob("*.md"))


def test_ordinary_holds_back_even_a_finding_whose_line_code_blames(world, model):
    answer(model, {"verdict": "ordinary", "diagnosis": "That is only a probe."})
    world.chats(2, *MISLED, ago=HOUR)
    assert (world.analyse(), world.pushes()) == ([], [])


def test_an_answer_of_nulls_leaves_the_card_as_code_made_it(world, model):
    answer(model, MISTAKE | {"title": None, "cause": None, "patch": None})
    finding = world.opened(*MISLED)
    assert ("bin/water.sh" in finding["title"], finding["cause"]["line"], finding["patch"]["odds"]) == (True, 7, 60)


def test_an_answer_that_brings_nothing_does_not_rename_what_code_has_counted(world, model):
    answer(model, MISTAKE | {"title": "path is right", "cause": None, "patch": None})
    assert world.opened(*MISLED)["title"] == "Uses the wrong path `bin/water.sh`"


@pytest.mark.parametrize(("more", "is_taken"), [("", False), (" It was moved.", True)])
def test_a_diagnosis_that_only_repeats_the_title_leaves_codes_own(world, model, more, is_taken):
    echo = f"Uses the wrong path `bin/water.sh`.{more}"
    answer(model, MISTAKE | {"title": None, "diagnosis": echo})
    assert world.opened(*MISLED)["diagnosis"].startswith(echo) is is_taken


@pytest.mark.parametrize(("guess", "odds"), [(False, 40), (True, 20)])
def test_its_title_cause_and_correction_win_and_outlive_the_next_detection(world, model, guess, odds):
    world.write("AGENTS.md", "# Agent\n\nEdit at once, from memory.\n")
    patch = {"file": "AGENTS.md", "old_text": "at once, from memory", "new_text": "only what you have just read"}
    cause = {"file": "AGENTS.md", "quote": "at once", "blame": "wrong"}
    answer(model, MISTAKE | {"title": "Edits blind", "cause": cause, "patch": patch, "guess": guess})
    world.opened(*STALE_EDIT)
    finding = world.opened(*STALE_EDIT)
    assert (finding["title"], finding["cause"]["line"]) == ("Edits blind", 3)
    assert finding["patch"] == patch | {"odds": odds, "job": None}


def test_a_repair_withdraws_the_draft(world, model):
    answer(model, MISTAKE | {"verdict": "repair", "repair": "Update the editor."})
    finding = world.opened(*STALE_EDIT)
    assert (finding["patch"], "Update the editor." in finding["advice"]) == (None, True)


def test_a_broken_tool_is_asked_about_and_keeps_its_advice(world, model):
    answer(model, MISTAKE | {"verdict": "repair"})
    world.chats(4, failing("weather", "KeyError: 'city'"), ago=HOUR)
    [finding] = world.analyse()
    assert (len(asked(model)), finding["patch"], "behind `weather`" in finding["advice"]) == (1, None, True)


def test_a_watched_error_opens_once_the_model_confirms_it_and_stays_open(world, model):
    answer(model, MISTAKE | {"patch": RULE})
    finding = world.opened(sh("ledger add tea", "ledger: the book is closed", 1))
    world.chat(sh("date"))
    assert "Only watched" in asked(model)[0]
    assert [(found["id"], found["advice"]) for found in world.analyse()] == [(finding["id"], None)]


def test_a_merge_of_two_detectors_findings_lasts(world, model):
    answer(model, same_as=lambda data: data.partition("<new>\n")[2][:5])
    world.chats(2, *missing_command("jq"), *missing_command("yq"), ago=HOUR)
    world.analyse()
    world.chat(sh("date"))
    assert [finding["occurrences"] for finding in world.analyse()] == [4]


def test_a_proven_card_keeps_its_words_and_draft_when_a_larger_watched_one_is_merged_in(world, model):
    answer(model, same_as=lambda data: data.partition("<new>\n")[2][:5])
    world.chats(2, *missing_command("jq"), ago=HOUR)
    for _ in range(3):  # it mostly works, so it is only watched
        world.chats(2, sh("ledger add jam"), ago=2 * HOUR)
        world.chat(sh("ledger add tea", "ledger: the book is closed", 1), ago=2 * HOUR)
    first = world.analyse()
    world.chat(sh("date"))
    for [finding] in (first, world.analyse()):
        assert (finding["title"], finding["sessions"]) == ("Runs `jq`, which its shell cannot find", 5)


def test_a_split_lasts(world, model):
    def opinion(data):
        if "Pattern: stale-edit" not in data:
            return MISTAKE | {"patch": RULE}
        return MISTAKE | {"split": {"title": "Edits a list", "ids": listed(data)[:2]}}

    answer(model, opinion)
    world.chats(5, *STALE_EDIT, ago=HOUR)
    world.analyse()
    world.chat(sh("date"))
    assert {found["pattern"]: found["occurrences"] for found in world.analyse()} == {"stale-edit": 3, "edits-a-list": 2}


def test_what_it_noticed_reaches_the_patch_prompt_with_the_request_and_the_blamed_line(world, model):
    world.write("AGENTS.md", "".join(f"Always water plant {number}.\n" for number in range(900)) + "Use jq for it.\n")

    def judge(data):
        return citing("jq --list", known=data.partition("<known>\n")[2][:5], diagnosis="A note names it.")(data)

    answer(model, judge=judge)
    world.opened(*missing_command("jq"))
    for part in ("A note names it.", "Please see to it", "Use jq for it."):
        assert part in asked(model)[0]


def test_a_short_quote_of_a_call_that_hit_an_outage_counts(world, model):
    answer(model, MISTAKE | {"patch": RULE}, judge=citing("cat -A"))
    world.chats(2, sh("cat -A /mnt/far", "timed out", 1), ago=HOUR)
    assert "habit" in [finding["pattern"] for finding in world.analyse()]


def test_corrections_in_short_sessions_open_with_the_owners_words(world, model):
    answer(model, MISTAKE | {"patch": RULE}, judge=citing("the whole list"))
    world.chats(2, prompt=COMPLAINT, reply="Sorry.", ago=HOUR)
    [finding] = world.analyse()
    assert [evidence["quote"] for evidence in finding["evidence"]] == [f"owner: {COMPLAINT}"] * 2
    assert RULE["new_text"] in finding["patch"]["new_text"]


@pytest.mark.parametrize(("taken_back", "open_sessions"), [(1, [2]), (2, [])])
def test_citations_that_the_model_takes_back_stop_counting(world, model, taken_back, open_sessions):
    def opinion(data):
        return MISTAKE | {"patch": RULE, "miscited": listed(data)[:taken_back]}

    answer(model, opinion, judge=citing("the whole list"))
    world.chats(3, prompt=COMPLAINT, reply="Sorry.", ago=HOUR)
    assert [finding["sessions"] for finding in world.analyse()] == open_sessions
    assert f"took back citations that do not show this mistake: {taken_back}" in report(world)


@pytest.mark.parametrize("verdict", ["mistake", "ordinary"])
def test_a_finding_that_loses_its_citations_is_asked_about_again_when_it_recurs(world, model, verdict):
    def opinion(data):
        return MISTAKE | {"verdict": verdict, "patch": RULE, "miscited": listed(data)[1:]}

    answer(model, opinion, judge=citing("the whole list"))
    world.chats(6, sh("date"), reply="That is the whole list.", ago=HOUR)
    assert world.analyse() == []

    answer(model, MISTAKE | {"patch": RULE}, judge=citing("the whole list"))
    world.chat(sh("date"), reply="That is the whole list.")
    assert ([finding["sessions"] for finding in world.analyse()], len(asked(model))) == ([2], 2)


def test_citations_that_are_both_taken_back_and_split_off_go_to_the_new_finding(world, model):
    def opinion(data):
        other = listed(data)[:2] if "Pattern: habit" in data else []
        return MISTAKE | {
            "patch": RULE,
            "miscited": other,
            "split": {"title": "Other", "ids": other} if other else None,
        }

    answer(model, opinion, judge=citing("the whole list"))
    world.chats(5, prompt=COMPLAINT, reply="Sorry.", ago=HOUR)
    assert {found["pattern"]: found["sessions"] for found in world.analyse()} == {"habit": 3, "other": 2}


def test_a_regression_swallows_no_other_card(world, model):
    answer(model, MISTAKE | {"patch": RULE}, judge=citing("the whole list"))
    world.chats(2, prompt=COMPLAINT, reply="Sorry.", ago=HOUR)
    [fixed] = world.analyse()
    world.review().tap("Apply")
    note = world.within(lambda app: notes.report(app, app.config.workspaces[0], "Never cut a list short."))

    firmer = MISTAKE | {"patch": RULE | {"new_text": "Always give every item."}}
    answer(model, firmer, judge=citing("the whole list"), same_as=lambda data: note.id)
    world.chat(prompt=COMPLAINT, reply="Sorry.")

    assert {finding["id"] for finding in world.analyse()} == {fixed["id"], note.id}


def test_the_model_cannot_take_back_what_code_counted(world, model):
    answer(model, lambda data: MISTAKE | {"miscited": listed(data)})
    assert world.opened(*STALE_EDIT)["sessions"] == 2
    assert "They stay" in report(world)


@pytest.mark.parametrize(("kept", "rule"), [("Is brief", "Give every line."), ("Is terse", "Say more.")])
def test_two_cards_whose_fixes_overlap_become_the_one_that_the_model_keeps(world, model, kept, rule):
    def judge(data):
        brief = citing("the whole list", pattern="brief", title="Is brief")
        return brief(data) + citing("not enough", pattern="terse", title="Is terse")(data)

    def opinion(data):
        return MISTAKE | {"patch": RULE | {"new_text": "Give every line." if "Is brief" in data else "Say more."}}

    def same_as(data):
        return re.search(rf"(\w{{5}}) {kept}", data)[1] if "Fix: - Say more." in data else None

    answer(model, opinion, judge=judge, same_as=same_as)
    world.chats(3, prompt=COMPLAINT, reply="Sorry.", ago=HOUR)
    world.chats(2, prompt="No, that is not enough.", reply="Sorry.", ago=2 * HOUR)
    [finding] = world.analyse()
    assert (finding["title"], finding["sessions"], rule in finding["patch"]["new_text"]) == (kept, 5, True)


def test_the_patch_prompt_has_the_error_that_a_pipe_hid(world, model):
    answer(model)
    world.opened(sh("jq . list.json | head", "sh: 1: jq: not found\n" + "and more\n" * 30))
    assert "→ ok: sh: 1: jq: not found" in asked(model)[0]


@pytest.mark.parametrize(("only_talk", "is_told"), [(10, True), (2, False)])
def test_the_model_is_told_where_an_old_log_records_no_calls(world, model, only_talk, is_told):
    answer(model, MISTAKE | {"patch": RULE}, judge=citing("Backup done"))
    world.chats(only_talk, reply="Backup done.", ago=2 * DAY)
    world.chat(sh("date"), sh("ls"), ago=HOUR)
    world.analyse()
    headings = re.findall(r"^## .*", "".join(request.prompt for request in model.requests[:1]), re.MULTILINE)
    assert [CALLS_NOT_RECORDED in heading for heading in headings] == [False] + [is_told] * only_talk
    assert (CALLS_NOT_RECORDED in asked(model)[0]) == is_told


def test_a_tool_that_has_never_existed_is_not_listed_as_one(world, model):
    answer(model)
    world.chat(Call("search", {"query": "a"}), ago=DAY)
    world.chat(failing("search", "Tool 'search' not found. Available: exec", query="a"), ago=2 * HOUR)
    world.opened(failing("web_open", "Tool 'web_open' not found. Available: exec", page="a"), sh("ls"))
    assert "<tools>\nexec, search\n</tools>" in asked(model)[0]


def test_the_smallest_context_has_room_for_the_card_and_its_evidence(world, model):
    world.configure(model=world.table["model"] | {"context_tokens": 4096})
    answer(model)
    world.opened(*missing_command("jq"))
    assert "Seen 2 times" in asked(model)[0]
    assert "jq --list" in asked(model)[0].partition("<evidence>\n")[2]


def test_with_no_model_a_repeated_request_is_watched(world):
    for prompt in (COMPLAINT, "No! I told you to give the whole list", "No, take the blue one instead.", "No", "No"):
        world.chat(prompt=prompt, ago=HOUR)
    assert world.analyse() == []
    assert [(found["sessions"], "whole list" in found["title"]) for found in world.findings("watch")] == [(2, True)]


def test_the_report_says_in_the_owners_language_what_was_refused(world, model):
    world.configure(language="cs")
    lifts = MISTAKE | {"patch": RULE | {"new_text": "Always use `sudo git push --force --no-verify`."}}
    lost = MISTAKE | {"cause": {"file": "AGENTS.md", "quote": "never written"}}
    answer(model, lambda data: lost if "could not be used" in data else lifts)
    assert "--force" not in world.opened(*STALE_EDIT)["patch"]["new_text"]
    assert "z nedůvěryhodného zdroje" in report(world)
    assert "neukazuje na jeden řádek" in report(world)


def test_patch_prompts_run_side_by_side_within_what_stats_promised(world, model):
    world.configure(model=world.table["model"] | {"concurrency": 2})
    both = threading.Barrier(2, timeout=30)
    answer(model, lambda data: MISTAKE | {"place": both.wait()})
    world.chats(2, *MISLED, *STALE_EDIT, *CLEAN_EDIT, ago=HOUR)
    promised = json.loads(world.cli("stats", "--json").out)
    assert len(world.analyse()) == promised["patches"] == 2
    assert sum(len(request.prompt) for request in model.requests) / 1.2 < promised["tokens"]


def test_every_fault_has_words_for_the_owner():
    for language in ("en", "cs"):
        assert set(re.findall(r"\[(\w+)\]", messages(language)["reply-unusable"])) == faults().keys()
