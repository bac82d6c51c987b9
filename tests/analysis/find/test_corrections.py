import random
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from analysis.find.detectors import corrections
from analysis.find.detectors.corrections import grouped


@given(st.lists(st.sets(st.sampled_from("abcdefghij"), min_size=3), max_size=12))
def test_grouping_by_rare_words_gives_what_comparing_every_pair_would(requests):
    expected = []
    for index, words in enumerate(requests):
        for group in expected:
            if len(words & requests[group[0]]) >= 0.6 * len(words | requests[group[0]]):
                group.append(index)
                break
        else:
            expected.append([index])
    assert grouped(requests) == expected


def test_a_request_finds_its_like_among_thousands_with_hardly_a_comparison():
    chance, vocabulary = random.Random(0), [f"word{number}" for number in range(5000)]
    others = [{"told", "you", *chance.sample(vocabulary, 6)} for _ in range(4000)]

    with patch.object(corrections, "_are_alike", wraps=corrections._are_alike) as compare:
        assert grouped([*others, others[0] - {"told"}])[0] == [0, 4000]

    assert compare.call_count < len(others)
