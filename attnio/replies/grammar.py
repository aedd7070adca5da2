"""General rules that turn the words of any relation's name into English."""

from dataclasses import dataclass, replace

from attnio.replies import english
from attnio.replies.english import ARTICLES, PREPOSITIONS, Verb


@dataclass(frozen=True)
class Wording:
    predicate: str
    """HEAD predicate TAIL."""
    noun: str | None = None
    """TAIL is the noun of HEAD."""
    active: str | None = None
    """TAIL active HEAD."""
    role: str | None = None
    """HEAD is the role of TAIL."""
    head_pronoun: str | None = None
    """`who` or `which`, where the relation shows whether its head is a person."""
    tail_pronoun: str | None = None
    fixed: bool = False
    """A curator typed `predicate`, so replies say just that. The rest only helps to read turns."""


_COPULAS = {"is": "is", "are": "is", "be": "is", "was": "was", "were": "was"}
_CIRCUMSTANCES = {"place": "in", "year": "in", "date": "on", "time": "at"}


def by_rule(words: list[str]) -> Wording | None:
    """None where the words can't be trusted to make a sentence that is right."""
    first, rest = words[0], words[1:]
    if "by" in words[:-1] and words[-1].isupper():
        return None  # `selected by NASA` is whole, and leaves no place for a tail.
    if first in _COPULAS:
        return _after_is(_COPULAS[first], rest)
    if first in ("has", "have", "had"):
        return _after_has("had" if first == "had" else "has", rest)
    if first in english.MODALS:
        return Wording(" ".join(words))
    if first == "not":
        return _negated(by_rule(rest) if rest else None)
    return _verbal(words) or _noun_then_verb(words) or _verbless(words)


def _after_is(copula: str, words: list[str]) -> Wording | None:
    if not words or words[-1] in ARTICLES or words[0] == "not":
        return Wording(" ".join([copula, *words]))
    verb, now = english.past_verb(words[0]), copula == "is"
    found: Wording | None
    if verb and _governs(words[1:]):
        found = _past(verb._replace(intransitive=False, state=verb.state or now), words[1:])
    elif words[0] in ARTICLES and words[-1] in PREPOSITIONS:
        role = " ".join(words[1:-1]) if words[-1] == "of" else None
        found = Wording(" ".join(["is", *words]), role=role)
    elif words[-1] in PREPOSITIONS and (verb or words[-1] == "by" or words[0].endswith("ing")):
        found = Wording(" ".join(["is", *words]))
    elif words[-1] in PREPOSITIONS or words[0] in PREPOSITIONS:
        found = _verbless(words)
    else:
        found = Wording(f"is {words[0]}") if verb and len(words) == 1 else None
    return found and replace(found, predicate=f"{copula} {found.predicate.partition(' ')[2]}")


def _after_has(has: str, words: list[str]) -> Wording | None:
    perfect = len(words) == 1 and english.past_verb(words[0])
    if not words or perfect or words[0] in {"been", *PREPOSITIONS}:
        return Wording(" ".join([has, *words]))
    if words[-1] in PREPOSITIONS | ARTICLES:
        return Wording(" ".join([has, *words]))
    if english.is_known_past(words[0]) and (found := _verbal(words)):
        return Wording(" ".join([has, words[0], *_with_object(words[1:])]), active=found.active)
    found = _noun(words[1:] if words[0] in ARTICLES else words)
    return replace(found, predicate=has + found.predicate.removeprefix("has"))


def _negated(found: Wording | None) -> Wording | None:
    verb, _, rest = found.predicate.partition(" ") if found else ("", "", "")
    return Wording(f"{verb} not {rest}".strip()) if verb in ("is", "was", "can") else None


def _verbal(words: list[str]) -> Wording | None:
    """A name that opens with a verb: `owns`, `acted in`, `speaks language`, `born in city`."""
    first, rest = words[0], words[1:]
    following = rest[0] if rest else ""
    if rest and rest[-1] in PREPOSITIONS and (english.is_adverb(following) or following == "next"):
        following = rest[-1]  # `sits next to`
    if rest and english.is_adverb(first):
        found = _verbal(rest)
        return found and _with_adverb(found, first)
    if present := english.present_verb(first, following):
        return Wording(" ".join([present, *_with_object(rest)]))
    if first.endswith("ing") and following in PREPOSITIONS - {"of", "by"}:
        return None if english.is_noun(first) else Wording(_joined("is", first, rest))
    verb = english.past_verb(first)
    if not verb or (first in ("set", "run", "left", "read", "shot") and not _governs(rest)):
        return None
    if not rest or _governs(rest):
        return _past(verb, rest)
    if rest[-1] in _CIRCUMSTANCES and len(rest) == 1 and english.is_known_past(first):
        return _past(verb, [_CIRCUMSTANCES[rest[0]]])
    # In `associated band` and `estimated cost`, the past form only describes the noun.
    acts = english.is_known_past(first) and not verb.state
    return Wording(_joined("", verb.past, rest)) if acts else None


