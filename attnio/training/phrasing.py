"""Other words for a graph's relations, and nouns for the entities at their ends.

People rarely use a relation's own name. All of this comes from the graph's names and the
encoder's sense of what is near what, so nothing here is particular to one graph.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from attnio.linking.english import FUNCTION_WORDS, is_ordinary
from attnio.model.encoder import Encoder
from attnio.replies import english
from attnio.replies.wording import Wording, relation_words, wording
from attnio.training.routes import Kind

NEAR_WORDS = 8
NEAR_ENOUGH = 0.5
COMMON_WORDS = 14_000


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


def phrasings(
    encoder: Encoder, ends: Mapping[Kind, Sequence[str]], rivals: Mapping[str, set[str]]
) -> dict[str, Phrasing]:
    """`ends` has names that each relation and direction leads to.

    `rivals` has the relations that leave the same entities, whose words it must not take.
    """
    relations = list(dict.fromkeys(relation for relation, _ in ends))
    sorts = _sorts(encoder, ends)
    near = _near_words(encoder, relations, rivals)
    return {
        relation: Phrasing(
            wording(relation),
            [english.singular(word) for word in near[relation] if _is_noun(word)],
            [verb for word in near[relation] if (verb := english.past_verb(word))],
            sorts[relation, True],
            sorts[relation, False],
        )
        for relation in relations
    }


def _is_noun(word: str) -> bool:
    return not english.past_verb(word) and not word.endswith(("ing", "ly"))


def _centres(encoder: Encoder, groups: Sequence[Sequence[str]]) -> Tensor:
    texts = list(dict.fromkeys(text for group in groups for text in group))
    vectors = dict(zip(texts, encoder.phrases(texts), strict=True))
    return torch.stack([torch.stack([vectors[text] for text in g]).mean(dim=0) for g in groups])


def _sorts(encoder: Encoder, ends: Mapping[Kind, Sequence[str]]) -> dict[Kind, list[Sort]]:
    table = Path(__file__).with_name("sorts.tsv").read_text(encoding="utf-8")
    rows = [[cell.split(",") for cell in line.split("\t")] for line in table.splitlines()]
    sorts = [Sort(word, nouns) for [word], nouns, _ in rows]
    known = _centres(encoder, [examples for _, _, examples in rows])
    middle = known.mean(dim=0)
    found = _centres(encoder, list(ends.values())) - middle
    scores, best = (normalize(found, dim=-1) @ normalize(known - middle, dim=-1).T).topk(3)
    return {
        kind: [sorts[index] for index in row[close >= close[0] * 0.7].tolist()] or sorts[-1:]
        for kind, close, row in zip(ends, scores, best, strict=True)
    }


def _near_words(
    encoder: Encoder, relations: Sequence[str], rivals: Mapping[str, set[str]]
) -> dict[str, list[str]]:
    size = min(encoder.tokenizer.get_vocab_size(), 3 * COMMON_WORDS)
    pieces = encoder.tokenizer.decode_batch([[index] for index in range(size)])
    words = [w for w in dict.fromkeys(pieces) if w.isascii() and w.isalpha() and len(w) > 2]
    words = [w for w in words if w.islower() and w not in FUNCTION_WORDS and is_ordinary(w)]
    words = words[:COMMON_WORDS]
    vectors = encoder.phrases(words)

    parts = [_telling_parts(relation) for relation in relations]
    likeness = encoder.phrases([part for each in parts for part in each]) @ vectors.T
    by_part = torch.split(likeness, [len(each) for each in parts])
    closest = {
        relation: rows.amax(dim=0) for relation, rows in zip(relations, by_part, strict=True)
    }
    near = {}
    for relation, rows in zip(relations, by_part, strict=True):
        others = [closest[other] for other in rivals[relation] if other in closest]
        rows = rows * (closest[relation] >= torch.stack([closest[relation], *others]).amax(dim=0))
        scores, best = rows.topk(NEAR_WORDS)
        near[relation] = [words[index] for index in best[scores > NEAR_ENOUGH].tolist()]
    return near


def _telling_parts(relation: str) -> list[str]:
    name = relation_words(relation)
    return list(dict.fromkeys([name, *(w for w in name.split() if w not in FUNCTION_WORDS)]))
