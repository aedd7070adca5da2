import random
from collections import defaultdict

from graph_store import groups
from graph_store.curation.edits import Request
from graph_store.records import Selection
from tests.graph_store.triples import FILMS, id_of, triple


def grouped(store, name, limit=10, **filters):
    return [
        (relation, reverse, size, [f.head_name if reverse else f.tail_name for f in facts])
        for relation, reverse, size, facts, _ in store.groups(
            id_of(name), Selection(limit, **filters)
        )
    ]


def test_a_group_gives_its_heaviest_and_then_its_best_connected(store):
    genres = [triple("Jaws", "has_genre", "Horror", 2), triple("Jaws", "has_genre", "Drama")]
    likes = [triple("Jaws", "like", "Jaws"), triple("Amélie", "like", "Jaws")]
    store.load("a", [*FILMS, *genres, *likes, triple("Duel", "has_genre", "Thriller")])

    assert grouped(store, "Jaws", limit=2) == [
        ("has_genre", False, 3, ["Horror", "Thriller"]),
        ("directed_by", False, 1, ["Steven Spielberg"]),
        ("like", False, 1, ["Jaws"]),
        ("like", True, 1, ["Amélie"]),
    ]
    assert grouped(store, "Jaws", relation="like", reverse=True) == [("like", True, 1, ["Amélie"])]
    assert grouped(store, "Jaws", text="AMELI") == [("like", True, 1, ["Amélie"])]
    assert grouped(store, "Jaws", text="directed by", limit=0) == [("directed_by", False, 1, [])]


def test_withheld_and_retracted_facts_are_listed_and_unloaded_ones_are_not(store):
    store.load("a", [*FILMS, triple("Jaws", "is", "fucking long")])
    store.load("b", [triple("Jaws", "has_genre", "Comedy")])
    store.unload("b")
    fact = {"head": "Jaws", "relation": "has_genre", "tail": "Thriller"}
    store.edit([Request(edits=[{"op": "retract", "fact": fact}])])

    assert [size for _, _, size, _ in grouped(store, "Jaws")] == [1, 1, 1]
    assert grouped(store, "Jaws", status="retracted") == [("has_genre", False, 1, ["Thriller"])]
    assert grouped(store, "Jaws", status="withheld") == [("is", False, 1, ["fucking long"])]
    assert [group[0] for group in grouped(store, "Jaws", status="live")] == ["directed_by"]

    flagged = {"head": "Jaws", "relation": "is", "tail": "fucking long"}
    [edited] = store.edit([Request(edits=[{"op": "retract", "fact": flagged}])])
    retracted = store.groups(id_of("Jaws"), Selection(5, status="retracted"))
    assert [group.offensive for group in retracted] == [[], [int(edited.facts[0], 16)]]


def test_another_worker_s_edit_shows_at_once(store, connect):
    store.load("a", FILMS)
    assert grouped(store, "Alien") == [("directed_by", False, 1, ["Ridley Scott"])]
    edit = {"op": "add", "head": "Alien", "relation": "directed_by", "tail": "Zed", "weight": 2}
    connect().edit([Request(edits=[edit])])

    assert grouped(store, "Alien") == [("directed_by", False, 2, ["Zed", "Ridley Scott"])]


def test_pages_hold_each_fact_once_and_an_answer_is_bounded(store, monkeypatch):
    chance, expected, triples = random.Random(6), defaultdict(list), []
    for number in range(150):
        relation, reverse, other = chance.choice("abc"), chance.random() < 0.5, f"n{number}"
        ends = (other, "Hub") if reverse else ("Hub", other)
        triples.append(triple(ends[0], relation, ends[1], weight=150 - number))
        expected[relation, reverse].append(other)
    store.load("a", triples)

    found = defaultdict(list)
    for offset in range(0, 50, 10):
        for relation, reverse, _, names in grouped(store, "Hub", offset=offset):
            found[relation, reverse] += names
    assert found == expected

    monkeypatch.setattr(groups, "MOST_FACTS", 25)
    bounded = grouped(store, "Hub")
    assert [len(names) for *_, names in bounded] == [10, 10, 5, 0, 0, 0]
    assert sum(size for _, _, size, _ in bounded) == 150
