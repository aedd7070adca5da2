"""Find where a dialogue names entities. The model, not this, picks the one that matters."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from attnio.linking.english import (
    FUNCTION_WORDS,
    PRONOUNS,
    QUESTION_WORDS,
    SENTENCE_OPENERS,
    base_forms,
    is_ordinary,
)
from attnio.linking.phrases import Form, Parsed, Phrase, parse, phrases, slips
from graph_store.aliases import Kind, bare_name, normalise
from graph_store.records import Match, Node
from graph_store.store import Store

WORD_BUDGET = 2_000
"""Turns are read from the last one back, until this many words have been seen."""
TYPO_SIMILARITY = 0.75
TYPOS_TRIED = 3
_SPELLABLE = re.compile("[a-z]{5,16}")


class Mention(NamedTuple):
    node: Node
    turn: int
    span: tuple[int, int]
    words: tuple[int, int]
    kind: Kind
    form: Form
    coverage: float
    """How much of the name the text gives."""
    nested: bool = False
    """Whether it lies inside a longer name."""

    @property
    def proper(self) -> bool:
        return self.node.name != self.node.name.lower()

    @property
    def whole(self) -> bool:
        return self.kind <= Kind.SHORT and self.form != Form.MISSPELT


def recent_turns(texts: Sequence[str]) -> dict[int, Parsed]:
    turns: dict[int, Parsed] = {}
    seen = 0
    for turn in reversed(range(len(texts))):
        turns[turn] = parse(texts[turn])
        seen += len(turns[turn].words)
        if seen >= WORD_BUDGET:
            break
    return dict(reversed(turns.items()))


def alias_keys_in(turns: Mapping[int, Parsed]) -> set[str]:
    return {phrase.key for parsed in turns.values() for phrase in phrases(parsed.text)}


def find_mentions(store: Store, turns: Mapping[int, Parsed]) -> list[Mention]:
    """Every plausible mention, in the order of the turns."""
    matches = dict(store.lookup(alias_keys_in(turns)))
    typos = _typos(turns, matches)
    for key, near in store.lookup({p.key for each in typos.values() for p in each}).items():
        matches.setdefault(key, [match for match in near if not match.node.language])
    mentions: list[Mention] = []
    for turn, parsed in turns.items():
        found = [
            mention
            for phrase in (*phrases(parsed.text), *typos.get(turn, ()))
            for match in matches.get(phrase.key, ())
            if (mention := _mention(parsed, turn, phrase, match))
        ]
        found += _recalled(parsed, turn, mentions)
        named = any(m.proper and m.whole for m in mentions) or any(
            m.proper and m.whole and parsed.looks_like_name(m.words[0]) for m in found
        )
        mentions += _settle(parsed, [m for m in found if _is_meant(parsed, m, named)])
    return mentions


def _typos(turns: Mapping[int, Parsed], known: Container[str]) -> dict[int, list[Phrase]]:
    """Respellings of the latest words that are in neither the dictionary nor the graph."""
    unknown = [
        (turn, index)
        for turn, parsed in turns.items()
        for index, (word, _, _) in enumerate(parsed.words)
        if _SPELLABLE.fullmatch(word) and not is_ordinary(word)
        if not any(form in known for form in (word, *base_forms(word)))
    ]
    typos: dict[int, list[Phrase]] = {}
    for turn, index in unknown[-TYPOS_TRIED:]:
        typos.setdefault(turn, []).extend(slips(turns[turn], index))
    return typos


@lru_cache(maxsize=20_000)
def _name_words(name: str) -> tuple[str, ...]:
    return tuple(normalise(bare_name(name)).split())


def _mention(parsed: Parsed, turn: int, phrase: Phrase, match: Match) -> Mention | None:
    first, stop, coverage = phrase.first, phrase.stop, 1.0
    if match.kind == Kind.SKELETON:
        name = " ".join(_name_words(match.node.name))
        coverage = OSA.normalized_similarity(parsed.key(first, stop), name)
        if coverage < TYPO_SIMILARITY:
            return None
    elif match.kind == Kind.WORD:
        if phrase.key in FUNCTION_WORDS or phrase.key not in _name_words(match.node.name):
            return None
        first, stop, coverage = _grow(parsed, first, phrase.key, _name_words(match.node.name))
        content = sum(word.text not in FUNCTION_WORDS for word in parsed.words[first:stop])
        if content < 2 and not parsed.looks_like_name(phrase.first):
            return None
    if phrase.form == Form.MISSPELT and match.kind != Kind.SKELETON:
        coverage *= 0.9
    span = parsed.span(first, stop)
    return Mention(match.node, turn, span, (first, stop), Kind(match.kind), phrase.form, coverage)


def _grow(parsed: Parsed, at: int, word: str, name: tuple[str, ...]) -> tuple[int, int, float]:
    """Extend a match of one word over its neighbours, as far as they resemble the name's."""
    shift = name.index(word) - at

    def agrees(index: int) -> bool:
        return (
            0 <= index < len(parsed.words)
            and 0 <= index + shift < len(name)
            and OSA.normalized_similarity(parsed.words[index].text, name[index + shift]) >= 0.66
        )

    first, stop = at, at + 1
    while agrees(first - 1):
        first -= 1
    while agrees(stop):
        stop += 1
    covered = sum(map(len, name[first + shift : stop + shift]))
    return first, stop, covered / sum(map(len, name))


