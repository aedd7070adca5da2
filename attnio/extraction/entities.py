"""The known entity that a phrase names, if there is one."""

from collections.abc import Iterator
from typing import NamedTuple

from attnio.extraction.tree import Word
from attnio.extraction.values import spellings
from attnio.linking.english import is_ordinary
from attnio.replies.english import singular
from graph_store.aliases import Kind, bare_name, normalise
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
    for text in texts:
        found = [m for m in matches.get(normalise(text), ()) if _fits(m, word, text)]
        if found:
            best = max(found, key=lambda match: _closeness(match, text))
            return End(best.node.name, word, best.node)
    surname = _by_surname(name, list(matches.get(normalise(name), ()))) if word.is_name else None
    return End(surname.name, word, surname) if surname else End(name, word)


def _texts(word: Word, name: str, core: str) -> Iterator[str]:
    yield name
    yield from spellings(name)
    if word.is_name:
        yield name.removeprefix("The ")
        if word.token.whole and word.kind == "PERSON":
            yield word.text
    else:
        yield singular(name)
        if word.says("the", "The"):
            yield f"the {name}"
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


def _by_surname(text: str, matches: list[Match]) -> Node | None:
    """`Spielberg` is Steven Spielberg if no other of that name comes near him in facts."""
    bearers = sorted(
        (
            match.node
            for match in matches
            if match.kind == Kind.WORD
            if (parts := bare_name(match.node.name).split())[-1].lower() == text.lower()
            if len(parts) <= 3 and not is_ordinary(parts[0].lower()) | (parts[0] in ("The", "New"))
        ),
        key=lambda node: -node.degree,
    )
    clear = len(bearers) == 1 or (bearers and bearers[0].degree >= 3 * bearers[1].degree)
    return bearers[0] if clear else None
