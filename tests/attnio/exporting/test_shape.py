import random
from collections import Counter
from io import BytesIO

import networkx as nx

from attnio import shape


def test_the_shape_is_what_networkx_finds(io, monkeypatch):
    assert (io.shape().component_count, io.shape().hubs) == (0, [])
    pick = random.Random(1).randrange
    rows = {(f"e{pick(150)}", f"r{pick(4)}", f"e{pick(150)}") for _ in range(100)}
    rows.add(("e1", "r0", "e1"))
    io.load(BytesIO("\n".join(map(",".join, sorted(rows))).encode()), source="random")
    monkeypatch.setattr(shape, "_LINKS_AT_ONCE", 16)
    found = io.shape(3)

    degree = Counter(end for head, _, tail in rows for end in {head, tail})
    ranked = sorted(degree, key=lambda name: (-degree[name], name))
    groups = list(nx.connected_components(nx.Graph((head, tail) for head, _, tail in rows)))
    groups = sorted((-len(group), min(map(ranked.index, group))) for group in groups)
    assert (found.entities, found.facts) == (len(degree), len(rows))
    assert (found.component_count, found.relation_count) == (len(groups), 4)
    assert found.leaves == list(degree.values()).count(1)
    assert found.self_loops == sum(head == tail for head, _, tail in rows)
    assert [(hub.name, hub.facts) for hub in found.hubs] == [(n, degree[n]) for n in ranked[:3]]
    assert [(one.entities, one.hub.name) for one in found.components] == [
        (-size, ranked[place]) for size, place in groups[:3]
    ]
    top = found.relations[0]
    heads, _, tails = zip(*(row for row in rows if row[1] == top.name), strict=True)
    assert top.facts == len(heads) == max(Counter(row[1] for row in rows).values())
    assert (top.heads, top.tails) == (len(set(heads)), len(set(tails)))
