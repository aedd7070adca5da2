from itertools import combinations, product

import numpy as np
import pytest

from attnio.extraction.parser import best_tree
from attnio.extraction.splitting import sentences
from attnio.extraction.values import spellings
from benchmarks.extraction.carb import credit
from benchmarks.extraction.webnlg import matched


def is_projective_tree(heads):
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[top] for top in tops]
    if len(set(tops)) > 1:
        return False
    arcs = [sorted((word, -1 if head == word else head)) for word, head in enumerate(heads)]
    return not any(a < c < b < d for (a, b), (c, d) in combinations(sorted(arcs), 2))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_the_best_tree_is_that_of_brute_force(size):
    trees = list(filter(is_projective_tree, product(range(size), repeat=size)))
    for arcs in np.random.default_rng(size).normal(size=(10, size, size)):
        scores = [arcs[range(size), heads].sum() for heads in trees]
        assert tuple(best_tree(arcs)) == trees[np.argmax(scores)]


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. J. R. Orr paid $2.50.", "Was it enough?", "No."],
        ["She moved to the U.S.", "He stayed."],
        ['He said "go."', "They went."],
        ["It was built by\nAnn Lee in a\nweek."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(parts):
    assert sentences(" ".join(parts)) == parts


def test_bullets_and_lines_are_sentences():
    assert sentences("- Ann owns Acme\n- Bo owns Zed\nCy left") == [
        "Ann owns Acme",
        "Bo owns Zed",
        "Cy left",
    ]


def test_dates_and_numbers_are_respelled_unless_that_changes_them():
    assert spellings("3rd of March, 1901") == spellings("March 3, 1901") == ["1901-03-03"]
    assert spellings("1,250 metres") == ["1250", "1250.0"]
    assert spellings("3 million") == []


def test_carb_credit_worked_out_by_hand():
    gold = [("the old mill", "was built in", "1901"), ("the mill", "is", "old")]
    found = [("old mill", "built_in", "May 1901"), ("mill", "built_by", "Orr")]
    assert credit(found, gold) == pytest.approx((5 / 6, 5 / 7))


def test_webnlg_credit_worked_out_by_hand():
    gold = [("Ann Lee", "birthPlace", "Leeds"), ("Leeds", "country", "England")]
    found = [("ann lee", "birth_place", "Leeds"), ("Leeds", "located_in", "England")]
    assert matched(found, gold) == pytest.approx((1, 1 + 2 / 3))
