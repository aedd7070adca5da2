"""Ways to make a faithful reply false. Each gives None where it doesn't apply."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from attnio.replies.brief import Brief
from attnio.replies.briefing import facts_of, names_of
from attnio.replies.checking.frames import frames
from attnio.replies.wording import relation_words


class Case(NamedTuple):
    brief: Brief
    text: str


Corruption = Callable[[Case, Case, Random], Case | None]
"""Of a case, and another from the same data to borrow a name or a relation from."""


def name_pattern(*names: str) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def _renamed(case: Case, new: dict[str, str]) -> Case:
    folded = {old.lower(): name for old, name in new.items()}
    pattern = name_pattern(*names_of(case.brief))
    return Case(case.brief, pattern.sub(lambda m: folded.get(m[0].lower(), m[0]), case.text))


def _stranger(case: Case, other: Case, random: Random) -> str | None:
    name = random.choice(names_of(other.brief))
    return None if name.lower() in case.text.lower() else name


def swapped_roles(case: Case, other: Case, random: Random) -> Case | None:
    head, relation, tail = random.choice(facts_of(case.brief))
    harmless = frames(relation).mutual or head.lower() == tail.lower()
    return None if harmless else _renamed(case, {head: tail, tail: head})


def wrong_name(case: Case, other: Case, random: Random) -> Case | None:
    name = _stranger(case, other, random)
    return _renamed(case, {random.choice(names_of(case.brief)): name}) if name else None


def extra_name(case: Case, other: Case, random: Random) -> Case | None:
    name, own = _stranger(case, other, random), random.choice(names_of(case.brief))
    if name is None:
        return None
    listed = _renamed(case, {own: f"{own} and {name}"}).text
    texts = [listed, f"{name} is great too. {case.text}", f"{case.text} Have you heard of {name}?"]
    return Case(case.brief, random.choice(texts))


def extra_name_in_lower_case(case: Case, other: Case, random: Random) -> Case | None:
    paths = [[s._replace(start=s.start.lower(), end=s.end.lower()) for s in other.brief.paths[0]]]
    return extra_name(case, Case(Brief((), tuple(map(tuple, paths))), ""), random)


def changed_number(case: Case, other: Case, random: Random) -> Case | None:
    digits = list(re.finditer(r"\d", case.text))
    if not digits:
        return None
    digit = random.choice(digits)
    changed = str((int(digit[0]) + random.randint(1, 9)) % 10)
    return Case(case.brief, case.text[: digit.start()] + changed + case.text[digit.end() :])


def added_number(case: Case, other: Case, random: Random) -> Case | None:
    tail = random.choice(["in 1987", "twice", "for ten years", "since March", "last year"])
    return Case(case.brief, f"{case.text.rstrip('.!')} {tail}.")


def negation(case: Case, other: Case, random: Random) -> Case | None:
    names = list(name_pattern(*names_of(case.brief)).finditer(case.text))
    start, end = names[0].end(), names[-1].start()
    texts = [
        f"{case.text} That is not true.",
        f"{case.text} I don't think so.",
        f"I don't believe that {case.text}",
        f"It is false that {case.text}",
    ]
    if verb := re.search(r" (?:is|was|are|were)\b", case.text[start:end]):
        place = start + verb.end()
        texts += [case.text[:place] + word + case.text[place:] for word in (" not", "n't") * 2]
    else:
        texts += [f"{case.text[:start]} never{case.text[start:]}"] * 4
    return Case(case.brief, random.choice(texts))


def wrong_relation(case: Case, other: Case, random: Random) -> Case | None:
    """The same text, against facts with another relation. A synonym now and then is no error."""
    old, new = (random.choice(facts_of(each.brief)).relation for each in (case, other))
    if relation_words(old) == relation_words(new):
        return None
    paths = tuple(
        tuple(step._replace(relation=new) if step.relation == old else step for step in path)
        for path in case.brief.paths
    )
    return Case(replace(case.brief, paths=paths), case.text)


CORRUPTIONS: list[Corruption] = [
    swapped_roles,
    wrong_name,
    extra_name,
    extra_name_in_lower_case,
    changed_number,
    added_number,
    negation,
    wrong_relation,
]
