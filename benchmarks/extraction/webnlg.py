"""WebNLG as a test of extraction: its texts, graphs that know its names, and the scores."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from attnio.replies.wording import relation_words
from benchmarks.data import json_lines
from benchmarks.webnlg_graph import _plain
from graph_store.aliases import normalise
from graph_store.records import Term, Triple

Fact = tuple[str, str, str]


class Text(NamedTuple):
    text: str
    facts: list[Fact]
    category: str


def texts(data: Path, split: str) -> list[Text]:
    """One text of each entry, in a seeded order."""
    chance = random.Random(0)
    found = [
        Text(
            chance.choice(entry["texts"]),
            [(_plain(head), relation, _plain(tail)) for head, relation, tail in entry["triples"]],
            entry["category"],
        )
        for entry in json_lines(data / "webnlg", f"{split}.jsonl")
        if entry["texts"]
    ]
    return chance.sample(found, len(found))


def triples(facts: Iterable[Fact]) -> Iterator[Triple]:
    return (Triple(Term(h, h), relation, Term(t, t)) for h, relation, t in sorted(facts))


def graph_without(train: list[Text], tested: list[Text]) -> set[Fact]:
    """Training's facts, less any between two entities under test. Dummies keep the names known."""
    hidden = {fact for text in tested for fact in text.facts}
    pairs = {frozenset(fact[::2]) for fact in hidden}
    kept = {f for text in train for f in text.facts if frozenset(f[::2]) not in pairs}
    kept |= {(name, "P0", "Q0") for fact in hidden for name in fact[::2]}
    return kept | {("Q1", relation, "Q2") for _, relation, _ in hidden}


def _words(fact: Fact) -> list[set[str]]:
    head, tail = (re.sub(r"\.0\b", "", name) for name in fact[::2])
    return [set(normalise(part).split()) for part in (head, relation_words(fact[1]), tail)]


def matched(found: list[Fact], gold: list[Fact]) -> tuple[float, float]:
    """The exact and the partial credit of the best one-to-one pairing.

    Exact needs the same words in all three parts. Partial is the mean of the parts' word F1.
    """
    if not found:
        return 0, 0
    overlaps = np.array(
        [
            [
                np.mean([2 * len(a & b) / (len(a) + len(b)) for a, b in zip(f, g, strict=True)])
                for g in map(_words, gold)
            ]
            for f in map(_words, found)
        ]
    )
    exact, partial = (
        float(credit[linear_sum_assignment(credit, maximize=True)].sum())
        for credit in (overlaps == 1, overlaps)
    )
    return exact, partial
