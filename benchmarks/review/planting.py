"""Wrong facts and duplicate entities, of several sorts, put into a graph of names."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

Fact = tuple[str, str, str]

WRONG = ("wrong tail", "wrong head", "swapped ends", "wrong relation")
SAME_KIND = "same-kind tail"


@dataclass
class Planted:
    facts: set[Fact]
    wrong: dict[Fact, str] = field(default_factory=dict)
    duplicates: dict[frozenset[str], str] = field(default_factory=dict)


def plant(
    facts: list[Fact], seed: int, count: int, sorts: tuple[str, ...], least_degree: int
) -> Planted:
    """Any entity with `least_degree` facts is as likely to be duplicated as any other."""
    planted, chance = Planted(set(facts)), random.Random(seed)
    around = defaultdict(list)
    for fact in facts:
        for end in dict.fromkeys((fact[0], fact[2])):
            around[end].append(fact)
    names = [name for name, own in around.items() if len(own) >= least_degree]
    _plant_duplicates(planted, around, names, chance, count)
    _plant_wrong(planted, facts, list(around), chance, count, sorts)
    return planted


def _plant_wrong(
    planted: Planted,
    facts: list[Fact],
    names: list[str],
    chance: random.Random,
    count: int,
    sorts: tuple[str, ...],
) -> None:
    """Half replace the true fact, and half stand beside it. Nothing checks that one looks odd."""
    tails = defaultdict(list)
    for _, relation, tail in facts:
        tails[relation].append(tail)
    known = set(facts)
    while len(planted.wrong) < count:
        head, relation, tail = true = chance.choice(facts)
        # Any entity, or one as often as it occurs.
        other = chance.choice([chance.choice(names), chance.choice(chance.choice(facts)[::2])])
        sort = sorts[len(planted.wrong) % len(sorts)]
        fact = {
            "wrong tail": (head, relation, other),
            "wrong head": (other, relation, tail),
            "swapped ends": (tail, relation, head),
            "wrong relation": (head, chance.choice(facts)[1], tail),
            SAME_KIND: (head, relation, chance.choice(tails[relation])),
        }[sort]
        if fact not in known and fact not in planted.facts and true in planted.facts:
            planted.facts -= {true} if chance.random() < 0.5 else set()
            planted.facts.add(fact)
            planted.wrong[fact] = sort


def _plant_duplicates(
    planted: Planted,
    around: dict[str, list[Fact]],
    names: list[str],
    chance: random.Random,
    count: int,
) -> None:
    """A fifth to a half of the original's facts are moved, or copied, or some of each."""
    used = set(around)
    while len(planted.duplicates) < count:
        sort = list(VARIANTS)[len(planted.duplicates) % len(VARIANTS)]
        name = chance.choice(names)
        variant = VARIANTS[sort](name, chance).strip()
        facts = [fact for fact in around[name] if fact in planted.facts]
        if not variant or variant in used or len(facts) < 2:
            continue
        used.add(variant)
        moving = chance.choice([0, 0.5, 1])
        for fact in chance.sample(facts, max(1, int(len(facts) * chance.uniform(0.2, 0.5)))):
            head, tail = (variant if end == name else end for end in fact[::2])
            planted.facts -= {fact} if chance.random() < moving else set()
            planted.facts.add((head, fact[1], tail))
        planted.duplicates[frozenset((name, variant))] = sort


def _typo(name: str, chance: random.Random) -> str:
    at, letter = chance.randrange(len(name)), chance.choice(string.ascii_lowercase)
    start, own, rest = name[:at], name[at], name[at + 1 :]
    slips = [rest, letter + rest, own + own + rest, rest[:1] + own + rest[1:]]
    return start + chance.choice(slips) if own.isalpha() else name


def _punctuation(name: str, chance: random.Random) -> str:
    bare = re.sub(r"[.,:'!?-]", "", name).replace("&", "and")
    return bare if bare != name else name.replace(" ", chance.choice("-_"))


def _word_order(name: str, chance: random.Random) -> str:
    *first, last = name.split()
    return f"{last}{chance.choice([', ', ' '])}{' '.join(first)}" if _is_personal(name) else name


def _initials(name: str, chance: random.Random) -> str:
    *first, last = name.split()
    return " ".join([*(f"{word[0]}." for word in first), last]) if _is_personal(name) else name


def _article(name: str, chance: random.Random) -> str:
    if name.startswith("The "):
        return name[4:] + chance.choice(["", ", The"])
    return f"The {name}" if chance.random() < 0.1 else name


def _bracket(name: str, chance: random.Random) -> str:
    if name.endswith(")"):
        return name.rpartition("(")[0]
    return f"{name} ({chance.choice(['film', 'novel', 'person', '2004', 'US', 'original'])})"


def _is_personal(name: str) -> bool:
    return bool(re.fullmatch(r"(?!The )[A-Z][a-z]+( [A-Z][a-z]+){1,2}", name))


VARIANTS: dict[str, Callable[[str, random.Random], str]] = {
    "typo": _typo,
    "case": lambda name, chance: chance.choice([name.lower(), name.upper()]),
    "punctuation": _punctuation,
    "word order": _word_order,
    "initials": _initials,
    "article": _article,
    "bracket": _bracket,
}
