"""English text to proposed facts, in the graph's own names where they fit."""

import heapq
import re
from collections.abc import Iterator
from itertools import groupby

from attnio.extraction.catalogue import Catalogue, Describer
from attnio.extraction.choosing import Choice, choose, shipped_scorer
from attnio.extraction.evidence import Candidates, candidates
from attnio.extraction.parser import Parser
from attnio.extraction.proposals import Proposal
from attnio.extraction.reading import Reader, Reading
from attnio.model.encoder import Encoder, choose_device
from graph_store.aliases import bare_name, normalise
from graph_store.store import Store

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_RELATIONS = 2_000
"""The commonest are always candidates. Any other is one if an entity in the text has it."""
LEAST, LEAST_LOOSE = 0.3, 0.35
"""The least confidence of a statement, and of a loose reading."""
_COINED = 0.8
"""A new relation is less likely to be wanted than one that the graph has."""


class Matcher:
    """Finds a text's readings, each with the known relations that it might mean."""

    def __init__(self, device: str) -> None:
        self._parser = Parser()
        self._describer = Describer(Encoder(ENCODER, choose_device(device)))

    def matched(self, store: Store, text: str) -> Iterator[tuple[Reading, Candidates | None]]:
        readings = list(Reader(self._parser, store).readings(text))
        ids = list({end.node.id for r in readings for end in (r.head, r.tail) if end.node})
        edges = {near.node.id: near.edges for near in store.pull(ids)}
        counts = {edge.relation: 1 for around in edges.values() for edge in around}
        counts |= heapq.nlargest(MOST_RELATIONS, store.relations().items(), lambda pair: pair[1])
        catalogue = Catalogue(self._describer, counts) if counts and readings else None
        for reading in readings:
            around = [edges[e.node.id] if e.node else () for e in (reading.head, reading.tail)]
            found = candidates(self._describer, catalogue, reading, around) if catalogue else None
            yield reading, found


class Extractor:
    """Safe to share between threads."""

    def __init__(self, device: str) -> None:
        self._matcher, self._scorer = Matcher(device), shipped_scorer()

    def propose(self, store: Store, text: str) -> list[Proposal]:
        """Each fact once, with its surest sentence, in the text's order. The store is only read."""
        best: dict[tuple[str, ...], Proposal] = {}
        for _, together in groupby(self._proposals(store, text), lambda found: found.sentence):
            for found in _without_wordier(list(together)):
                fact = found.head.casefold(), found.relation, found.tail.casefold()
                if fact not in best or best[fact].confidence < found.confidence:
                    best[fact] = found
        return list(best.values())

    def _proposals(self, store: Store, text: str) -> Iterator[Proposal]:
        for reading, offered in self._matcher.matched(store, text):
            choice = offered and choose(self._scorer, offered)
            found = _proposal(reading, choice)
            loose = reading.shape in ("loose", "implied")
            if (choice or not loose) and found.confidence >= (LEAST_LOOSE if loose else LEAST):
                yield found


def _without_wordier(proposals: list[Proposal]) -> list[Proposal]:
    """Drop `the building at X, started in, 2009` where known entities say the same of X."""
    known = [p for p in proposals if p.known_relation and p.head_id and p.tail_id]
    return [
        each
        for each in proposals
        if (each.head_id and each.tail_id)
        or not any(_holds(each, p.head, p.tail) or _holds(each, p.tail, p.head) for p in known)
    ]


def _holds(proposal: Proposal, head: str, tail: str) -> bool:
    return all(
        name == own if known else f" {normalise(bare_name(name))} " in f" {normalise(own)} "
        for name, own, known in (
            (head, proposal.head, proposal.head_id),
            (tail, proposal.tail, proposal.tail_id),
        )
    )


def _proposal(reading: Reading, choice: Choice | None) -> Proposal:
    coined = "_".join(re.findall(r"\w+", reading.relation))
    relation, reverse, probability = choice or (coined, False, _COINED)
    head, tail = (reading.tail, reading.head) if reverse else (reading.head, reading.tail)
    head_id, tail_id = (end.node.id if end.node else None for end in (head, tail))
    confidence = round(reading.sure * probability, 3) if relation else 0
    return Proposal(
        head.name, relation, tail.name, head_id, tail_id, bool(choice), reading.sentence, confidence
    )
