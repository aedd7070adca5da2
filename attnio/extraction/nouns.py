"""What nouns state: `Paris is the capital of France`, or `France's capital, Paris`."""

from collections.abc import Iterator
from typing import NamedTuple

from attnio.extraction.phrases import conjuncts, core, is_title, name_behind, whole_of
from attnio.extraction.stance import certainty, is_denied, is_unreal
from attnio.extraction.tree import PLACES, Word
from attnio.replies.english import singular, word_set

IS_A = "is a"
_UNTRUE_LINKS = word_set("without except unlike despite instead according than if unless because")
_HONOURS = word_set("mr. mrs. ms. dr. mr mrs ms dr sir miss st. saint messrs.")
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
            untrue = link.lower in _UNTRUE_LINKS and not (link.lower == "than" and word.tag != "RB")
            if untrue or is_denied(link) or link.says("instead", "rather", "such"):
                continue
            text = " ".join(each.lower for each in (link, *inner))
            for noun in (inner or [link])[0].having("pobj"):
                yield from ((text, each) for each in conjuncts(noun))
            if link.lower == "from":
                yield from (("to", noun) for noun in link.objects("to"))


def equated(one: Word, other: Word, cue: Word) -> Iterator[Statement]:
    """The facts in `one is other`, whichever of the two is the description."""
    if is_unreal(one) or is_unreal(other):
        return
    definite = other.is_name or other.is_value or name_behind(other)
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
    return conjuncts(found[0]) if found else []


def _role(noun: Word) -> str:
    """Its words without owner, number or praise, but with `former`, which changes the fact."""
    kept = ("former", "ex", "official", "main", "first", "largest", "total", "full", "vice")
    parts = [
        word.lower
        for word in core(noun)[:-1]
        if word.head is noun and word.text.isalpha()
        if word.lower in kept or word.lower == "co" or (word.role == "compound" and not word.kind)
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
    role, owners = _role(noun), noun.having("poss")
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
        yield Statement(thing, IS_A if kind or noun.role == "compound" else "is", noun, cue)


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
        for owner in above.having("poss"):
            yield Statement(owner, _role(word), above, word, "noun")
        if not above.having("poss"):
            yield Statement(above, IS_A, word, word, sure=0.8)
    if word.role == "appos" and word not in conjuncts(above):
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
