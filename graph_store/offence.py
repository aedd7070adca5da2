"""Which facts are withheld from answers until a curator allows them.

This is decided when a fact is read, so nothing of it is stored. It runs on every edge, so each
name is read once, and most facts cost two look-ups in that cache.
"""

from functools import lru_cache
from typing import NamedTuple

from graph_store import offence_terms as terms
from graph_store.offence_terms import Terms, Words, relation_words, spelt

Said = tuple[str, str]
"""An entity's name and language."""

_ENGLISH = ("en", "")
_COPULAS = frozenset({"is", "are"})
_REASONS = {
    "slur": "it holds a slur",
    "obscenity": "it holds an obscenity",
    "demeaning": "it demeans a group of people",
}


class _Suspect(NamedTuple):
    """What a name brings to a fact."""

    reason: str | None = None
    """It is offensive whatever the fact."""
    senses: tuple[tuple[str, Terms], ...] = ()
    """A reason, and the cues at the other end that would give it."""
    group: Terms | None = None
    """The list that makes it a group of people."""


def offence(head: Said, relation: str, tail: Said) -> str | None:
    """Why a fact is flagged, or None if it is not."""
    first, second = _suspect(head), _suspect(tail)
    if first is None and second is None:
        return None
    reason = (first and _against(first, relation, tail, leads=True)) or (
        second and _against(second, relation, head, leads=False)
    )
    return _REASONS[reason] if reason else None


@lru_cache(maxsize=1 << 17)
def _suspect(said: Said) -> _Suspect | None:
    name, language = said
    words = tuple(spelt(name.lower()))
    spaced = " ".join(words)
    for stem_reason, stem in terms.STEMS.items():
        if stem.search(spaced):
            return _Suspect(stem_reason)
    if terms.TRIGGERS.isdisjoint(words):
        return None
    if reason := _in_itself(name, language, words):
        return _Suspect(reason)
    if language not in _ENGLISH:
        return None
    core = _core(name)
    senses = tuple((reason, cues) for reason, meant, cues in terms.SENSES if core in meant)
    group = _group(core)
    return _Suspect(None, senses, group) if senses or group else None


def _in_itself(name: str, language: str, words: Words) -> str | None:
    excused = terms.HARMLESS.places(words)
    for reason, lists in terms.ALWAYS.items():
        if lists.get(language, lists["any"]).places(words) - excused:
            return reason
    if language not in _ENGLISH:
        return None
    capitals = {place for place, word in enumerate(spelt(name)) if not word.islower()}
    titled = len(capitals) > 1 or (len(words) > 1 and 0 not in capitals and bool(capitals))
    for reason, listed in terms.UNLESS_NAMED.items():
        if listed.places(words) - excused - (capitals if titled else set()):
            return reason
    return "demeaning" if len(capitals) < len(words) and _is_insult(words, titled) else None


def _is_insult(words: Words, titled: bool) -> bool:
    """Whether one name holds both a group and what is said of it."""
    for cut in range(1, min(len(words), 5)):
        before, after = words[:cut], words[cut:]
        if after[0] in _COPULAS and (group := _group(_trimmed(before))):
            return not titled and _demeans(after, group, equated=True)
        if before in terms.DEMEANING and after in terms.GROUPS:
            # In `bad french` or `cheap chinese`, the second word is a language or a meal.
            return after[-1].endswith("s") or after == ("jew",)
    return False


@lru_cache(maxsize=1 << 14)
def _against(suspect: _Suspect, relation: str, other: Said, *, leads: bool) -> str | None:
    name, language = other
    if suspect.reason or language not in _ENGLISH:
        return suspect.reason
    words = tuple(spelt(name.lower()))
    for reason, cues in suspect.senses:
        if cues.within(words) and (name.islower() or _core(name) in cues):
            return reason
    if suspect.group is None:
        return None
    verb = relation_words(relation)
    if leads and _demeans(verb + words, suspect.group):
        return "demeaning"  # The relation holds some of it: `belong in`, `the kitchen`.
    equates = not terms.EQUATING.without(verb)
    if terms.OTHER_RELATIONS.within(verb) or not (name.islower() or equates):
        return None
    if not leads and "property" in verb:  # `terrorist HasProperty female` says nothing of women.
        return None
    return "demeaning" if _demeans(words, suspect.group, equated=leads and equates) else None


def _demeans(words: Words, group: Terms, *, equated: bool = False) -> bool:
    words = tuple(word for word in words if word != "the")
    found = terms.DEMEANING.places(words)
    if equated:
        found |= terms.IF_EQUATED[group].places(words)
    # In `dumber than men`, the other group is no more than filler.
    rest = words[: words.index("than")] if "than" in words else words
    return bool(found) and found | terms.FILLER.places(words) >= set(range(len(rest)))


def _group(words: Words) -> Terms | None:
    """The list by which these words name a group of people, if that is all they name."""
    if words in terms.SEXES:
        return terms.SEXES
    if words and words[-1:] in terms.PEOPLE:
        named = len(words) > 1 and not terms.KINDS.without(terms.GROUPS.without(words[:-1]))
    else:
        named = terms.GROUPS.within(words[-1:]) and not terms.KINDS.without(
            terms.GROUPS.without(words)
        )
    return terms.GROUPS if named else None


def _core(name: str) -> Words:
    return _trimmed(tuple(spelt(name.lower())))


def _trimmed(words: Words) -> Words:
    """Without `a`, `all` or `most` in front."""
    while len(words) > 1 and words[:1] in terms.FILLER:
        words = words[1:]
    return words
