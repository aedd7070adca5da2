"""A text's statements, with both ends named and linked, and the relation still as written."""

import re
from collections.abc import Iterator
from itertools import combinations, islice, product
from math import prod
from typing import NamedTuple

from attnio.extraction.clauses import statements
from attnio.extraction.discourse import Discourse, bearer
from attnio.extraction.entities import End, linked
from attnio.extraction.nouns import IS_A, Statement
from attnio.extraction.parser import Parser
from attnio.extraction.phrases import core, is_affirmed, phrase, written
from attnio.extraction.splitting import sentences, word_spans
from attnio.extraction.stance import is_question
from attnio.extraction.tokens import tokens
from attnio.extraction.tree import Word, path
from attnio.replies.english import singular
from graph_store.store import Store

MOST_WORDS = 120
"""A longer sentence is passed over. With four pieces a word, this fits the encoder."""
MOST_READINGS = 100
"""Of one sentence. Two long lists joined by a verb would give every pair."""
_UNREADABLE = re.compile(r"[\x00\ud800-\udfff]|(?<!\S)\S{300}")
_MOST_HOPS, _MOST_MENTIONS = 7, 12


class Reading(NamedTuple):
    head: End
    relation: str
    tail: End
    shape: str
    """A statement's. Or `loose`, for known entities that only a chain of words joins, or `implied`
    if one of them is just the text's topic. Those two count only if a known relation fits."""
    sentence: str
    sure: float
    between: list[Word]
    """The path through the tree, with both its ends."""
    crossed: int = 0
    """How many other known entities are on that path."""


class Reader:
    """Reads one text."""

    def __init__(self, parser: Parser, store: Store) -> None:
        self._parser, self._store = parser, store
        self._discourse = Discourse()
        self._topic: End | None = None

    def readings(self, text: str) -> Iterator[Reading]:
        for sentence in sentences(text):
            if 2 < len(word_spans(sentence)) <= MOST_WORDS and not _UNREADABLE.search(sentence):
                words = self._parser.parse(sentence, tokens(self._store, sentence))
                self._discourse.read(words)
                if not is_question(words):
                    stated = [*islice(self._stated(words), MOST_READINGS)]
                    yield from stated
                    yield from self._loose(words, stated)

    def _stated(self, words: list[Word]) -> Iterator[Reading]:
        for said in statements(words):
            between = path(said.head, said.tail)
            for head, tail in product(self._ends(said, said.head), self._ends(said, said.tail)):
                if head.name.lower() != tail.name.lower():
                    sure = said.sure * _sureness(between, head, tail)
                    sentence = said.cue.sentence
                    yield Reading(head, said.relation, tail, said.shape, sentence, sure, between)

    def _ends(self, said: Statement, word: Word) -> Iterator[End]:
        if word is said.tail and said.relation in (IS_A, "is"):
            name = self._discourse.name(word, whole=False)
            if name and self._discourse.meanings(word) and not word.tag.startswith("PRP"):
                counts = [f"{number.lower} " for number in word.having("nummod")] or [""]
                kind = singular(name.removeprefix(counts[0])) if word.tag == "NNS" else name
                yield linked(self._store, word, kind, kind)
            return
        for meant in self._discourse.meanings(word):
            above = [*said.cue.lineage()]
            inside = any(w.role in ("acl", "relcl") and w.head is meant for w in above)
            bearers = [each for w in bearer(meant) for each in self._discourse.meanings(w)]
            for each in bearers if inside and bearers else [meant]:
                if name := self._discourse.name(each):
                    yield linked(self._store, each, name, written(core(each)))

    def _mentions(self, words: list[Word]) -> dict[Word, End]:
        found = {}
        for word in words:
            part = word.role == "compound" and word.is_name and word.kind == word.head.kind
            if word.tag.startswith(("NN", "PRP", "CD", "JJ")) and (word.token.whole or not part):
                meant = self._discourse.meanings(word) if word.tag[:2] != "JJ" else [word]
                for each in (
                    meant[:1]
                    if not meant or meant[0] not in word.subtree() or meant == [word]
                    else ()
                ):
                    end = linked(self._store, each, written(phrase(each)), written(core(each)))
                    if end.node:
                        found[word] = end
        return dict(islice(found.items(), _MOST_MENTIONS))

    def _loose(self, words: list[Word], stated: list[Reading]) -> Iterator[Reading]:
        mentions = self._mentions(words)
        subject = next((w for w in words if w.role[:5] == "nsubj" and w.head.role == "ROOT"), None)
        implied = None
        if subject and subject in mentions:
            self._topic = mentions[subject]
        elif subject and self._topic and subject.says("the") and not subject.is_name:
            implied = subject
            mentions = {subject: self._topic} | mentions
        taken = {frozenset((each.head.name, each.tail.name)) for each in stated}
        for (one, head), (other, tail) in combinations(mentions.items(), 2):
            between = path(one, other)
            fresh = head.name != tail.name and frozenset((head.name, tail.name)) not in taken
            named = head.word.is_name or tail.word.is_name
            # In `a thriller film directed by X`, the clause is about the film, not about thrillers.
            aside = one.role == "compound" and not one.is_name and any(w.is_verb for w in between)
            if (
                fresh
                and named
                and not aside
                and len(between) <= _MOST_HOPS + 1
                and is_affirmed(between)
            ):
                inner = between[one is not implied : -1]
                said = " ".join(
                    word.lower for word in inner if word not in mentions or word is implied
                )
                crossed = sum(word in mentions for word in between[1:-1])
                shape, sure = (
                    "implied" if one is implied else "loose",
                    _sureness(between, head, tail),
                )
                yield Reading(head, said, tail, shape, one.sentence, sure, between, crossed)


def _sureness(between: list[Word], head: End, tail: End) -> float:
    """How sure the parser was of the path, and how much its ends look like entities."""
    top = min(between, key=lambda word: len([*word.lineage()]))
    sure = prod(word.sure for word in between if word is not top) ** 0.5
    for end in (head, tail):
        definite = end.node or end.word.is_name or end.word.is_value
        sure *= (1 if definite else 0.8) * (1 if end.word.sentence == top.sentence else 0.9)
    return float(sure)
