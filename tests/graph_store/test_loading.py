import pytest

from graph_store.errors import ConflictError, InvalidInputError, NotFoundError
from graph_store.ids import entity_id, fact_id
from graph_store.records import Entity, Fact, Stats, Term, Written
from tests.graph_store.triples import FILMS, id_of, names, triple, walks


def test_a_fact_is_stored_once_with_each_source_and_its_highest_weight(store):
    jaws, thriller = id_of("Jaws"), id_of("Thriller")
    given = [triple("Jaws", "has_genre", "Thriller", weight) for weight in (1.0, 3.0, 2.0)]

    assert store.load("a", given) == Written(added=1, present=2, retracted=0, revision=1)
    assert store.load("b", given[2:]) == Written(added=0, present=1, retracted=0, revision=2)
    assert store.load("a", given[:1]).revision == 2

    fact = fact_id(jaws, "has_genre", thriller)
    expected = [
        Fact(
            fact, jaws, "Jaws", "has_genre", thriller, "Thriller", {"a": 3.0, "b": 2.0}, 3.0, "live"
        )
    ]
    assert store.facts(jaws, 10) == store.facts(thriller, 10) == expected
    assert store.stats() == Stats(entities=2, facts=1, revision=2, sources={"a": 1, "b": 1})


def test_loading_twice_or_loading_nothing_changes_nothing(store):
    assert store.load("films", []) == Written(0, 0, 0, revision=0)
    store.load("films", FILMS)
    [before] = store.pull([id_of("Jaws")])

    assert store.load("films", FILMS) == Written(0, 4, 0, revision=1)
    assert store.load("films", FILMS, replace=True) == Written(0, 4, 0, revision=1)
    assert store.pull([id_of("Jaws")])[0] is before


def test_replacing_retracts_what_was_dropped_and_over_half_needs_force(store):
    store.load("films", FILMS)

    with pytest.raises(ConflictError, match=r"3 of its 4 facts.*--yes"):
        store.load("films", FILMS[:1], replace=True)
    assert store.stats() == Stats(6, 4, 1, {"films": 4})

    assert store.load("films", FILMS[:2], replace=True) == Written(0, 2, 2, revision=2)
    assert store.stats() == Stats(3, 2, 2, {"films": 2})
    assert store.load("films", FILMS[3:], replace=True, force=True) == Written(1, 0, 2, revision=3)


def test_unloading_leaves_only_what_other_sources_assert(store):
    store.load("films", FILMS)
    store.load('more "films"', FILMS[:1])
    assert store.lookup(["alien"])

    assert store.unload("films") == Written(0, 0, retracted=4, revision=3)

    assert store.stats() == Stats(2, 1, 3, {'more "films"': 1})
    assert walks(store, "Jaws") == [("directed_by", False, "Steven Spielberg")]
    assert (store.lookup(["alien"]), store.named("Alien"), store.search("ali", 5)) == ({}, [], [])
    for read in (store.entity, lambda entity: store.pull([entity]), lambda e: store.facts(e, 1)):
        with pytest.raises(NotFoundError, match="No entity has the id"):
            read(id_of("Alien"))
    with pytest.raises(NotFoundError, match="No source is named 'films'"):
        store.unload("films")


@pytest.mark.parametrize("failure", [InvalidInputError("line 3"), KeyboardInterrupt()])
def test_a_load_that_fails_leaves_nothing(store, failure):
    def failing():
        yield from FILMS
        raise failure

    with pytest.raises(type(failure)):
        store.load("films", failing())

    assert (store.stats(), store.entity_ids(10)) == (Stats(0, 0, 0, {}), [])
    assert store.load("films", FILMS) == Written(4, 0, 0, revision=1)


def test_triples_that_cannot_be_stored_are_refused(store):
    with pytest.raises(InvalidInputError, match="Triple 5: the weight nan"):
        store.load("films", [*FILMS, triple("a", "r", "b", float("nan"))])
    with pytest.raises(InvalidInputError, match="Triple 1: an entity has no name"):
        store.load("films", [triple("a", "r", "")])
    with pytest.raises(InvalidInputError, match="--source"):
        store.load(" ", FILMS)
    assert store.stats().revision == 0


def test_aliases_types_and_later_names_accumulate(store):
    first = Term("New York City", "Q60", aliases=("NYC",), types=("city",))
    second = Term("New York", "Q60", aliases=("Big Apple", "NYC"), types=("port",))
    store.load("a", [triple(first, "in", "USA")])
    assert not store.lookup(["big apple"])

    assert store.load("a", [triple(second, "in", "USA")]) == Written(0, 1, 0, revision=2)

    aliases = ("NYC", "New York", "Big Apple")
    expected = Entity(id_of("Q60"), "New York City", "table", "", aliases, ("city", "port"), 1)
    assert store.entity(id_of("Q60")) == expected
    assert store.lookup(["big apple"])["big apple"][0].node.id == id_of("Q60")
    assert store.load("a", [triple(first, "in", "USA")]).revision == 2


def test_identity_is_namespace_language_and_key(store):
    english, german = (Term("die", "die", "conceptnet", language) for language in ("en", "de"))
    store.load("a", [triple(english, "r", german), triple("die", "r", "RED")])
    store.load("a", [triple("Red", "r", "RED")])

    assert {entity.id for entity in store.named("die")} == {
        entity_id("conceptnet", "en", "die"),
        entity_id("conceptnet", "de", "die"),
        id_of("die"),
    }
    assert names(store.named("Red")) == ["Red"]
    assert names(store.named("red")) == ["RED", "Red"]
