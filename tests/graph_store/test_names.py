from graph_store.aliases import Kind, normalise
from graph_store.ids import format_id
from graph_store.records import Term
from tests.graph_store.triples import FILMS, id_of, names, triple, walks

AWKWARD = [
    "None",
    "null",
    "NaN",
    "1984",
    "007",
    "1e5",
    "true",
    '"true"',
    "O'Brien",
    'say "hi"',
    "`tick`",
    "back\\slash",
    "$revision",
    "'}) DETACH DELETE n //",
    '{"a": 1}',
    "{}",
    "[1, 2]",
    "[]",
    '["x"]',
    "2020-01-01",
    "2020-01-01T10:00:00",
    "550E8400-e29b-41d4-a716-446655440000",
    "0123456789abcdef",
    "AC/DC",
    "C++",
    "!!!",
    "a:1:2 b",
    "tab\there\nand a line",
    "nul\0byte",
    "🦈",
    "한국",
    "\u1112\u1161\u11ab",
    "x" * 1000,
    "𠀀" * 1000,
]


def test_awkward_names_come_back_as_they_went_in(store):
    store.load("first", [triple(name, "r", "hub") for name in AWKWARD[::2]])
    store.load(
        "[1]", [triple(Term(n, n, aliases=(n + "!",), types=(n,)), n, "hub") for n in AWKWARD]
    )

    found = store.lookup([normalise(name) for name in AWKWARD])
    for name in AWKWARD:
        [entity] = store.named(name)
        assert (entity.name, entity.aliases, entity.types) == (name, (name + "!",), (name,))
        assert name in [match.node.name for match in found[normalise(name)]]
        assert name in names(store.search(name, 5))
        assert walks(store, name, "[1]") == [(name, False, "hub")]
    assert sorted(walks(store, "hub", "[1]")) == sorted((name, True, name) for name in AWKWARD)
    assert store.unload("[1]").retracted == len(AWKWARD)


def test_text_that_no_key_can_hold_finds_nothing(store):
    long = "y" * 9000
    store.load("a", [triple(long, "r", "b")])

    for text in ("", " ", "\ud800", long):
        assert (store.lookup([text]), store.named(text), store.search(text, 5)) == ({}, [], [])
    assert names(store.named(format_id(id_of(long)))) == [long]


def test_lookup_gives_the_best_eight_by_kind_then_degree_then_id(store):
    smiths = [f"Name{number} Smith" for number in range(12)]
    popular = [
        triple(smiths[5], "r", "x"),
        triple(smiths[5], "r", "y"),
        triple(smiths[9], "r", "x"),
    ]
    store.load("a", [triple(name, "is", "person") for name in [*smiths, "Smith"]] + popular)

    found = store.lookup(["smith", "nobody"])

    rest = sorted(set(smiths) - {smiths[5], smiths[9]}, key=id_of)[:5]
    assert list(found) == ["smith"]
    assert [match.node.name for match in found["smith"]] == ["Smith", smiths[5], smiths[9], *rest]
    assert [match.kind for match in found["smith"]] == [Kind.NAME] + 7 * [Kind.WORD]


def test_named_prefers_ids_then_spelling_then_aliases_then_short_names(store):
    twins = [Term("Twin", f"twin {number}") for number in range(12)]
    others = ["Jaws (novel)", "The Thing", Term("Sir Ridley", "sir", aliases=("jaws",)), *twins]
    store.load("a", FILMS + [triple(other, "is", "known") for other in others])

    assert names(store.named(format_id(id_of("Duel")))) == ["Duel"]
    assert names(store.named("Jaws")) == ["Jaws"]
    assert names(store.named("JAWS")) == ["Jaws", "Sir Ridley"]
    assert names(store.named("thing")) == ["The Thing"]
    assert len(store.named("Twin")) == 12
    assert store.named("Spielberg") == store.named(format_id(5)) == []


def test_search_works_as_one_types(store):
    others = ["Steven Spurrier", "Steve", "Spielbank", "The Lord of the Rings"]
    store.load("a", FILMS + [triple(other, "is", "known") for other in others])

    assert names(store.search("spielb", 5)) == ["Steven Spielberg", "Spielbank"]
    assert names(store.search("steven sp", 5)) == ["Steven Spielberg", "Steven Spurrier"]
    assert names(store.search("STEVE", 2)) == ["Steve", "Steven Spielberg"]
    assert names(store.search("rings lo", 5)) == ["The Lord of the Rings"]
    assert store.search("zebra", 5) == store.search("~", 5) == []


def test_pages_cover_everything_once_in_order_of_id(store):
    tails = [f"tail {number}" for number in range(6)]
    store.load("a", [triple("hub", "r", tail) for tail in [*tails, "hub"]])

    first = store.facts(id_of("hub"), 4)
    facts = first + store.facts(id_of("hub"), 4, after=first[-1].id)
    ids = store.entity_ids(3)
    ids += store.entity_ids(10, after=ids[-1])

    assert len(first) == 4
    assert [fact.id for fact in facts] == sorted(fact.id for fact in facts)
    assert sorted(fact.tail_name for fact in facts) == ["hub", *tails]
    assert ids == sorted(map(id_of, ["hub", *tails]))
