import random

import pytest

from codeferry.languages.python.library.support.sorted_collections import SortedDict


def test_a_large_sorted_dict_agrees_with_a_plain_one():
    chance, plain, ordered = random.Random(0), {}, SortedDict()
    for step in range(12_000):
        key = chance.randrange(5000)
        if step < 8000 or chance.random() < 0.1:
            plain[key] = ordered[key] = step
        else:
            assert ordered.pop(key, None) == plain.pop(key, None)
    keys = sorted(plain)
    assert list(ordered.items()) == sorted(plain.items())
    for key in chance.sample(range(-1, 5001), 50):
        assert ordered.below(key) == max((each for each in keys if each < key), default=None)
        assert ordered.above(key, inclusive=True) == min((each for each in keys if each >= key), default=None)
        assert list(ordered.head(key, inclusive=True).descending()) == [
            each for each in keys[::-1] if each <= key
        ]


@pytest.mark.parametrize("size", [1000, 16_000])
def test_a_lookup_takes_a_logarithmic_number_of_comparisons(size):
    compared = []
    ordered = SortedDict(((key, key) for key in range(size)), lambda a, b: compared.append(a) or a - b)
    compared.clear()
    assert ordered[size // 3] == size // 3
    assert len(compared) <= size.bit_length() + 3
