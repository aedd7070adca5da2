"""What nouns state: `Paris is the capital of France`, or `France's capital, Paris`."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from attnio.extraction.phrases import (
    conjuncts,
    core,
    is_title,
    name_behind,
    phrase,
    whole_of,
    written,
)
from attnio.extraction.stance import UNTRUE_LINKS, certainty, is_denied, is_unreal
from attnio.extraction.tokens import RANKS
from attnio.extraction.tree import PLACES, Word
from attnio.replies.english import singular, word_set

IS_A = "is a"
_HONOURS = word_set("mr. mrs. ms. dr. mr mrs ms dr sir miss st. saint messrs.")
_OFFICES = word_set(
    "ceo president chairman chairwoman chair founder cofounder director manager coach captain"
    " governor mayor senator leader owner spokesman spokeswoman champion chief editor head capital"
)
_OFFSETS = ("above", "below")
_SORTS = word_set("kind type sort form variety species breed")


class Statement(NamedTuple):
    head: Word
    relation: str
    tail: Word
    cue: Word
    """The word that joins them."""
    shape: str = "phrase"
    """`noun` where the tail is the head's `relation`, as with `capital`."""
    sure: float = 1.0


def links(word: Word) -> Iterator[tuple[str, Word]]:
    """Each preposition that hangs on a word, with each of its objects."""
    for first in word.having("prep", "agent"):
        for link in conjuncts(first):
            inner = [] if link.having("pobj") else link.having("prep")[:1]
            untrue = link.lower in UNTRUE_LINKS and not (link.lower == "than" and word.tag != "RB")
            if link.lower in _OFFSETS and link.having("npadvmod"):
                continue  # `30 metres above sea level` says how far, not where.
            if untrue or is_denied(link) or link.says("instead", "rather", "such"):
                continue
            text = " ".join(each.lower for each in (link, *inner))
            for noun in (inner or [link])[0].having("pobj")[:1]:
                yield from ((text, each) for each in conjuncts(noun))
            if link.lower == "from":
                yield from (("to", noun) for noun in link.objects("to"))


def offsets(verb: Word) -> Iterator[tuple[str, Word]]:
    """`above sea level` and `30 metres`, for `lies 30 metres above sea level`."""
    for link in verb.having("prep"):
        for measure, level in product(link.having("npadvmod"), link.having("pobj")):
            if link.lower in _OFFSETS:
                yield f"height {link.lower} {written(core(level)).lower()}", measure


def seated(seat: Word, verb: Word) -> Iterator[Statement]:
    """`Acme's headquarters are in Lyon` is about Acme."""
    if seat.lower in ("headquarters", "base", "office", "home", "seat", "birthplace", "campus"):
        for owner, place in product(_owners(seat), verb.objects("in", "at")):
            yield Statement(owner, _role(seat), place, verb, "noun")


def equated(one: Word, other: Word, cue: Word) -> Iterator[Statement]:
    """The facts in `one is other`, whichever of the two is the description."""
    if is_unreal(one) or is_unreal(other):
        return
    listed = (
        one.role == "nsubj" and one.lemma != other.lemma and (one.says("the") or one.having("poss"))
    )
    definite = (
        other.is_name or other.is_value or name_behind(other) or (listed and not phrase(other)[2:])
    )
    if definite and not one.is_name and _owners(whole_of(one)) and not other.says("a", "an"):
        role = whole_of(one)
        yield from (Statement(owner, _role(role), other, cue, "noun") for owner in _owners(role))
    elif one.is_name and other.is_name and _owners(one) and not _owners(other):
        yield from (Statement(owner, _role(one), other, cue, "noun") for owner in _owners(one))
    elif other.is_name and one.tag in ("NN", "NNS") and not other.says("a", "an"):
        yield from _description(other, whole_of(one), cue)
    else:
        yield from _description(one, whole_of(other), cue)


def _owners(role: Word) -> list[Word]:
    """Whose it is: `France's capital`, `the capital of France`, `the currency in France`."""
    found = role.having("poss") or role.objects("of") or role.objects("for", "in", "at", "to")
    return conjuncts(found[0]) if found and found[0].kind != "DATE" else _employer(role)


