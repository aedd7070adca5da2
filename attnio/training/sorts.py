"""What sort of entity stands at each end of a relation, going by the names there."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from attnio.model.encoder import Encoder
from attnio.replies.wording import relation_words
from attnio.training.common_relations import CommonRelation, End, common_relations, namesakes
from attnio.training.routes import Kind

SAME_SORT = 0.75


class Sort(NamedTuple):
    """A sort of entity: the word that asks for one, and what one is called."""

    question_word: str
    nouns: list[str]


def centres(encoder: Encoder, groups: Sequence[Sequence[str]]) -> Tensor:
    texts = list(dict.fromkeys(text for group in groups for text in group))
    vectors = dict(zip(texts, encoder.phrases(texts), strict=True))
    return torch.stack([torch.stack([vectors[text] for text in g]).mean(dim=0) for g in groups])


def sorts_at(encoder: Encoder, ends: Mapping[Kind, Tensor]) -> dict[Kind, list[Sort]]:
    """The likeliest first. `ends` has the centre of the names that each kind leads to."""
    table = Path(__file__).with_name("sorts.tsv").read_text(encoding="utf-8")
    rows = [[cell.split(",") for cell in line.split("\t")] for line in table.splitlines()]
    sorts = [Sort(word, nouns) for [word], nouns, _ in rows]
    known = centres(encoder, [examples for _, _, examples in rows])
    middle = known.mean(dim=0)
    found = torch.stack(list(ends.values())) - middle
    by_names = normalize(found, dim=-1) @ normalize(known - middle, dim=-1).T
    # Titles of all sorts look alike, but a relation's name hints at what it is about.
    topics = encoder.phrases([relation_words(relation) for relation, _ in ends])
    by_topic = topics @ encoder.phrases([sort.nouns[0] for sort in sorts]).T
    by_topic -= by_topic.mean(dim=1, keepdim=True)
    scores, best = (by_names * (1 + 2 * by_topic)).topk(3)

    result = {}
    for (kind, centre), close, row in zip(ends.items(), scores, best, strict=True):
        first, *rest = [sorts[at] for at in row[close >= close[0] * 0.6].tolist()] or sorts[-1:]
        nouns = first.nouns + _narrower_nouns(encoder, centre) * 3
        result[kind] = [first._replace(nouns=nouns), *rest]
    return result


def closest_namesake(
    encoder: Encoder, relation: str, heads: Tensor, tails: Tensor
) -> CommonRelation | None:
    """Of the common relations with this name, the one between the most similar entities."""
    ends, vectors = _common_ends(encoder)

    def likeness(common: CommonRelation) -> float:
        return float(vectors[ends[common.head]] @ heads + vectors[ends[common.tail]] @ tails)

    return max(namesakes(relation), key=likeness, default=None)


def _narrower_nouns(encoder: Encoder, centre: Tensor) -> list[str]:
    """The noun for a common relation's end, if its examples are much like these names."""
    ends, vectors = _common_ends(encoder)
    likeness, nearest = (vectors @ normalize(centre, dim=0)).max(dim=0)
    return [list(ends)[nearest].noun] if likeness > SAME_SORT else []


@lru_cache(maxsize=1)
def _common_ends(encoder: Encoder) -> tuple[dict[End, int], Tensor]:
    """Each end's row, and the directions of their examples."""
    ends = dict.fromkeys(end for each in common_relations() for end in (each.head, each.tail))
    vectors = normalize(centres(encoder, [end.examples for end in ends]), dim=-1)
    return {end: row for row, end in enumerate(ends)}, vectors
