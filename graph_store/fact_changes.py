"""What a load does to facts: the difference between the staged triples and the stored ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from graph_store.columns import decode_claims, encode_claims, standing
from graph_store.database import Row
from graph_store.draft import Draft
from graph_store.ids import fact_id
from graph_store.scratch import Scratch
from graph_store.staging import write_table
from graph_store.tables import FACTS

_COLUMNS = FACTS.fixed | FACTS.versioned
_EFFECTS = {"weight": "double", "shown": "int8", "asserted": "int8", "stored": "bool"}

_MEETING = """
    SELECT head, relation, tail, given.weight, fact, claims, curation
    FROM (SELECT head, relation, tail, max(weight) AS weight FROM given GROUP BY ALL) given
    {join} JOIN (
        SELECT entity AS head, relation, target AS tail, fact, claims, curation
        FROM links WHERE NOT reverse
    ) stored USING (head, relation, tail)
"""


class Tally(NamedTuple):
    shown: int
    """Facts that join the graph."""
    hidden: int
    """Facts that leave it."""
    asserted: int
    """Facts that the source newly asserts."""
    retracted: int
    """Facts that it no longer asserts."""


def plan_facts(scratch: Scratch, source: str, replace: bool) -> Tally:
    """Fill `changed` with the new row of each fact that differs."""
    scratch.create("changed", _COLUMNS | _EFFECTS)
    scratch.append("changed", _changed(scratch, source, replace))
    return Tally._make(
        scratch.one(
            "SELECT count(*) FILTER (shown > 0), count(*) FILTER (shown < 0), "
            "count(*) FILTER (asserted > 0), count(*) FILTER (asserted < 0) FROM changed"
        )
    )


def write_facts(scratch: Scratch, draft: Draft) -> None:
    write_table(scratch, draft, "changed", FACTS)


def _changed(scratch: Scratch, source: str, replace: bool) -> Iterator[Row]:
    rows = scratch.rows(_MEETING.format(join="FULL" if replace else "LEFT"))
    for head, relation, tail, weight, fact, claims, curation in rows:
        if outcome := _reclaim(claims, curation, source, weight, replace):
            number = fact_id(head, relation, tail) if fact is None else fact
            yield (number, head, relation, tail, *outcome, fact is not None)


@lru_cache(maxsize=1 << 14)
def _reclaim(
    claims: str | None, curation: str | None, source: str, weight: float | None, replace: bool
) -> Row | None:
    """A fact's versioned columns and effects once the source gives it `weight`, if they differ."""
    before = decode_claims(claims)
    after = {name: value for name, value in before.items() if name != source}
    if weight is not None:
        after[source] = weight if replace else max(weight, before.get(source, weight))
    if after == before:
        return None
    encoded = encode_claims(after)
    stood, stands = standing(claims, curation), standing(encoded, curation)
    return (
        stands is not None,
        encoded,
        curation,
        stands.weight if stands else None,
        (stands is not None) - (stood is not None),
        len(after) - len(before),
    )
