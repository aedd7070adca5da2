"""The forms in which names are compared, and how much two names' likeness says."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import pyarrow as pa
from rapidfuzz.distance import OSA

from graph_store.aliases import ARTICLES, bare_name, normalise

_LAST_ARTICLE = re.compile(r",\s*(?:the|an?)$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+|\b(?:(?=[ivxl]{2})(?:xl|l?x{0,3})(?:i[xv]|v?i{0,3})|[ivx]$|jr|sr)\b")
_SUBTITLE = re.compile(r":\s|\s[-–—]\s|,\s")
_FORMS = ("core", "joined", "ordered", "initialled")


class Likeness(NamedTuple):
    log_odds: float
    """That the two are one entity, from the names alone."""
    reason: str


def with_forms(entities: pa.Table) -> pa.Table:
    """`core` is a name without case, accents, punctuation, bracket or article."""
    forms = [_forms(name) for name in entities["name"].to_pylist()]
    for place, column in enumerate(_FORMS):
        entities = entities.append_column(column, pa.array([f[place] for f in forms], pa.string()))
    return entities


def _forms(name: str) -> tuple[str, ...]:
    words = normalise(_LAST_ARTICLE.sub("", bare_name(name))).split() or [name]
    if words[0] in ARTICLES and len(words) > 1 and not name.startswith("A."):
        words = words[1:]
    initialled = f"{words[0][0]} {words[-1]}" if 1 < len(words) < 5 and name[0].isupper() else ""
    return " ".join(words), "".join(words), " ".join(sorted(words)), initialled


def likeness(
    names: tuple[str, str], cores: tuple[str, str], uses: Mapping[str, int]
) -> Likeness | None:
    """`uses` says how many names hold each word."""
    brackets = [normalise(name[len(bare_name(name)) :]) for name in names]
    found = _of_cores(names, cores, uses)
    if found is None or brackets[0] == brackets[1]:
        return found
    if all(brackets):
        if OSA.distance(*brackets) == 1 and _same_numbers(*brackets) and cores[0] == cores[1]:
            return Likeness(0.5, "differ by one letter")
        return Likeness(found.log_odds - 7, f"{found.reason}, and their brackets differ")
    if cores[0] == cores[1]:
        return Likeness(-1.0, "differ only by a bracket")
    return Likeness(found.log_odds - 3, f"{found.reason}, and by a bracket")


def _of_cores(
    names: tuple[str, str], cores: tuple[str, str], uses: Mapping[str, int]
) -> Likeness | None:
    first, second = (core.split() for core in cores)
    if "".join(first) == "".join(second):
        return _of_equal_letters(names)
    if not _same_numbers(*cores):
        return None
    if sorted(first) == sorted(second):
        return _of_reordered(names)
    if _abbreviates(first, second) or _abbreviates(second, first):
        return Likeness(0.0, "differ by initials")
    if (distance := OSA.distance(*cores)) <= 2:
        return _of_slips(first, second, distance, uses)
    if any(_forms(_SUBTITLE.split(names[at])[0])[0] == cores[1 - at] for at in (0, 1)):
        return Likeness(-3.5, "differ by a subtitle")
    if {*first} < {*second} or {*second} < {*first}:
        return Likeness(-5.0, "differ by words that one leaves out")
    return Likeness(-5.0, "are much alike") if distance <= len(cores[0]) / 5 else None


def _of_equal_letters(names: tuple[str, str]) -> Likeness:
    if names[0] == names[1]:
        return Likeness(0.0, "are the same")
    first, second = (normalise(bare_name(name)) for name in names)
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return Likeness(-5.0, "differ only in how their numbers are split")
    words = min(first.count(" "), second.count(" "), 2) - 2 * (
        len(first) < 4
    )  # Short ones coincide.
    if first.replace(" ", "") == second.replace(" ", ""):
        return Likeness(1.0 + words * 0.75, "differ only in case, accents, spaces or punctuation")
    return Likeness(-1.0 + words, "differ only by an article")


def _of_reordered(names: tuple[str, str]) -> Likeness:
    """`Smith, Ann` is surely `Ann Smith`, and `house dog` is no `dog house`."""
    inverted = ("," in names[0]) != ("," in names[1])
    log_odds = 2.5 if inverted else -3.5 if all(map(str.islower, names)) else 1.0
    return Likeness(log_odds, "have the same words in another order")


def _of_slips(
    first: list[str], second: list[str], distance: int, uses: Mapping[str, int]
) -> Likeness | None:
    """A slip makes a word that no other name has. Between two real words, it is a difference."""
    letters = min(sum(map(len, first)), sum(map(len, second)))
    differing = {*first} ^ {*second}
    if letters < 4 * distance or not differing:
        return None
    rarest = min(uses.get(word, 0) for word in differing)
    log_odds = min(letters - 9, 3) * 0.5 + (0.5 if rarest <= 1 else -3.5) - 4 * (distance - 1)
    # Writers seldom slip on a word's first letter, and very short words are codes.
    if max(map(len, differing)) < 3 or len({word[0] for word in differing}) > 1:
        log_odds -= 3
    return Likeness(log_odds, f"differ by {('one letter', 'two letters')[distance - 1]}")


def _same_numbers(first: str, second: str) -> bool:
    return sorted(_NUMBER.findall(first)) == sorted(_NUMBER.findall(second))


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """`J. Smith` and `John Smith` do so for `John Q. Smith`."""
    if len(short) < 2 or short[-1] != full[-1] or short[0] not in (full[0], full[0][0]):
        return False
    if len(short) == len(full):
        return all(own in (word, word[0]) for own, word in zip(short, full, strict=True))
    return len(short) == 2 and (len(short[0]) == 1 or all(len(word) == 1 for word in full[1:-1]))
