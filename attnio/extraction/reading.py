"""A text's statements, with both ends named and linked, and the relation still as written."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from attnio.extraction.clauses import statements
from attnio.extraction.discourse import Discourse, bearer
from attnio.extraction.entities import End, linked
from attnio.extraction.nouns import IS_A, Statement
from attnio.extraction.parser import Parser
from attnio.extraction.phrases import core, written
from attnio.extraction.splitting import sentences, word_spans
from attnio.extraction.tokens import tokens
from attnio.extraction.tree import Word
from graph_store.store import Store

MOST_WORDS = 120
"""A longer sentence is passed over. With four pieces a word, this fits the encoder."""


class Reading(NamedTuple):
    head: End
    relation: str
    tail: End
    shape: str
    sentence: str
    sure: float


def readings(parser: Parser, store: Store, text: str) -> Iterator[Reading]:
    discourse = Discourse()
    for sentence in sentences(text):
        if not 2 < len(word_spans(sentence)) <= MOST_WORDS:
            continue
        words = parser.parse(sentence, tokens(store, sentence))
        discourse.read(words)
        for said in statements(words):
            for head in _ends(store, discourse, said, said.head):
                for tail in _ends(store, discourse, said, said.tail):
                    if head.name.lower() != tail.name.lower():
                        sure = said.sure * _sureness(said, head, tail)
                        yield Reading(head, said.relation, tail, said.shape, sentence, sure)


def _ends(store: Store, discourse: Discourse, said: Statement, word: Word) -> Iterator[End]:
    if word is said.tail and said.relation in (IS_A, "is"):
        if word.tag.startswith(("NN", "JJ", "CD")) and (name := discourse.name(word, False)):
            yield linked(store, word, name, name)
        return
    for meant in discourse.meanings(word):
        inside = meant in said.cue.head.lineage() and said.cue.role in ("acl", "relcl", "conj")
        bearers = [each for w in bearer(meant) for each in discourse.meanings(w)] if inside else []
        for each in bearers or [meant]:
            if name := discourse.name(each):
                yield linked(store, each, name, written(core(each)))


def _sureness(said: Statement, head: End, tail: End) -> float:
    """How sure the parser was of the arcs between the ends, and how much they look like entities."""
    arcs = set(said.head.lineage()) ^ set(said.tail.lineage())
    sure = prod(word.sure for word in arcs) ** 0.5
    for end, word in ((head, said.head), (tail, said.tail)):
        definite = end.node or end.word.is_name or end.word.is_value
        sure *= (1 if definite else 0.8) * (1 if end.word.sentence == word.sentence else 0.9)
    return float(sure)
