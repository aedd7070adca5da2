"""Other words for a graph's relations, and nouns for the entities at their ends.

People rarely use a relation's own name. All of this comes from the graph's names and the
encoder's sense of what is near what, so nothing here is particular to one graph.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor

from attnio.linking.english import FUNCTION_WORDS, base_forms, is_ordinary
from attnio.model.encoder import Encoder
from attnio.replies import english
from attnio.replies.wording import Wording, Wordings, relation_words, spoken, wording
from attnio.training.common_relations import CommonRelation
from attnio.training.routes import Kind
from attnio.training.sorts import Sort, centres, closest_namesake, sorts_at

NEAR_WORDS = 10
NEAR_ENOUGH = 0.5
MARGIN = 0.03
"""A word must be this much nearer to its relation than to any rival."""
COMMON_WORDS = 16_000


@dataclass(frozen=True)
class Phrasing:
    name: str
    """The relation, as spoken."""
    wording: Wording
    nouns: list[str]
    """Nouns near the relation's name."""
    verbs: list[english.Verb]
    heads: list[Sort]
    """What its heads may be, likeliest first."""
    tails: list[Sort]
    common: CommonRelation | None
    """The common relation of the same name, whose wordings it may borrow."""


def phrasings(
    encoder: Encoder,
    ends: Mapping[Kind, Sequence[str]],
    rivals: Mapping[str, set[str]],
    wordings: Wordings,
) -> dict[str, Phrasing]:
    """`ends` has names that each relation and direction leads to.

    `rivals` has the relations that leave the same entities, whose words it must not take.
    """
    names = {relation: spoken(relation, wordings) for relation, _ in ends}
    ends = {(names[relation], reverse): found for (relation, reverse), found in ends.items()}
    rivals = {name: {names[other] for other in rivals[r]} for r, name in names.items()}
    relations = list(dict.fromkeys(names.values()))
    at = dict(zip(ends, centres(encoder, list(ends.values())), strict=True))
    sorts = sorts_at(encoder, at)
    near = _near_words(encoder, relations, rivals)
    return {
        stored: Phrasing(
            relation,
            wording(relation),
            _nouns(near[relation], sorts[relation, True], sorts[relation, False]),
            [verb for word in near[relation] if (verb := english.past_verb(word))],
            sorts[relation, True],
            sorts[relation, False],
            closest_namesake(encoder, relation, at[relation, True], at[relation, False]),
        )
        for stored, relation in names.items()
    }


def _nouns(words: Sequence[str], heads: Sequence[Sort], tails: Sequence[Sort]) -> list[str]:
    """Words for the relation's tails. What its heads are called is near it too, but isn't one."""
    taken = {noun for sort in heads if sort != tails[0] for noun in sort.nouns}
    nouns = (w for w in words if not english.past_verb(w) and not w.endswith(("ing", "ly")))
    return [noun for noun in map(english.singular, nouns) if noun not in taken]


@lru_cache(maxsize=1)
def _common_words(encoder: Encoder, count: int) -> tuple[list[str], Tensor]:
    size = min(encoder.tokenizer.get_vocab_size(), 3 * count)
    pieces = encoder.tokenizer.decode_batch([[index] for index in range(size)])
    words = [w for w in dict.fromkeys(pieces) if w.isascii() and w.isalpha() and len(w) > 2]
    words = [w for w in words if w.islower() and w not in FUNCTION_WORDS and is_ordinary(w)]
    words = words[:count]
    return words, encoder.phrases(words)


def _near_words(
    encoder: Encoder, relations: Sequence[str], rivals: Mapping[str, set[str]]
) -> dict[str, list[str]]:
    words, vectors = _common_words(encoder, COMMON_WORDS)
    parts = [_telling_parts(relation) for relation in relations]
    likeness = encoder.phrases([part for each in parts for part in each]) @ vectors.T
    by_part = torch.split(likeness, [len(each) for each in parts])
    closest = {
        relation: rows.amax(dim=0) for relation, rows in zip(relations, by_part, strict=True)
    }
    near = {}
    for relation, rows in zip(relations, by_part, strict=True):
        others = [closest[other] + MARGIN for other in rivals[relation] - {relation}]
        rows = rows * (closest[relation] >= torch.stack([closest[relation], *others]).amax(dim=0))
        scores, best = rows.topk(NEAR_WORDS)
        found = [words[index] for index in best[scores > NEAR_ENOUGH].tolist()]
        near[relation] = found + [word for word in _telling_parts(relation) if word in found]
    return near


def _telling_parts(relation: str) -> list[str]:
    """A relation's name, its words, and the verb and doer that go with it."""
    name, said = relation_words(relation), wording(relation)
    parts = [name, *name.split(), said.noun or name]
    verb, _, rest = (said.active or "").partition(" ")
    # In "wrote the music for", the verb alone would mean something else.
    for base in base_forms(verb)[:1] if " " not in rest else ():
        doers = (base.removesuffix("e") + ending for ending in ("er", "or"))
        parts += [base, *filter(is_ordinary, doers)]
    return [part for part in dict.fromkeys(parts) if part == name or part not in FUNCTION_WORDS]