def _recalled(parsed: Parsed, turn: int, earlier: Sequence[Mention]) -> Iterator[Mention]:
    """One word of a name given in full before, however many other entities share that word."""
    known = {m.node.id: m.node for m in earlier if m.proper and m.coverage > 0.8 and not m.nested}
    places = {word.text: index for index, word in enumerate(parsed.words)}
    for node in known.values():
        for word in _name_words(node.name):
            if word in places:
                phrase = Phrase(word, places[word], places[word] + 1, Form.WRITTEN)
                if mention := _mention(parsed, turn, phrase, Match(node, Kind.WORD)):
                    yield mention


def _is_meant(parsed: Parsed, mention: Mention, something_named: bool) -> bool:
    """Function words are titles too ("It", "Up"), but only where something marks them as one."""
    first, stop = mention.words
    texts = [word.text for word in parsed.words[first:stop]]
    if not FUNCTION_WORDS.issuperset(texts):
        return True
    if not mention.proper or mention.form != Form.WRITTEN or mention.kind > Kind.SHORT:
        return False
    if any(parsed.capitalised[first:stop]) or parsed.text[: mention.span[0]].endswith(('"', "“")):
        return True
    if SENTENCE_OPENERS.issuperset(texts) or len(texts[0]) == 1:
        return False
    if something_named and not PRONOUNS.isdisjoint(texts):
        return False
    # "who directed up?" and "Up is good" can only mean the title.
    asks = any(word.text in QUESTION_WORDS for word in parsed.words)
    content = any(w.text not in FUNCTION_WORDS for w in parsed.words[max(first - 2, 0) : first])
    opens = first == 0 and texts != ["it"] and parsed.key(stop, stop + 1) in ("is", "was")
    return opens or (asks and content and stop == len(parsed.words))


def _settle(parsed: Parsed, found: Sequence[Mention]) -> list[Mention]:
    """Keep each entity's best mention in a turn, and drop guesses that a surer name overlaps."""
    reach: dict[int, list[Mention]] = {}
    for mention in found:
        if mention.whole or mention.coverage > 0.8:
            for index in range(*mention.words):
                reach.setdefault(index, []).append(mention)
    best: dict[int, Mention] = {}
    for mention in found:
        first, stop = mention.words
        around = [m for m in reach.get(first, ()) if m.words[1] >= stop and m.node != mention.node]
        nested = any(m.words != mention.words and (m.proper or not mention.proper) for m in around)
        # "tired" may come from "tire", but not where the graph has the word itself.
        written = any(m.words == mention.words and m.form == Form.WRITTEN for m in around)
        plural = parsed.words[stop - 1].text.endswith("s")
        if written and mention.form == Form.INFLECTED and not (plural or mention.proper):
            continue
        titles = [m.node for m in around if m.whole and m.proper]
        if not mention.whole and (nested or (titles and not _outshines(parsed, mention, titles))):
            continue
        mention = mention._replace(nested=nested)
        rival = best.get(mention.node.id)
        if rival is None or _sureness(mention) >= _sureness(rival):
            best[mention.node.id] = mention
    return list(best.values())


def _outshines(parsed: Parsed, mention: Mention, titles: Sequence[Node]) -> bool:
    """ "Shakespeare" may be the playwright, though a little-known film has just that name."""
    surname = _name_words(mention.node.name)[-1:] == (parsed.key(*mention.words),)
    return surname and all(mention.node.degree > title.degree for title in titles)


def _sureness(mention: Mention) -> tuple[bool, float, int, int, int]:
    length = mention.span[1] - mention.span[0]
    return not mention.nested, mention.coverage, -mention.kind, -mention.form, length
