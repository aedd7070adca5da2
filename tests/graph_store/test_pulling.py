from collections import Counter

from graph_store.caps import fair_shares
from graph_store.ids import fact_id
from graph_store.records import Link
from tests.graph_store.triples import FILMS, id_of, triple, walks


def test_facts_are_walked_both_ways_and_a_self_loop_once(store):
    store.load("a", [*FILMS, triple("Jaws", "like", "Jaws"), triple("Duel", "like", "Jaws")])

    assert walks(store, "Jaws") == [
        ("directed_by", False, "Steven Spielberg"),
        ("has_genre", False, "Thriller"),
        ("like", False, "Jaws"),
        ("like", True, "Duel"),
    ]
    pulled = store.pull([id_of("Jaws"), id_of("Alien"), id_of("Jaws")])
    assert [(n.node.name, n.node.degree) for n in pulled] == [
        ("Jaws", 4),
        ("Alien", 1),
        ("Jaws", 4),
    ]
    assert store.pull([]) == []


def test_a_target_brings_the_heaviest_edge_of_its_four_commonest_relations(store):
    sizes = {"a": 1, "b": 2, "c": 5, "d": 3, "e": 4}
    edges = [triple("x", r, f"{r}{n}", weight=n) for r, size in sizes.items() for n in range(size)]
    store.load("s", edges)

    [edge] = store.pull([id_of("a0")])[0].edges

    assert edge.target.degree == 15
    assert edge.target.sample == tuple(Link(n[0], False, n) for n in ("c4", "e3", "d2", "b1"))


def test_a_relation_is_capped_by_weight_then_degree_then_id(store):
    hub, films = id_of("Drama"), [f"film {number}" for number in range(150)]
    store.load("a", [triple(film, "genre", "Drama") for film in films])
    store.load("b", [triple(films[7], "genre", "Drama", 2.0), triple(films[8], "by", "someone")])
    order = sorted(films, key=lambda film: fact_id(id_of(film), "genre", hub))
    order = films[7:9] + [film for film in order if film not in films[7:9]]

    [around] = store.pull([hub])
    cut = store.cut_edges(hub, [id_of(order[n]) for n in (140, 3, 100)] + [id_of("someone")])

    assert [edge.target.name for edge in around.edges] == order[:100]
    assert around.cut == 50
    assert [(edge.source, edge.weight) for edge in around.edges[:2]] == [("b", 2.0), ("a", 1.0)]
    assert [edge.target.name for edge in cut] == [order[100], order[140]]
    assert cut[0].fact == fact_id(id_of(order[100]), "genre", hub)
    assert {(e.relation, e.reverse, e.fan_out) for e in [*around.edges, *cut]} == {
        ("genre", True, 150)
    }
    assert store.cut_edges(hub, []) == store.cut_edges(id_of("someone"), [hub]) == []


def test_small_relations_lose_nothing_to_large_ones(store):
    sizes = {"a": 120, "b": 120, "c": 120, "d": 120, "e": 120, "few": 4, "one": 1}
    store.load("s", [triple("hub", r, f"t{n}") for r, size in sizes.items() for n in range(size)])

    [around] = store.pull([id_of("hub")])

    kept = Counter(edge.relation for edge in around.edges)
    assert kept == {"a": 79, "b": 79, "c": 79, "d": 79, "e": 79, "few": 4, "one": 1}
    assert around.cut == 205


def test_sources_are_filtered_before_the_cap(store):
    store.load("big", [triple("hub", "r", f"t{number}", 5.0) for number in range(120)])
    store.load("small", [triple("hub", "r", "light", 0.1), triple("hub", "r", "t1", 0.2)])

    [around] = store.pull([id_of("hub")], frozenset({"small"}))

    assert [(e.target.name, e.source, e.weight, e.fan_out) for e in around.edges] == [
        ("t1", "small", 0.2, 2),
        ("light", "small", 0.1, 2),
    ]
    assert around.cut == 0
    assert walks(store, "light", "big") == []


def test_a_pull_of_many_entities_agrees_with_pulls_of_few(connect):
    many, few = connect(), connect()
    many.load("a", [triple(f"n{n}", "r", f"n{n * n % 1100}") for n in range(1100)])
    ids = many.entity_ids(2000)

    together = many.pull(ids)
    apart = few.pull(ids[:600]) + few.pull(ids[600:])

    assert [vars(around) for around in together] == [vars(around) for around in apart]
    assert many.unload("a").retracted == 1100
    assert few.entity_ids(10) == []


def test_more_relations_than_places_fill_the_cap_exactly():
    shares = fair_shares([2] * 500)

    assert (sum(shares), max(shares)) == (400, 1)


def test_a_sample_names_a_target_that_an_earlier_load_made(store):
    store.load("a", FILMS)
    store.load("b", [triple("Aliens", "follows", "Alien")])

    assert store.pull([id_of("Aliens")])[0].node.sample == (Link("follows", False, "Alien"),)
