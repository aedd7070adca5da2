"""Example first turns, made from whatever graph is loaded."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from attnio.replies.briefing import said_name
from attnio.replies.wording import Wordings, spoken, wording
from attnio.schema import Message
from graph_store.records import Edge, Neighbourhood
from graph_store.store import Store

OPENERS = 4
_SAMPLED = 400
_WELL_KNOWN = 40
_LONGEST_NAME = 30


class Openers(Message):
    openers: list[str] = Field(description="Closed questions, then an open one. None if empty.")


def openers(store: Store) -> Openers:
    return Openers(openers=store.read(lambda: _openers(store))[0])


def _openers(store: Store) -> list[str]:
    sample = store.entities_with_ids(store.entity_ids(_SAMPLED))
    short = (e for e in sample if len(e.name) <= _LONGEST_NAME and e.name[-1].isalnum())
    plain = [entity for entity in short if entity.language in ("", "en")]
    # Proper names first: they are surer to be linked than the words of a commonsense graph.
    known = sorted(plain or sample, key=lambda e: (e.name.islower(), -e.degree))
    pulled = [around for around in store.pull([e.id for e in known[:_WELL_KNOWN]]) if around.edges]
    by_relation: dict[str, str] = {}
    for around in pulled[1:]:
        for relation, question in _questions(around, store.wordings()):
            if relation not in by_relation:
                by_relation[relation] = question
                break
    closed = list(by_relation.values())[: OPENERS - 1]
    open_ended = pulled[: OPENERS - len(closed)]
    return closed + [f"Tell me about {said_name(around.node.name)}." for around in open_ended]


def _questions(around: Neighbourhood, wordings: Wordings) -> Iterator[tuple[str, str]]:
    """About the relations of which this entity has just one fact."""
    sizes = Counter(edge.relation for edge in around.edges)
    for edge in around.edges:
        if sizes[edge.relation] == 1 and (question := _question(around.node.name, edge, wordings)):
            yield edge.relation, question


def _question(name: str, edge: Edge, wordings: Wordings) -> str | None:
    said, name = wording(spoken(edge.relation, wordings)), said_name(name)
    if edge.reverse:
        return None
    if said.active and said.tail_pronoun == "who":
        return f"Who {said.active} {name}?"
    if said.noun and said.tail_pronoun == "who":
        return f"Who is the {said.noun} of {name}?"
    # A capitalised tail may be a person, of whom one doesn't ask "what".
    if said.noun and (said.tail_pronoun or " " not in edge.target.name):
        return f"What is the {said.noun} of {name}?"
    return None