def _governs(words: list[str]) -> bool:
    return bool(words) and (words[0] in PREPOSITIONS or words[0] in ("up", "out", "off"))


def _past(verb: Verb, rest: list[str]) -> Wording:
    if not rest:
        done_to = verb.participle in ("born", "located", "based", "situated")
        return Wording(f"{verb.passive} in" if done_to else verb.past)
    if verb.intransitive and rest[0] != "by":
        return Wording(_joined("", verb.past, rest))
    if rest[0] == "to" and len(rest) > 1:
        return Wording(" ".join([verb.passive, *rest]))  # `used to treat` ends in a verb.
    active = verb.active if rest == ["by"] else None
    return Wording(_joined("", verb.passive, rest), active=active)


def _with_adverb(found: Wording, adverb: str) -> Wording:
    verb, _, rest = found.predicate.partition(" ")
    predicate = f"{verb} {adverb} {rest}" if verb in _COPULAS else f"{adverb} {found.predicate}"
    return Wording(predicate, active=found.active and f"{adverb} {found.active}")


def _noun_then_verb(words: list[str]) -> Wording | None:
    """`award won`, `film appeared in`, `character created by`, `year founded`."""
    end = len(words) - 1 - (words[-1] in PREPOSITIONS)
    things, rest = words[:end], words[end + 1 :]
    verb = english.past_verb(words[end]) if end > 0 else None
    if not verb or words[end] == "set" or PREPOSITIONS.intersection(things):
        return None
    if not rest and things[-1] in _CIRCUMSTANCES:
        return _past(verb, [_CIRCUMSTANCES[things[-1]]]) if len(things) == 1 else None
    if rest:
        return _past(verb, rest + things if verb.intransitive and rest != ["by"] else rest)
    known = english.is_known_past(words[end])
    return Wording(_joined("", verb.active, things)) if known else None


def _verbless(words: list[str]) -> Wording | None:
    if words[0] in PREPOSITIONS:
        return Wording(_joined("", "is", words))
    if words[-1] in PREPOSITIONS:
        return _before_preposition(words[:-1], words[-1])
    if len(words) > 2 and words[0] in english.ADJECTIVES and words[1] in PREPOSITIONS:
        return Wording(_joined("is", words[0], words[1:]))
    if len(words) == 1 and _unclear(words[0]):
        return None
    return _noun(words)


def _unclear(word: str) -> bool:
    """An adjective, or a word in -s that may be a verb as well as a plural."""
    one = english.singular(word)
    if english.is_noun(one) or word in ("subject", "home", "opposite"):
        return False
    return word in english.ADJECTIVES or one != word


def _before_preposition(words: list[str], preposition: str) -> Wording:
    phrase, last = " ".join(words), words[-1]
    if preposition == "by":
        return Wording(f"has {phrase} by")
    adjective = last in english.ADJECTIVES or last.endswith(("able", "ible", "ous", "ful"))
    if adjective or preposition == "than" or last in PREPOSITIONS or english.past_verb(last):
        role = phrase if (last, preposition) == ("part", "of") else None
        return Wording(f"is {phrase} {preposition}", role=role)
    phrase = " ".join([*words[:-1], last := english.singular(last)])
    many = last != words[-1] or last in english.ONE_OF_MANY or preposition != "of"
    article = english.indefinite(phrase) if many and last != "same" else "the"
    role = phrase if preposition == "of" else None
    return Wording(f"is {article} {phrase} {preposition}", role=role)


def _noun(words: list[str]) -> Wording:
    noun = " ".join(_singular_phrase(words))
    return Wording(f"has the {noun}", noun=noun)


def _singular_phrase(words: list[str]) -> list[str]:
    """A fact has one tail: `official languages` becomes one, while `number of pages` stays."""
    if PREPOSITIONS.intersection(words) or words[0] in ("total", "max", "min", "num"):
        return words
    return [*words[:-1], english.singular(words[-1])]


def _with_object(words: list[str]) -> list[str]:
    """The words after a verb, with `the` before a last noun, which then introduces the tail."""
    if not words or words[-1] in PREPOSITIONS | ARTICLES or ARTICLES.intersection(words):
        return words
    start = max((place + 1 for place, word in enumerate(words) if word in PREPOSITIONS), default=0)
    return [*words[:start], "the", *_singular_phrase(words[start:])]


def _joined(copula: str, verb: str, rest: list[str]) -> str:
    return " ".join([copula, verb, *_with_object(rest)]).strip()
