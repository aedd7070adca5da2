"""What a curator might try in a few lines."""

import random
from collections import Counter
from itertools import pairwise

from rapidfuzz import fuzz

from benchmarks.review.planting import Fact


def by_rare_role(facts: list[Fact]) -> list[Fact]:
    """First, those where the relation has the smallest share of an end's facts."""
    degree = Counter(end for fact in facts for end in fact[::2])
    played = Counter((fact[side], fact[1], side) for fact in facts for side in (0, 2))

    def share(fact: Fact) -> float:
        return min(played[fact[side], fact[1], side] / degree[fact[side]] for side in (0, 2))

    return sorted(random.Random(0).sample(facts, len(facts)), key=share)


def by_name(facts: list[Fact]) -> list[frozenset[str]]:
    """Neighbours in the alphabet, the most alike first, whatever their case."""
    pairs = list(pairwise(sorted({end for fact in facts for end in fact[::2]}, key=_folded)))
    random.Random(0).shuffle(pairs)
    pairs.sort(key=lambda pair: -fuzz.ratio(*pair, processor=str.lower))
    return list(map(frozenset, pairs))


def _folded(name: str) -> tuple[str, str]:
    return name.lower(), name
