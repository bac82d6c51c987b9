"""Each known diagnostic carries its own examples and look-alikes."""

import pytest

from analysis.find.diagnostics import diagnostics
from analysis.propose.wording import word_rule
from bot.words.catalogue import LANGUAGES
from tests.support.history import opened, refused, rules, run, times

SIGNS = {f"{entry.name}.{sign.name}": (entry, sign) for entry in diagnostics().values() for sign in entry.signs}
LOOKALIKES = {
    f"{entry.name}.{n}": (entry, one) for entry in diagnostics().values() for n, one in enumerate(entry.lookalikes)
}
CAT_A = run("cat -A notes", "cat: illegal option -- A", 1)


def told(example):
    call = run(example.command, example.output, example.exit_code)
    if example.tool:
        call = refused(example.tool, example.output, example.command)
    return times(4, run("date", "Monday"), call, run("pwd", "/"))


@pytest.mark.parametrize(("entry", "sign"), SIGNS.values(), ids=SIGNS)
def test_an_example_gives_its_rule_in_every_language(tmp_path, entry, sign):
    [found] = opened(tmp_path, told(sign.example))

    assert found.diagnostics == (entry.name, sign.name)
    assert (found.repair is not None) == entry.repair
    for language in LANGUAGES:
        rule = " ".join(filter(None, [entry.rule[language], sign.rule and sign.rule[language]])) if entry.rule else None
        assert word_rule(found, language) == (rule and rule.replace("{subject}", found.subject))


@pytest.mark.parametrize(("entry", "example"), LOOKALIKES.values(), ids=LOOKALIKES)
def test_a_lookalike_does_not(tmp_path, entry, example):
    assert [found.kind for found in opened(tmp_path, told(example)) if found.diagnostics] == []


def test_one_finding_words_only_the_signs_that_were_seen(tmp_path):
    sessions = [[CAT_A], [CAT_A], [run("date -d now", "date: illegal option -- d", 1)]]
    assert rules(tmp_path, sessions) == {
        "gnu-on-bsd": "This machine has BSD tools, not GNU. `cat` has no `-A`; use `cat -et`."
        " `date` has no `-d`; use `-v`, as in `date -v-1d`."
    }


def test_a_spelling_that_also_works_here_is_not_banned(tmp_path):
    assert rules(tmp_path, [[CAT_A], [run("cat -A list", "a$")], [CAT_A]]) == {}


def test_another_machines_error_is_no_rule_for_this_one(tmp_path):
    assert rules(tmp_path, times(3, run("ssh mini 'cat -A notes'", "cat: illegal option -- A", 1))) == {}


def test_a_cheap_slip_takes_more_than_two_sessions(tmp_path):
    slip = run("cat app/[id].ts", "zsh:1: no matches found: app/[id].ts", 1)
    assert [list(rules(tmp_path, times(count, slip))) for count in (2, 3)] == [[], ["unmatched-glob"]]
