import json
import time

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.llm.reply import Parsed, parse_reply

A, B = {"a": 1}, {"a": 2}
ANSWER = '{"findings": [{"a": 1}]}'
DRAFT = '{"findings": [{"a": "draft"}]}'
briefly = settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))


def parse(text):
    return parse_reply(text, "findings")


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ('{"note": "x", "findings": [], "more": [{"a": 1}]}', []),
        ("```json\n[ ]\n```", []),
        (f"Here [1] is {{it}}:\n```json\n{ANSWER}\n```\nAnything else?", [A]),
        (f'{ANSWER} Otherwise I would have said {{"findings": []}}.', [A]),
        (f"{DRAFT} No, rather: {ANSWER}", [A]),
        (f'<think>{DRAFT}</think>{{"findings": []}}', []),
        (f'{DRAFT} or {{"findings": [{{"a": "unfini\n</think>{ANSWER}', [A]),
        (f"{ANSWER}<THINKING>{DRAFT}</THINKING>", [A]),
        ('{"findings": [{"a": "said </think> and <think>"}]}', [{"a": "said </think> and <think>"}]),
        ('Sure: [{"a": 1}, {"a": 2}]', [A, B]),
        ('```\n{"a": [{"a": 1}]}\n```', [{"a": [A]}]),
        ('{"findings": {"a": 1}}', [A]),
        ('{"findings": [{"a": [1,],}, {"a": 2},],}', [{"a": [1]}, B]),
        ('{"findings": [{"a": "x\n\ty \\d+"}]}', [{"a": "x\n\ty \\d+"}]),
        (
            '[{"a": "řekl „hotovo", ale „ne"", "b": ["„x" y"]}]',
            [{"a": 'řekl „hotovo", ale „ne"', "b": ['„x" y']}],
        ),
        ('[{"a": "řekl „hot", "b": "„"}]', [{"a": "řekl „hot", "b": "„"}]),
        ('[{"a": "\\ud83d\\ude00 \\ud83d \udc00"}]', [{"a": "😀 \ufffd \ufffd"}]),
    ],
)
def test_a_clean_reply(text, items):
    assert parse(text) == Parsed(items)


@pytest.mark.parametrize(
    "broken",
    [
        '{"a": "said "no" twice", "evidence": [{"id": 1}, {"id": 2}]}',
        "{'a': 1, 'evidence': [{\"id\": 1}]}",
        '{"a": "no closing quote}',
        '{"a": "no closing brace"',
        '{"a": NaN}',
        '"not an object"',
        '{"a": 1e999}',
        '{"a": ' + "[" * 5000 + "]" * 5000 + "}",
    ],
    ids=lambda text: text[:25],
)
def test_a_broken_object_costs_only_itself(broken):
    parsed = parse(f'{{"findings": [{{"a": 1}}, {broken}, {{"a": 2}}]}}')
    assert parsed.items == [A, B]
    assert parsed.fault


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("", []),
        ("I found no mistakes [].", []),
        ("{}", []),
        ('{"findings": null}', []),
        ('{"findings": [', []),
        (f"<think>{DRAFT}", []),
        ('Not {"findings": []} but {"findings": [{"a": }]}', []),
        ('{"findings": [{"a": 1}, {"a": "cut o', [A]),
        ('{"findings": [{"a": 1}]}, {"a": 2}]}', [A, B]),
    ],
)
def test_what_is_not_a_whole_answer_is_a_fault(text, items):
    parsed = parse(text)
    assert parsed.items == items
    assert parsed.fault


def test_a_fault_points_at_its_place_in_the_reply():
    fault = parse('<think>\nhmm</think>\n{"findings": [\n  {"a": oops}]}').fault
    assert fault == 'At line 4, column 9, expected a value: {"findings": [ {"a":<<HERE>>oops}]}'


@pytest.mark.parametrize(
    "unit",
    ["[", '{"a":', '{"a":x},', '"findings":[', '"findings":{', '„",', ': "\\"', "<think>", "</think>", " "],
)
def test_repetition_takes_linear_time(unit):
    started = time.process_time()
    for start in ("", '[{"a": "'):
        parse(start + unit * (60_000 // len(unit)))
    assert time.process_time() - started < 2


PIECES = [*'{}[]",:\\„“ \n1', '"a"', '"findings":', "\\ud83d", "\ud83d", "<think>", "</think>", "```", "null"]
TEXTS = st.lists(st.sampled_from([*'{}[]",:\\„“ \nž😀', "</think>", "<think>", '"findings":'])).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)


@briefly
@given(st.sampled_from(["", '{"findings": [{"a":']), st.lists(st.sampled_from(PIECES)).map("".join))
def test_anything_at_all_gives_a_result_that_can_be_stored(start, rest):
    parsed = parse(start + rest)
    orjson.dumps([parsed.items, parsed.fault])


@briefly
@given(st.lists(st.fixed_dictionaries({"a": VALUES, "b": VALUES}), max_size=3), st.booleans())
def test_valid_json_is_never_misread(items, ensure_ascii):
    assert parse(json.dumps({"findings": items}, ensure_ascii=ensure_ascii)) == Parsed(items)
