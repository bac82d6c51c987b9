from hypothesis import given
from hypothesis import strategies as st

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
