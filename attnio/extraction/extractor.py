"""English text to proposed facts, in the graph's own names where they fit."""

from attnio.extraction.parser import Parser
from attnio.extraction.proposals import Proposal
from attnio.extraction.reading import Reading, readings
from attnio.extraction.senses import senses
from attnio.model.encoder import choose_device
from attnio.replies.wording import relation_words
from graph_store.store import Store


class Extractor:
    """Safe to share between threads."""

    def __init__(self, device: str) -> None:
        self._parser = Parser(choose_device(device))

    def propose(self, store: Store, text: str) -> list[Proposal]:
        """Each fact once, in the order of the text. The store is only read."""
        best: dict[tuple[str, str, str], Proposal] = {}
        for reading in readings(self._parser, store, text):
            found = _proposal(store, reading)
            best.setdefault((found.head, found.relation, found.tail), found)
        return list(best.values())


def _proposal(store: Store, reading: Reading) -> Proposal:
    head, tail, relation = reading.head, reading.tail, reading.relation.replace(" ", "_")
    ids = [end.node.id for end in (head, tail) if end.node]
    said = senses(reading.relation, "when" if tail.word.kind == "DATE" else "where")
    fitting = [
        (name, reverse != against)
        for name in sorted({edge.relation for near in store.pull(ids) for edge in near.edges})
        for sense, reverse in senses(relation_words(name))
        for other, against in said
        if sense == other
    ]
    if fitting:
        relation, reverse = fitting[0]
        head, tail = (tail, head) if reverse else (head, tail)
    head_id, tail_id = (end.node.id if end.node else None for end in (head, tail))
    return Proposal(head.name, relation, tail.name, head_id, tail_id, bool(fitting), *reading[-2:])
