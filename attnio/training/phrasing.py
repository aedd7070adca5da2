"""Other words for a graph's relations, and nouns for the entities at their ends.

People rarely use a relation's own name. All of this comes from the graph's names and the
encoder's sense of what is near what, so nothing here is particular to one graph.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from attnio.linking.english import FUNCTION_WORDS, base_forms, is_ordinary
from attnio.model.encoder import Encoder
from attnio.replies import english
from attnio.replies.wording import Wording, relation_words, wording
from attnio.training.common_relations import CommonRelation, common_relations, namesakes
from attnio.training.routes import Kind

NEAR_WORDS = 10
NEAR_ENOUGH = 0.5
MARGIN = 0.03
"""A word must be this much nearer to its relation than to any rival."""
COMMON_WORDS = 16_000
SAME_SORT = 0.75


class Sort(NamedTuple):
    """A sort of entity: the word that asks for one, and what one is called."""

    question_word: str
    nouns: list[str]


@dataclass(frozen=True)
class Phrasing:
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
    encoder: Encoder, ends: Mapping[Kind, Sequence[str]], rivals: Mapping[str, set[str]]
) -> dict[str, Phrasing]:
    """`ends` has names that each relation and direction leads to.

    `rivals` has the relations that leave the same entities, whose words it must not take.
    """
    relations = list(dict.fromkeys(relation for relation, _ in ends))
    centres = dict(zip(ends, _centres(encoder, list(ends.values())), strict=True))
    sorts = _sorts(encoder, centres)
    near = _near_words(encoder, relations, rivals)
    return {
        relation: Phrasing(
            wording(relation),
            _nouns(near[relation], sorts[relation, True], sorts[relation, False]),
            [verb for word in near[relation] if (verb := english.past_verb(word))],
            sorts[relation, True],
            sorts[relation, False],
            _closest(encoder, relation, centres[relation, True], centres[relation, False]),
        )
        for relation in relations
    }


def _closest(
    encoder: Encoder, relation: str, heads: Tensor, tails: Tensor
) -> CommonRelation | None:
    """Of the common relations with this name, the one between the most similar entities."""
    known = _common_sorts(encoder)

    def likeness(common: CommonRelation) -> float:
        return float(known[common.head[:2]] @ heads + known[common.tail[:2]] @ tails)

    return max(namesakes(relation), key=likeness, default=None)


@lru_cache(maxsize=1)
def _common_sorts(encoder: Encoder) -> dict[tuple[str, tuple[str, ...]], Tensor]:
    """The direction of each sort's names, by its noun and examples."""
    sorts = list(dict.fromkeys(end[:2] for c in common_relations() for end in (c.head, c.tail)))
    centres = normalize(_centres(encoder, [examples for _, examples in sorts]), dim=-1)
    return dict(zip(sorts, centres, strict=True))


def _nouns(words: Sequence[str], heads: Sequence[Sort], tails: Sequence[Sort]) -> list[str]:
    """Words for the relation's tails. What its heads are called is near it too, but isn't one."""
    taken = {noun for sort in heads if sort != tails[0] for noun in sort.nouns}
    nouns = (w for w in words if not english.past_verb(w) and not w.endswith(("ing", "ly")))
    return [noun for noun in map(english.singular, nouns) if noun not in taken]


def _centres(encoder: Encoder, groups: Sequence[Sequence[str]]) -> Tensor:
    texts = list(dict.fromkeys(text for group in groups for text in group))
    vectors = dict(zip(texts, encoder.phrases(texts), strict=True))
    return torch.stack([torch.stack([vectors[text] for text in g]).mean(dim=0) for g in groups])


def _sorts(encoder: Encoder, ends: Mapping[Kind, Tensor]) -> dict[Kind, list[Sort]]:
    table = Path(__file__).with_name("sorts.tsv").read_text(encoding="utf-8")
    rows = [[cell.split(",") for cell in line.split("\t")] for line in table.splitlines()]
    sorts = [Sort(word, nouns) for [word], nouns, _ in rows]
    known = _centres(encoder, [examples for _, _, examples in rows])
    middle = known.mean(dim=0)
    found = torch.stack(list(ends.values())) - middle
    by_names = normalize(found, dim=-1) @ normalize(known - middle, dim=-1).T
    # Titles of all sorts look alike, but a relation's name hints at what it is about.
    topics = encoder.phrases([relation_words(relation) for relation, _ in ends])
    by_topic = topics @ encoder.phrases([sort.nouns[0] for sort in sorts]).T
    by_topic -= by_topic.mean(dim=1, keepdim=True)
    scores, best = (by_names * (1 + 2 * by_topic)).topk(3)
    common = _common_sorts(encoder)
    nouns = [noun for noun, _ in common]
    nearness, nearest = (
        torch.stack(list(ends.values())) @ torch.stack(list(common.values())).T
    ).max(1)
    result = {}
    for at, kind in enumerate(ends):
        likely = best[at][scores[at] >= scores[at, 0] * 0.6].tolist()
        first, *rest = result[kind] = [sorts[index] for index in likely] or sorts[-1:]
        if nearness[at] > SAME_SORT * ends[kind].norm():
            result[kind] = [first._replace(nouns=[*first.nouns, *[nouns[nearest[at]]] * 3]), *rest]
    return result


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
