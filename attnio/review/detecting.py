"""Every finder, run on tables. As a program it analyses a folder, so that no server waits on it."""

import sys
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from attnio.review.arrays import Array, Arrays
from attnio.review.contradictions import contradictions
from attnio.review.duplicates import duplicates
from attnio.review.findings import Finding
from attnio.review.kinds import Kinds
from attnio.review.misfits import misfits
from attnio.review.spellings import with_forms
from graph_store.offence import offence

ENTITIES, FACTS, FINDINGS = "entities.parquet", "facts.parquet", "findings.parquet"
_WITHHELD = 0.5
"""An offensive fact is out of answers already, so it waits behind the clear faults."""


def detect(
    entities: pa.Table, facts: pa.Table, around: Collection[int] | None = None
) -> list[Finding]:
    """All findings, or those that involve one of the entities `around`."""
    graph = Arrays(entities, facts)
    if not len(graph.fact_ids):
        return []
    focus = np.ones(len(graph.ids), bool) if around is None else np.isin(graph.ids, list(around))
    kinds = Kinds(graph)
    return [
        *duplicates(graph, kinds, focus),
        *misfits(graph, kinds, focus),
        *contradictions(graph, focus),
        *_offensive(graph, focus),
    ]


def _offensive(graph: Arrays, focus: Array) -> Iterator[Finding]:
    rows = graph.around(focus)
    rows = rows[~graph.facts["allowed"].to_numpy()[rows]]
    ends, places = np.unique(graph.ends[:, rows].ravel(), return_inverse=True)
    names, languages = (
        graph.entities[each].take(ends).to_pylist() for each in ("name", "language")
    )
    said = list(zip(names, languages, strict=True))
    parts = np.vstack([rows, graph.relation[rows], places.reshape(2, -1)])
    for row, relation, head, tail in zip(*parts.tolist(), strict=True):
        if reason := offence(said[head], graph.relations[relation], said[tail]):
            yield graph.about(
                "offensive", [row], _WITHHELD, f"It is kept out of answers: {reason}."
            )


def read_findings(folder: Path) -> list[Finding]:
    columns = pq.read_table(folder / FINDINGS).to_pydict().values()
    rows = zip(*columns, strict=True)
    return [Finding(kind, tuple(facts), tuple(ends), *rest) for kind, facts, ends, *rest in rows]


def _analyse(folder: Path) -> None:
    entities = with_forms(pq.read_table(folder / ENTITIES))
    found = detect(entities, pq.read_table(folder / FACTS))
    columns = {name: [getattr(each, name) for each in found] for name in Finding._fields}
    pq.write_table(entities, folder / ENTITIES)
    pq.write_table(pa.table(columns), folder / FINDINGS)


if __name__ == "__main__":
    _analyse(Path(sys.argv[1]))
