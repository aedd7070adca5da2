"""What a load does to facts: the difference between the staged triples and the stored ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from graph_store.claims import Claim, Ends, asserted, decode_claims, encode_claims, standing
from graph_store.database import Row
from graph_store.draft import Draft
from graph_store.ids import fact_id
from graph_store.scratch import Scratch
from graph_store.staging import write_table
from graph_store.tables import FACTS

_COLUMNS = FACTS.fixed | FACTS.versioned
_EFFECTS = {
    "weight": "double",
    "shown": "int8",
    "claimed": "int8",
    "asserted": "bool",
    "stored": "bool",
}

_MEETING = """
    SELECT head, relation, tail, given.weight, moved, fact, claims, curation
    FROM (
        SELECT head, relation, tail, max(weight) FILTER (origin IS NULL) AS weight, {moved} AS moved
        FROM placed GROUP BY head, relation, tail
    ) given
    {join} JOIN (
        SELECT entity AS head, relation, target AS tail, fact, claims, curation
        FROM links WHERE NOT reverse
    ) stored USING (head, relation, tail)
"""
# Only a store with merged entities pays for this aggregate, which DuckDB can't spill.
_MOVED = "string_agg(origin || ' ' || weight, ',')"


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
            "count(*) FILTER (claimed > 0), count(*) FILTER (claimed < 0) FROM changed"
        )
    )


def write_facts(scratch: Scratch, draft: Draft) -> None:
    write_table(scratch, draft, "changed", FACTS)


_Given = tuple[tuple[Claim, float], ...]


def _changed(scratch: Scratch, source: str, replace: bool) -> Iterator[Row]:
    redirected = scratch.one("SELECT count(*) FROM redirects")[0]
    sql = _MEETING.format(
        join="FULL" if replace else "LEFT", moved=_MOVED if redirected else "NULL"
    )
    own = Claim(source)
    for head, relation, tail, weight, moved, fact, claims, curation in scratch.rows(sql):
        given: _Given = () if weight is None else ((own, weight),)
        if moved:
            given += tuple(_moved_claim(source, each, (head, tail)) for each in moved.split(","))
        if outcome := _reclaim(claims, curation, source, given, replace):
            number = fact_id(head, relation, tail) if fact is None else fact
            yield (number, head, relation, tail, *outcome, fact is not None)


def _moved_claim(source: str, text: str, ends: Ends) -> tuple[Claim, float]:
    head, tail, weight = text.split()
    return Claim.placed(source, (int(head), int(tail)), ends), float(weight)


@lru_cache(maxsize=1 << 14)
def _reclaim(
    claims: str | None, curation: str | None, source: str, given: _Given, replace: bool
) -> Row | None:
    """A fact's versioned columns and effects once the source makes these claims, if they differ."""
    before = decode_claims(claims)
    after = {claim: kept for claim, kept in before.items() if claim.source != source or not replace}
    for claim, weight in given:
        after[claim] = max(weight, after.get(claim, weight))
    if after == before:
        return None
    encoded = encode_claims(after)
    stood, stands = standing(claims, curation), standing(encoded, curation)
    held, holds = (any(claim.source == source for claim in each) for each in (before, after))
    return (
        stands is not None,
        encoded,
        curation,
        stands.weight if stands else None,
        (stands is not None) - (stood is not None),
        holds - held,
        asserted(encoded, curation),
    )
