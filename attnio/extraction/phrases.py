"""The words that name one end of a fact: a noun with what belongs to it, and no more."""

import re
from collections.abc import Iterator

from attnio.extraction.stance import UNTRUE_LINKS, certainty, is_denied, is_unreal
from attnio.extraction.tokens import RANKS
from attnio.extraction.tree import Word
from attnio.linking.english import is_ordinary
from attnio.replies.english import word_set

MOST_WORDS = 14
_BEFORE = {"compound", "amod", "nummod", "nmod", "quantmod", "poss", "advmod", "npadvmod", "det"}
_DROPPED = word_set("a an the this that these those both also either another some other only")
_CONTAINERS = word_set(
    "city town village state country county province region district island municipality nation"
    " kingdom borough suburb township territory commune name title genre field position role"
)
"""`the city of Paris` is Paris."""
_LABELS = word_set("region area district province league journal genre")
"""`the Lazio region` is Lazio."""


def conjuncts(word: Word) -> list[Word]:
    """Each of `A, B and C` that is affirmed. Neither side of an `or` is."""
    found = [word]
    for each in found:
        listed = [other for other in each.having("appos") if _continues_list(each, other)]
        found += [w for w in each.having("conj") if w.is_verb == word.is_verb] + listed
    named = any(above.lemma in ("know", "call", "name") for above in word.lineage())
    if any(each.says("nor", "neither") or (each.says("or") and not named) for each in found):
        return []
    rivals = {w for each in found if each.says("rather", "instead") for w in each.having("conj")}
    return [each for each in found if each not in rivals and not _is_excluded(each)]


def _is_excluded(word: Word) -> bool:
    """In `Spielberg, not Lucas`, the parser may hang `not` on either name."""
    before = word.sentence[: word.token.start]
    lead = word.sentence[: next(w for w in word.subtree() if w.lower != "not").token.start]
    if re.search(r"\bnot (the |an? )?$", before) or lead.endswith("not "):
        return True
    return is_unreal(word)


def _continues_list(word: Word, other: Word) -> bool:
    same = word.is_name == other.is_name and not other.having("det", "poss")
    return same and bool(other.having("conj")) and word.kind == other.kind


def is_affirmed(chain: list[Word]) -> bool:
    """Whether nothing on a path through the tree, or above it, is denied or in doubt."""
    for word in {above for each in chain for above in each.lineage()}:
        first = next(above for above in word.lineage() if above.role != "conj")
        if word.is_verb:
            doubted = word.role != "amod" and not certainty(word)
            doubted = doubted or any(map(is_unreal, word.having("dobj", "attr", "acomp")))
        else:
            doubted = not first.is_verb and word not in conjuncts(first)
        if doubted or is_denied(word) or word.lower in UNTRUE_LINKS or word.says("instead"):
            return False
    return True


def is_title(word: Word) -> bool:
    """`director` in `director Spielberg`, and `film` in `the film Jaws`."""
    name = word.head
    if word.role not in ("compound", "nmod") or not name.is_name or word.index > name.index:
        return False
    if word.is_name:
        unranked = word.kind or word.token.whole or word.index == 0 or not is_ordinary(word.lower)
        return (word.lower in RANKS and name.kind != "FAC") or (
            name.kind == "PERSON" and not unranked
        )
    return word.tag in ("NN", "NNS") and word.text.islower() and not word.says("-")


def name_behind(noun: Word) -> Word | None:
    """The name that a description introduces: `the film Jaws`, `the city of Paris`."""
    if noun.is_name:
        return None
    for other in noun.having("appos"):
        if (other.is_name or other.tag == "CD") and not noun.is_value:
            return other if other.kind != "DATE" or noun.lemma in ("year", "date") else None
    if noun.lemma in _CONTAINERS and noun.says("the") and not noun.having("amod", "compound"):
        return next((word for word in noun.objects("of") if word.is_name), None)
    if noun.lemma in _LABELS and noun.says("the"):
        return next((word for word in noun.having("compound")[-1:] if word.is_name), None)
    return None


def whole_of(noun: Word) -> Word:
    """`founders`, for `one of the founders`."""
    parts = noun.objects("of") if noun.lower == "one" else []
    return parts[0] if parts else noun


def core(word: Word) -> list[Word]:
    """A noun with the modifiers before it. A name keeps only what is part of it."""
    before = [child for child in word.children if child.index < word.index]
    first = next((child for child in before if child.role in _BEFORE), word)
    found = [w for w in word.subtree() if next(first.subtree()).index <= w.index <= word.index]
    if word.is_name:
        found = _name_in(found)
    while len(found) > 1 and (
        found[0].lower in _DROPPED or _is_vintage(found[0]) or not _is_wordlike(found[0])
    ):
        if found[0].text == "The" and found[0].index > 0 and word.is_name:
            break
        found = found[1:]
    after = (w for w in word.having("nummod") if w.index == word.index + 1)
    return [*found, *after]


def _is_vintage(word: Word) -> bool:
    """The year of `a 1975 film`."""
    return (
        word.kind == "DATE"
        and len(word.text) == 4
        and word.head.role in ("attr", "appos")
        and word.head.says("a", "an")
    )


def _is_wordlike(word: Word) -> bool:
    return word.text[0].isalnum() or word.tag == "$"


def _name_in(words: list[Word]) -> list[Word]:
    name = words[-1]
    for place in reversed(range(len(words) - 1)):
        word = words[place]
        joined = word.text in ("-", "&", "/") or words[place + 1].text == "-"
        lower = word.text.islower() and not (word.is_name or joined)
        describes = name.kind == "PERSON" and word.kind in ("NORP", "GPE", "ORG", "DATE")
        outside = word.tag in ("POS", ",", "``", "''", "PRP$") or is_title(word)
        if lower or outside or describes or name.token.whole == "date":
            return words[place + 1 :]
    return words


def phrase(word: Word) -> list[Word]:
    """The core, and what completes it: `University of Texas`, `a lower wage for apprentices`."""
    found = core(word)
    for part in _completions(word):
        if part[0].index != found[-1].index + 1 or len(found) + len(part) > MOST_WORDS:
            break
        found += part
    return found


def _completions(word: Word) -> Iterator[list[Word]]:
    for thing in word.having("dobj"):
        yield phrase(thing)
    for link in word.having("prep"):
        for noun in link.having("pobj")[:1]:
            if word.is_name:
                inside = noun.is_name and link.lower in ("of", "for", "de", "upon")
                if not inside or word.kind == "PERSON" or word.token.whole:
                    return
            elif link.lower in ("including", "like") or link.says("such"):
                return
            last = phrase(_last_conjunct(noun) if not word.is_name else noun)[-1]
            yield [w for w in link.subtree() if w.index <= last.index]
    for verb in word.having("acl"):  # `a plan to cut costs`
        if verb.says("to") and not word.is_name:
            yield [w for w in verb.subtree() if w.index <= phrase(verb)[-1].index]


def _last_conjunct(word: Word) -> Word:
    others = [other for other in word.having("conj") if other.index > word.index]
    return _last_conjunct(others[-1]) if others else word


def written(words: list[Word]) -> str:
    text = " ".join(words[0].sentence[words[0].token.start : words[-1].token.end].split())
    return text if text.count('"') % 2 == 0 else text.replace('"', "")
