"""What the model of the rules leaves out: names, history, keys, filters and limits."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from graph_store.curation.edits import Request
from graph_store.errors import AmbiguousError, ConflictError, InvalidInputError, NotFoundError
from graph_store.ids import entity_id, fact_id, format_id
from graph_store.records import Stats, Term
from tests.graph_store.triples import FILMS, id_of, names, triple, walks

JAWS = {"head": "Jaws", "relation": "directed_by", "tail": "Steven Spielberg"}
JAWS_ID = fact_id(id_of("Jaws"), "directed_by", id_of("Steven Spielberg"))


def edit(store, op, signed=None, **fields):
    return store.edit([Request(edits=[{"op": op, **fields}], **signed or {})])[0]


@pytest.fixture
def films(store):
    store.load("films", FILMS)
    return store


def test_fixes_outlive_every_kind_of_load(films):
    given = [*FILMS, triple("Hook", "directed_by", "S. Spielberg")]
    films.load("films", given)
    edit(films, "correct", fact=JAWS, tail="Ann Zed")
    edit(films, "merge", entity="S. Spielberg", into="Steven Spielberg")
    edit(films, "rename", entity="Duel", name="Duel (1971)")
    edit(films, "label", entity="Duel (1971)", remove_aliases=["Duel"], add_types=["film"])

    films.load("other", given)
    films.unload("other")
    films.unload("films")
    assert walks(films, "Jaws") == [("directed_by", False, "Ann Zed")]
    assert films.stats() == Stats(2, 1, 9, {"curated": 1})
    films.load("films", given, replace=True)

    assert walks(films, "Jaws")[0] == ("directed_by", False, "Ann Zed")
    assert {walk[2] for walk in walks(films, "Steven Spielberg")} == {"Duel (1971)", "Hook"}
    duel = films.entity(id_of("Duel"))
    assert (duel.name, duel.aliases, duel.types) == ("Duel (1971)", (), ("film",))
    for text in ("S. Spielberg", format_id(id_of("S. Spielberg"))):
        assert names(films.named(text)) == ["Steven Spielberg"]
    [retracted] = films.facts(id_of("Jaws"), 10, retracted=True)
    assert (retracted.id, retracted.status) == (JAWS_ID, "retracted")


def test_a_correction_counts_for_the_source_that_it_corrects(films):
    films.load("other", [triple("Jaws", "about", "shark")])
    edit(films, "correct", fact=JAWS, tail="Ann Zed")
    edit(films, "add", head="Jaws", relation="set_in", tail="Amity")

    assert [walk[2] for walk in walks(films, "Jaws", "films")] == ["Ann Zed", "Thriller"]
    assert [walk[2] for walk in walks(films, "Jaws", "other")] == ["shark"]
    assert [walk[2] for walk in walks(films, "Jaws", "curated")] == ["Ann Zed", "Amity"]
    for write in (lambda: films.unload("curated"), lambda: films.load("curated", FILMS)):
        with pytest.raises(InvalidInputError, match=r"[Cc]urators"):
            write()


def test_an_end_is_an_id_or_an_exact_name_in_any_namespace(films):
    shark, fish = (Term(name, name, "conceptnet", "en") for name in ("shark", "Thriller"))
    films.load("concepts", [triple(shark, "IsA", fish)])

    edit(films, "add", head=format_id(id_of("Jaws")), relation="about", tail=" shark ")
    edit(films, "add", head="jaws", relation="~has", tail="shark")
    with pytest.raises(AmbiguousError) as raised:
        edit(films, "add", head="Alien", relation="has_genre", tail="Thriller")

    concept = entity_id("conceptnet", "en", "shark")
    assert {(e.reverse, e.target.id) for e in films.pull([concept])[0].edges} >= {
        (True, id_of("Jaws")),
        (False, id_of("jaws")),
    }
    namesakes = id_of("Thriller"), entity_id("conceptnet", "en", "Thriller")
    assert sorted(raised.value.ids) == sorted(map(format_id, namesakes))
    barcode = {"head": "4006381333931234", "relation": "~sku", "tail": "Jaws"}
    assert edit(films, "add", **barcode).facts == edit(films, "retract", fact=barcode).facts
    for name in ("Alien I", "Alien One"):
        edit(films, "rename", entity=format_id(id_of("Alien")), name=name)
    assert edit(films, "create", name="Alien I").entities == (format_id(id_of("Alien")),)
    with pytest.raises(NotFoundError, match="Did you mean 'Alien One'"):
        edit(films, "rename", entity="alie", name="Aliens")
    with pytest.raises(NotFoundError, match="has no fact"):
        edit(films, "retract", fact=JAWS | {"tail": "Ridley Scott"})


def test_the_history_says_who_when_why_and_what(films):
    signed = {"who": "desk 3", "why": "two sources agree"}
    made = edit(films, "reweight", signed, fact=format_id(JAWS_ID), weight=4)
    edit(films, "add", head="Alien", relation="about", tail="space")
    edit(films, "undo", change=made.change)

    change = films.change(made.change)
    [effect] = change.effects
    assert (change.who, change.why, change.undone_by) == (*signed.values(), 4)
    assert (effect.before["weight"], effect.after["weight"]) == (1, 4)
    assert change.time.endswith("+00:00")
    assert [each.action for each in films.history(10)] == ["undo", "add", "reweight", "load"]
    assert [each.id for each in films.history(2, before=4)] == [3, 2]
    for about in (("fact", format_id(JAWS_ID)), ("entity", format_id(id_of("Steven Spielberg")))):
        assert [each.id for each in films.history(10, about=[about])] == [4, 2]
    edit(films, "undo", change=4)
    assert [films.change(number).undone_by for number in (2, 4)] == [None, 5]
    with pytest.raises(ConflictError, match="unload"):
        edit(films, "undo", change=1)


def test_a_conflict_names_the_later_change(films):
    first = edit(films, "reweight", fact=JAWS, weight=2)
    second = edit(films, "retract", {"who": "desk 3"}, fact=JAWS)
    merged = edit(films, "merge", entity="Duel", into="Alien")
    duel = format_id(fact_id(id_of("Duel"), "directed_by", id_of("Steven Spielberg")))

    for op, signed, fields, blocker in [
        ("undo", {}, {"change": first.change}, second),
        ("correct", {}, {"fact": JAWS, "tail": "Ann Zed"}, second),
        ("restore", {"based_on": first.revision}, {"fact": JAWS}, second),
        ("retract", {}, {"fact": duel}, merged),
        ("rename", {}, {"entity": format_id(id_of("Duel")), "name": "Truck"}, merged),
    ]:
        with pytest.raises(ConflictError, match=f"by change {blocker.change} ") as raised:
            edit(films, op, signed, **fields)
        assert raised.value.change == blocker.change
    assert edit(films, "restore", {"based_on": second.revision}, fact=JAWS).change == 5


def test_a_retry_applies_once(connect):
    stores = [connect() for _ in range(3)]
    stores[0].load("films", FILMS)

    with ThreadPoolExecutor(3) as pool:
        tries = list(pool.map(lambda s: edit(s, "retract", {"key": "k"}, fact=JAWS), stores))
    assert sorted((each.change, each.changed) for each in tries) == [(2, False)] * 2 + [(2, True)]

    store = stores[0]
    assert edit(store, "retract", fact=JAWS).change == 2
    edit(store, "restore", fact=JAWS)
    assert edit(store, "retract", {"key": "k"}, fact=JAWS).change == 2
    assert store.facts_with_ids([JAWS_ID])[0].status == "live"
    with pytest.raises(InvalidInputError, match="used for other edits"):
        edit(store, "restore", {"key": "k"}, fact=JAWS)


def test_a_batch_sees_its_own_edits_and_fails_whole(films):
    edits = [
        {"op": "create", "name": "Heat", "own_id": "film-7", "aliases": ["Heat 95"]},
        {"op": "rename", "entity": "Heat", "name": "Heat (1995)"},
        {"op": "add", "head": "Heat (1995)", "relation": "has_genre", "tail": "Thriller"},
    ]
    before = films.stats()
    with pytest.raises(NotFoundError, match=r"^Edit 4: .* Nothing was changed\.$"):
        films.edit([Request(edits=[*edits, {"op": "retract", "fact": "0" * 16}])])
    assert films.edit([Request(edits=edits)], dry_run=True)[0].change is None
    assert films.stats() == before

    films.edit([Request(edits=edits)])

    assert walks(films, "film-7") == [("has_genre", False, "Thriller")]
    assert names(films.named("heat 95")) == ["Heat (1995)"]


def test_a_hub_is_edited_merged_and_taken_apart_again(store):
    store.load("a", [triple("hub", "r", f"t{number}") for number in range(700)])
    store.load("b", [triple("centre", "r", "t0")])
    before = store.pull([id_of("hub")])[0]
    cut = store.cut_edges(id_of("hub"), store.entity_ids(1000))[-1]

    edit(store, "reweight", fact=format_id(cut.fact), weight=0.01)
    assert walks(store, "hub")[0] == ("r", False, cut.target.name)
    edit(store, "merge", entity="hub", into="centre")
    assert (store.entity(id_of("centre")).degree, store.stats().sources) == (
        700,
        {"a": 700, "b": 1},
    )
    edit(store, "undo", change=4)
    edit(store, "undo", change=3)

    after = store.pull([id_of("hub")])[0]
    assert (after.node, after.edges) == (before.node, before.edges)


def test_wordings_and_notes_reach_another_worker(connect):
    writer, reader = connect(), connect()
    assert reader.wordings() == {}
    edit(writer, "add", head="Jaws", relation="P57", tail="Steven Spielberg")
    with pytest.raises(NotFoundError, match="Did you mean 'P57'"):
        edit(writer, "word", relation="~P57", wording="was directed by")
    edit(writer, "word", relation="P57", wording=" was  directed by")
    writer.keep("feedback", {"a": "one", "b": "two"}, "feedback")
    writer.keep("feedback", {"a": None}, "feedback")

    assert reader.wordings() == {"P57": "was directed by"}
    assert reader.notes("feedback", 10) == {"b": "two"}
    edit(writer, "undo", change=2)
    assert reader.wordings() == {}


def test_a_merge_keeps_what_curators_made(films):
    edit(films, "correct", fact=JAWS, tail="Steve")
    edit(films, "merge", entity="Steve", into="Steven Spielberg")
    edit(films, "create", name="Mine")
    edit(films, "merge", entity="Mine", into="Alien")
    merged = edit(films, "merge", entity="Duel", into="Thriller")
    edit(films, "retract", fact=JAWS | {"head": "Thriller"})
    films.unload("films")

    assert walks(films, "Jaws") == [("directed_by", False, "Steven Spielberg")]
    assert names(films.named("Mine")) == ["Alien"]
    assert [c.id for c in films.history(9, about=[("entity", format_id(id_of("Alien")))])] == [5, 4]
    with pytest.raises(ConflictError, match="by change 7"):
        edit(films, "undo", change=merged.change)