def _employer(role: Word) -> list[Word]:
    """`Microsoft`, in `Microsoft founder Bill Gates` and `the Microsoft founder`."""
    before = (*role.having("compound", "nmod"), *role.head.having("compound", "nmod"))
    named = [w for w in before if w.index == role.index - 1 and w.is_name and w.lower not in RANKS]
    return named if role.lemma in _OFFICES and not role.says("a", "an") else []


def _role(noun: Word) -> str:
    """Its words without owner, number or praise, but with `former`, which changes the fact."""
    kept = ("former", "ex", "official", "main", "first", "largest", "total", "full", "vice")
    parts = [
        word.lower
        for word in core(noun)[:-1]
        if word.head is noun and word.text.isalpha()
        if word.lower in kept
        or word.lower == "co"
        or (word.role == "compound" and not word.kind and not word.token.whole)
        if word not in _employer(noun)
    ]
    return " ".join([*parts[-2:], singular(noun.lower)])


def _description(thing: Word, noun: Word, cue: Word) -> Iterator[Statement]:
    if noun.lemma in _SORTS and (sorts := noun.objects("of")):
        noun = sorts[0]
    if noun.is_value:
        for link, other in links(noun) if noun.kind == "QUANTITY" else ():
            yield Statement(thing, f"{link} {other.lower}", noun, cue, "noun", 0.6)
        yield Statement(thing, "is", noun, cue, sure=0.6)
        return
    role, owners = _role(noun), noun.having("poss") or _employer(noun)
    if cue.role == "relcl" and cue.says("where") and not owners and not noun.objects("of"):
        owners = [cue.head]
    around = [*links(noun), *(links(cue) if cue.is_verb else ())]
    if not around and not owners:  # `the writer and director of Jaws`
        around = [link for w in noun.having("conj") if not w.having("det") for link in links(w)]
    yield from (Statement(thing, f"{role} of", owner, cue) for owner in owners)
    for link, other in around:
        placed = link == "in" and other.kind in PLACES and thing.kind != "PERSON"
        words = "located" if placed and noun.says("a", "an") else role
        yield Statement(thing, f"{words} {link}", other, noun, sure=0.9)
    if not owners and not any(link == "of" for link, _ in around):
        kind = noun.says("a", "an") or not (noun.is_name or noun.says("the"))
        if kind or not (around or noun.having("relcl")):
            unique = not kind and (noun.is_name or any(w.tag == "JJS" for w in noun.children))
            yield Statement(thing, "is" if unique else IS_A, noun, cue, sure=1 if kind else 0.7)


def described(word: Word) -> Iterator[Statement]:
    """What is said in passing, by a title, an apposition or an example."""
    clause = next((above for above in word.lineage() if above.is_verb), None)
    sure = 0.85 if clause is None or certainty(clause) else 0
    if not sure:
        return
    for found in _in_passing(word):
        yield found._replace(sure=found.sure * sure)


def _in_passing(word: Word) -> Iterator[Statement]:
    above = word.head
    if is_title(word) and word.lower not in _HONOURS:
        owners = above.having("poss") or word.having("poss")
        yield from (Statement(owner, _role(word), above, word, "noun") for owner in owners)
        for owner in _employer(word):
            yield Statement(above, f"{_role(word)} of", owner, word)
        if not owners and not _employer(word):
            yield Statement(above, IS_A, word, word, sure=0.8)
    if word.role == "appos" and word not in conjuncts(above) and word in conjuncts(word):
        if above.is_name and word.is_name and word.kind in PLACES and not word.having("det"):
            if above.kind != "PERSON":
                yield Statement(above, "located in", word, word, sure=0.8)
        elif above.is_name != word.is_name or word.having("det") or word.objects("of"):
            for each in conjuncts(word):
                if not each.is_value and not above.is_value and each.tag.startswith("NN"):
                    yield from equated(above, each, each)
    if (
        word.role == "prep"
        and above.tag == "NNS"
        and (word.says("such") or word.lower == "including")
    ):
        for example in (each for noun in word.having("pobj") for each in conjuncts(noun)):
            yield Statement(example, IS_A, above, word, sure=0.7)
    if word.role == "prep" and above.is_name and word.lower == "in" and above.kind in PLACES:
        for place in word.having("pobj"):
            if place.kind in PLACES:
                yield Statement(above, "located in", place, word, sure=0.8)
