"""Whether a question asks for just what a curator has taken out.

The model may find another relation fit enough, and the reply would then answer another question.
"""

from functools import lru_cache

from attnio.linking.english import FUNCTION_WORDS, QUESTION_WORDS, base_forms
from attnio.ranking.search import Search
from attnio.replies.wording import relation_words, spoken
from graph_store.aliases import normalise
from graph_store.caps import PER_ENTITY

_STEM = 6
"""Letters: enough for `director` to meet `directed`."""
_MOST_RETRACTED = 100


def asks_for_withdrawn(search: Search) -> bool:
    """The turn has the words of a relation that was retracted at the start, and of none left."""
    scene, turn = search.scene, search.scene.dialogue[-1].text
    if not search.layers or QUESTION_WORDS.isdisjoint(normalise(turn).split()):
        return False
    first = search.layers[0].walkers[0]  # The one with most attention.
    if first.route.start.degree > PER_ENTITY:  # The query would read all of a hub's edges.
        return False
    said = _stems(turn) - _stems(first.route.start.name)

    def is_asked(relation: str) -> bool:
        return not said.isdisjoint(_stems(relation_words(spoken(relation, scene.wordings))))

    if any(is_asked(relation) for block in first.blocks for relation, _ in block.kinds):
        return False
    retracted = scene.store.facts(first.route.start.id, _MOST_RETRACTED, retracted=True)
    return any(is_asked(fact.relation) for fact in retracted)


@lru_cache(maxsize=2_048)
def _stems(text: str) -> frozenset[str]:
    words = (word for word in normalise(text).split() if word not in FUNCTION_WORDS)
    return frozenset(form[:_STEM] for word in words for form in (word, *base_forms(word)))
