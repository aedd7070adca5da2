"""Loads and pulls respect the curation columns, which these tests write directly."""

from dataclasses import replace

import pyarrow as pa

from graph_store.columns import encode, standing
from graph_store.draft import drafting
from graph_store.ids import fact_id, format_id
from graph_store.records import Stats, Written
from graph_store.tables import ENTITIES, FACTS
from tests.graph_store.triples import FILMS, id_of, names, triple, walks


def write(store, table, row, touched):
    stats = store.stats()
    with drafting(store._database) as draft:
        draft.put(table, pa.Table.from_pylist([row], table.schema), stored=True)
        for entity in touched:
            draft.touch(entity, ())
        draft.publish(replace(stats, revision=stats.revision + 1), "edit", "", 0, 0)


def curate_fact(store, fact, source, verdict):
    head, tail = id_of(fact.head.name), id_of(fact.tail.name)
    claims, curation = encode({source: fact.weight}), encode(verdict)
    row = {"id": fact_id(head, fact.relation, tail), "head": head, "tail": tail}
    row |= {"claims": claims, "curation": curation, "live": bool(standing(claims, curation))}
    write(store, FACTS, row, [head, tail])


def test_no_load_brings_back_a_retracted_fact(store):
    store.load("films", FILMS)
    curate_fact(store, FILMS[0], "films", {"retracted": True})

    assert store.load("other", FILMS[:1]).added == 0
    store.unload("films")
    store.load("films", FILMS, replace=True)

    assert walks(store, "Jaws") == [("has_genre", False, "Thriller")]
    assert store.entity(id_of("Jaws")).degree == 1


def test_a_curated_fact_outlives_the_cap_and_its_source(store):
    facts = [triple("hub", "r", f"t{number}") for number in range(120)]
    store.load("a", facts)
    curate_fact(store, facts[0], "a", {"weight": 0.01})
    assert ("r", False, "t0") in walks(store, "hub")

    store.unload("a")

    [edge] = store.pull([id_of("hub")])[0].edges
    assert (edge.target.name, edge.source, edge.weight) == ("t0", "curated", 0.01)
    assert store.stats() == Stats(2, 1, 3, {})


def test_loads_follow_a_redirect(store):
    store.load("films", FILMS)
    store.load("old", [triple("S. Spielberg", "is", "director")])
    store.unload("old")
    redirect = encode({"merged_into": id_of("Steven Spielberg")})
    write(store, ENTITIES, {"id": id_of("S. Spielberg"), "curation": redirect}, [])

    given = [triple(film, "directed_by", "S. Spielberg") for film in ("Jaws", "Hook")]
    assert store.load("new", given) == Written(added=1, present=1, retracted=0, revision=5)

    assert walks(store, "Hook") == [("directed_by", False, "Steven Spielberg")]
    for text in ("S. Spielberg", format_id(id_of("S. Spielberg"))):
        assert names(store.named(text)) == ["Steven Spielberg"]
