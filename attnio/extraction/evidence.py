"""The known relations that a reading might mean, each way round, and the evidence for each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from attnio.extraction.catalogue import Catalogue, Describer, Relation
from attnio.extraction.reading import Reading
from attnio.extraction.senses import Sense, is_specific, senses, stem
from attnio.extraction.traits import asked_by, circumstances, nearby_words
from graph_store.records import Edge

GRAPH_FEATURES = 4
"""The first so many features are the head's edges, and the next so many the tail's."""
_TIMES = {"date", "year", "birthday"}
_WAYS = (False, True)

Uses = set[tuple[str, bool]]
"""The relations that an entity has, and whether as the tail."""


class Candidates(NamedTuple):
    """Row 2i is relation i from head to tail, and row 2i + 1 from tail to head."""

    names: list[str]
    features: Tensor  # [rows, features]
    said: Tensor  # [3, width]: the words around the reading, its head and its tail
    vectors: Tensor  # [relations, width]
    agrees: list[int]
    """For each row: 3 for the same words, 2 or 1 for an exact or broad sense, -1 for a clash."""
    present: list[bool]
    """Whether the graph has that very fact."""


def candidates(
    describer: Describer, catalogue: Catalogue, reading: Reading, around: Sequence[Sequence[Edge]]
) -> Candidates:
    """`around` holds the head's edges and the tail's."""
    near, need = nearby_words(reading), asked_by(reading.tail)
    texts = reading.relation, " ".join(near), reading.head.name, reading.tail.name
    said = torch.stack([describer.vector(text) for text in texts])
    worded = senses(reading.relation, need, reading.shape == "phrase")
    meant = frozenset() if reading.shape in ("loose", "implied") else worded
    hinted = worded.union(*(senses(word, need) for word in near))
    joining, uses = _uses(reading, around)
    places = catalogue.shortlist(said, hinted, {name for name, _ in joining.union(*uses)})
    chosen, vectors = [catalogue.relations[place] for place in places], catalogue.vectors[places]
    words, ends = (vectors @ said.T).chunk(2, dim=1)
    shared = [words, words - words.amax(0), catalogue.shares[places, None]]
    shared += [_wording(describer, reading, near, chosen), torch.tensor([r.traits for r in chosen])]
    agrees, hints = (
        torch.tensor([[_agreement(each, r, way) for way in _WAYS] for r in chosen])
        for each in (meant, hinted)
    )
    agrees[_misfits(reading, chosen) & (agrees < 1)] = -1
    rows = []
    for way, (head, tail) in enumerate(((0, 1), (1, 0))):
        own = [_usage(describer, chosen, uses[end], end == tail) for end in (head, tail)]
        fits = torch.stack([agrees[:, way] > 0, agrees[:, way] < 0, hints[:, way] > 0], dim=1)
        setting = torch.tensor(circumstances(reading, bool(way))).expand(len(chosen), -1)
        rows.append(torch.cat([*own, *shared, ends[:, [head, tail]], fits, setting], dim=1))
    present = [(relation.name, way) in joining for relation in chosen for way in _WAYS]
    features, names = torch.stack(rows, dim=1).flatten(0, 1), [r.name for r in chosen]
    return Candidates(names, features, said[1:], vectors, agrees.flatten().tolist(), present)


def _misfits(reading: Reading, chosen: list[Relation]) -> Tensor:
    """[relations, ways]: a name can't be a `birth date`, nor a date the `director`."""
    tails = reading.tail.word, reading.head.word
    dated = any(tail.kind == "DATE" for tail in tails)
    return torch.tensor(
        [
            [
                not tail.is_value if r.stems & _TIMES else dated and is_specific(r.senses)
                for tail in tails
            ]
            for r in chosen
        ]
    )


def _uses(reading: Reading, around: Sequence[Sequence[Edge]]) -> tuple[Uses, list[Uses]]:
    """What joins the two ends already, and what else each of them has."""
    others = [end.node.id if end.node else None for end in (reading.tail, reading.head)]
    joining = {(edge.relation, edge.reverse) for edge in around[0] if edge.target.id == others[0]}
    return joining, [
        {(edge.relation, edge.reverse) for edge in edges if edge.target.id != other}
        for edges, other in zip(around, others, strict=True)
    ]


def _wording(
    describer: Describer, reading: Reading, near: list[str], chosen: list[Relation]
) -> Tensor:
    """How many of each relation's words are in the reading, near it, and in the sentence."""
    scopes = reading.relation.split(), near, re.findall(r"[^\W\d]+", reading.sentence.lower())
    words = torch.cat([each.words for each in chosen])
    lengths = torch.tensor([len(each.words) for each in chosen])
    columns = []
    for scope in scopes:
        best, stems = (words @ describer.words(scope).T).amax(dim=1), set(map(stem, scope))
        columns += [torch.segment_reduce(best, how, lengths=lengths) for how in ("min", "max")]
        columns.append(torch.tensor([len(r.stems & stems) / len(r.stems) for r in chosen]))
    return torch.stack(columns, dim=1)


def _usage(describer: Describer, chosen: list[Relation], uses: Uses, is_tail: bool) -> Tensor:
    """Whether an entity is at this end of each relation, or the other, or of one like it."""
    vectors, columns = torch.stack([relation.vector for relation in chosen]), []
    for side in (is_tail, not is_tail):
        used = [describer.relation(name).vector for name, reverse in uses if reverse == side]
        columns.append(torch.tensor([float((r.name, side) in uses) for r in chosen]))
        columns.append((vectors @ torch.stack(used).T).amax(1) if used else columns[-1])
    return torch.stack(columns, dim=1)


def _agreement(said: frozenset[Sense], relation: Relation, reverse: bool) -> int:
    known = relation.senses
    same = [sense for sense, against in said if (sense, against != reverse) in known]
    if same:
        return 3 if any(isinstance(sense, str) for sense in same) else 1 + is_specific(said)
    opposite = any((sense, against == reverse) in known for sense, against in said)
    denies = not relation.stems.isdisjoint(("not", "no", "never", "cannot", "antonym"))
    return -1 if opposite or denies or (is_specific(said) and is_specific(known)) else 0
