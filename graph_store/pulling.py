"""The two reads that an answer is made of: alias matches and neighbourhoods."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from graph_store.cache import Outdated
from graph_store.caps import Capped, cap
from graph_store.columns import decode_entries, decode_node, storable
from graph_store.database import Row
from graph_store.errors import NotFoundError
from graph_store.ids import format_id
from graph_store.records import Match, Sources
from graph_store.snapshot import Snapshot

_Key = tuple[int, Sources]


def unknown(entity: int) -> NotFoundError:
    return NotFoundError(f"No entity has the id {format_id(entity)}. Search for it by name.")


def matches(now: Snapshot, keys: list[str]) -> dict[str, tuple[Match, ...]]:
    wanted = list(filter(storable, keys))
    rows = now.rows("matches", keys=wanted) if wanted else []
    found: dict[str, tuple[Match, ...]] = dict.fromkeys(keys, ())
    for entry, key, node in sorted((decode_entries(row[1])[0], row[0], row[2:]) for row in rows):
        found[key] += (Match(decode_node(*node), entry.kind),)
    return found


def pull(
    now: Snapshot, keys: list[_Key], sources: Sources, outdated: Mapping[_Key, Outdated]
) -> dict[_Key, Capped]:
    found = {}
    if outdated:
        targets = list(frozenset().union(*(each.targets for each in outdated.values())))
        nodes = {row[0]: decode_node(*row) for row in now.rows("nodes", ids=targets) if row[1]}
        found = {key: each.capped.mended(nodes) for key, each in outdated.items()}
    if ids := [key[0] for key in keys if key not in found]:
        found |= capped(ids, *now.fetch(["nodes", "edges"], ids=ids), sources=sources)
    return found


def capped(
    ids: Collection[int], node_rows: list[Row], edge_rows: list[Row], *, sources: Sources
) -> dict[_Key, Capped]:
    nodes = {row[0]: decode_node(*row) for row in node_rows if row[1]}
    edges: defaultdict[int, list[Row]] = defaultdict(list)
    for row in edge_rows:
        edges[row[0]].append(row)
    if missing := [entity for entity in ids if entity not in nodes]:
        raise unknown(missing[0])
    return {(entity, sources): cap(nodes[entity], edges[entity], sources) for entity in ids}
