"""The known entity that a phrase names, if there is one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from attnio.extraction.tree import PLACES, Word
from attnio.extraction.values import spellings
from attnio.linking.english import FUNCTION_WORDS, is_ordinary
from attnio.replies.english import singular
from graph_store.aliases import Kind, bare_name, normalise, skeleton
from graph_store.records import Match, Node
from graph_store.store import Store


class End(NamedTuple):
    """One end of a fact."""

    name: str
    word: Word
    node: Node | None = None


def linked(store: Store, word: Word, name: str, core: str) -> End:
    """`core` is the name without what follows its noun."""
    texts = list(dict.fromkeys(_texts(word, name, core)))
    matches = store.lookup({normalise(text) for text in texts})
    personal = word.kind == "PERSON" or (
        word.is_name and word.kind not in {*PLACES, "NORP", "DATE"}
    )
    surname = _by_surname(name, matches.get(normalise(name), ())) if personal else None
    for text in texts:
        found = [m for m in matches.get(normalise(text), ()) if _fits(m, word, text)]
        if found:
            best = max(found, key=lambda match: _closeness(match, text))
            # `Shakespeare` is the playwright rather than a little-known book about him.
            if not (
                surname
                and word.kind == "PERSON"
                and surname.degree > 2 * best.node.degree
                and best.kind == Kind.SHORT
            ):
                return End(best.node.name, word, best.node)
    node = surname or (_nearly(store, name, word.sentence) if word.is_name else None)
    return End(node.name, word, node) if node else End(name, word)


def _nearly(store: Store, name: str, sentence: str) -> Node | None:
    """A long name with a slip in it, or `Austin, Texas` where the sentence has both parts."""
    key = normalise(name)
    matches = store.lookup({skeleton(key), *key.split()})
    for node in (match.node for found in matches.values() for match in found):
        first, comma, rest = node.name.partition(", ")
        if comma and normalise(first) == key and rest.split(", ")[-1] in sentence:
            return node
        other = normalise(bare_name(node.name))
        differing = set(key.split()) ^ set(other.split())
        slip = all(
            part.isalpha() and len(part) > 4 and not is_ordinary(part)
            for part in set(key.split()) & differing
        )
        if (
            slip
            and len(key) >= 16
            and len(key.split()) == len(other.split())
            and OSA.distance(key, other) <= len(key) // 16
        ):
            return node
    return None


def _texts(word: Word, name: str, core: str) -> Iterator[str]:
    yield name
    if word.is_value:
        yield from spellings(name)
    if word.is_name:
        yield name.removeprefix("The ")
        if word.token.whole and word.kind == "PERSON":
            yield word.text
    else:
        yield singular(name)
        if word.is_value:
            yield from spellings(core)


def _fits(match: Match, word: Word, text: str) -> bool:
    """An ordinary noun isn't a title, such as `The Birds`, just for sharing its words."""
    if match.node.language not in ("", "en"):
        return False
    ordinary = not word.is_name and all(map(is_ordinary, normalise(text).split()))
    return match.kind <= (Kind.ALIAS if ordinary else Kind.SHORT)


def _closeness(match: Match, text: str) -> tuple[bool, bool, int, int]:
    name = match.node.name
    return name == text, name.islower() == text.islower(), -match.kind, match.node.degree


def _by_surname(text: str, matches: Sequence[Match]) -> Node | None:
    """`Spielberg` is Steven Spielberg if no other of that name comes near him in facts."""
    bearers = sorted(
        (
            match.node
            for match in matches
            if match.kind == Kind.WORD
            if (parts := bare_name(match.node.name).split())[-1].lower() == text.lower()
            if len(parts) <= 3 and FUNCTION_WORDS.isdisjoint(map(str.lower, parts))
            if not all(is_ordinary(part.lower()) for part in parts)
        ),
        key=lambda node: -node.degree,
    )
    clear = len(bearers) == 1 or (bearers and bearers[0].degree >= 3 * bearers[1].degree)
    return bearers[0] if clear else None
