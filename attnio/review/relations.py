"""What a relation's English name says of it, where its facts alone would mislead."""

import re
from collections import defaultdict
from collections.abc import Sequence

from attnio.replies.wording import relation_words

_PLURAL = re.compile(r"(?<=..[^s])s$")
_NEGATIONS = {"not", "no", "never", "non", "cannot", "doesnt", "isnt"}
_HELPERS = {"do", "does", "did", "is", "was", "can", "has", "have"}
_OPPOSITES = [("synonym", "antonym"), ("like", "dislike"), ("love", "hate"), ("cause", "prevent")]
_LOOSE = {"related", "similar", "synonym", "antonym", "distinct", "same", "equivalent", "link"}
_MUTUAL = {
    *("near", "spouse", "married", "sibling", "friend", "peer", "partner", "adjoin", "border"),
    *("with", "know", "like", "love", "follow"),
}
_ORDERS = {
    *("is a", "part of", "has part", "contained", "contain", "located in", "subclass", "subtype"),
    *("kind of", "broader", "narrower", "parent", "child", "children", "father", "mother"),
    *("ancestor", "report to", "subsidiary", "sequel", "prequel", "next in", "preceded", "higher"),
}


def is_loose(relation: str) -> bool:
    """It joins things of any kind."""
    return not _LOOSE.isdisjoint(_stems(relation))


def is_mutual(relation: str) -> bool:
    """It may run both ways, even if the graph gives each pair only once."""
    return is_loose(relation) or not _MUTUAL.isdisjoint(_stems(relation))


def is_order(relation: str) -> bool:
    """No chain of it may come back to its start."""
    stems = _stems(relation)
    phrases = [*stems, " ".join(stems[:2]), " ".join(stems[-2:])]
    return _NEGATIONS.isdisjoint(stems) and not _ORDERS.isdisjoint(phrases)


def opposed(relations: Sequence[str]) -> list[tuple[int, int]]:
    """The places of each two that deny one another, such as `CapableOf` and `NotCapableOf`."""
    affirming: defaultdict[str, list[int]] = defaultdict(list)
    denying: defaultdict[str, list[int]] = defaultdict(list)
    for place, relation in enumerate(relations):
        stems = _stems(relation)
        sense = " ".join(stem for stem in stems if stem not in _NEGATIONS | _HELPERS)
        (affirming if _NEGATIONS.isdisjoint(stems) else denying)[sense].append(place)
    negated = [(yes, no) for sense in denying for no in denying[sense] for yes in affirming[sense]]
    return negated + [(a, b) for x, y in _OPPOSITES for a in affirming[x] for b in affirming[y]]


def _stems(relation: str) -> list[str]:
    words = relation_words(relation).replace("'", "").split()
    return [word if word in _HELPERS else _PLURAL.sub("", word) for word in words]
