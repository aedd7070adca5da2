"""What the finders flag, on tables and with no store."""

import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.review.detecting import detect
from attnio.review.spellings import with_forms
from graph_store.scan import ENTITY_SCHEMA, FACT_SCHEMA
from tests.attnio.review.films import ACTORS, DIRECTORS, FACTS, FAULTS, FILMS, TOWNS


def tables(facts, weights=None, **described):
    """An entity's id is its place in the names, and a fact's its place in `facts`."""
    names = list(dict.fromkeys(end for fact in facts for end in fact[::2]))
    usual = {"namespace": "table", "language": "", "aliases": [], "types": []}
    entities = [
        usual | {"id": n, "name": name} | {k: v[name] for k, v in described.items() if name in v}
        for n, name in enumerate(names)
    ]
    rows = [
        {"id": n, "head": names.index(f[0]), "relation": f[1], "tail": names.index(f[2])}
        | {"weight": (weights or {}).get(f, 1.0), "sources": ["a"], "allowed": False}
        for n, f in enumerate(facts)
    ]
    from_rows = pa.Table.from_pylist
    return names, with_forms(from_rows(entities, ENTITY_SCHEMA)), from_rows(rows, FACT_SCHEMA)


def found(kind, facts, **options):
    names, *both = tables(facts, **options)
    best = sorted((each for each in detect(*both) if each.kind == kind), key=lambda f: -f.score)
    if kind == "duplicate":
        return [{names[n] for n in each.subjects} for each in best]
    return [[facts[n] for n in each.subjects] for each in best]


def test_a_sound_graph_has_no_findings():
    assert detect(*tables(FACTS)[1:]) == []


@pytest.mark.parametrize(
    "wrong",
    [
        (FILMS[0], "stars", TOWNS[0]),
        (TOWNS[0], "released_in", "1991"),
        (DIRECTORS[0], "directed_by", FILMS[0]),
        (FILMS[0], "born_in", ACTORS[0]),
    ],
)
def test_a_fact_with_the_wrong_kind_of_end_is_the_only_misfit(wrong):
    assert found("misfit", [*FACTS, wrong]) == [[wrong]]


def test_types_show_the_kind_of_an_entity_with_no_other_fact():
    books = [(f"Book {n}", "written_by", f"Writer {n}") for n in range(80)]
    wrong = ("Book 80", "written_by", "Town 0")
    roads = [(f"Road {n}", "leads_to", f"Town {n}") for n in range(1, 80)]
    facts = [*books, *roads, wrong]
    types = {end: [end.split()[0]] for fact in facts for end in fact[::2]}
    assert found("misfit", facts) == []
    assert found("misfit", facts, types=types) == [[wrong]]


def with_two_directors(first, second):
    own = [(FILMS[0], "directed_by", first), (FILMS[1], "directed_by", first)]
    return [*FACTS[3:], *own, (first, "born_in", TOWNS[0]), (FILMS[2], "directed_by", second)]


@pytest.mark.parametrize(
    "variant",
    [
        "Marta Vellacot",
        "Marta Velalcott",
        "MARTA VELLACOTT",
        "Márta-Vellacott",
        "Vellacott, Marta",
        "M. Vellacott",
        "Marta J. Vellacott",
        "The Marta Vellacott",
        "Marta Vellacott (director)",
    ],
)
def test_a_variant_of_a_name_is_a_duplicate(variant):
    names = {"Marta Vellacott", variant}
    assert found("duplicate", with_two_directors("Marta Vellacott", variant)) == [names]


@pytest.mark.parametrize(
    "names",
    [
        ("Marta Vellacott II", "Marta Vellacott III"),
        ("Studio Unit 12", "Studio Unit 13"),
        ("Marta Vellacott (Irish)", "Marta Vellacott (Dutch)"),
        ("Marta Vellacott", "Marco Vellacott"),
        ("dog house", "house dog"),
    ],
)
def test_names_that_differ_in_meaning_are_not(names):
    assert found("duplicate", with_two_directors(*names)) == []


def test_other_facts_or_languages_tell_namesakes_apart():
    facts = with_two_directors("Marta Vellacott", "Marta Velacott")
    assert len(found("duplicate", facts)) == 1
    assert found("duplicate", [*facts, ("Marta Velacott", "born_in", TOWNS[1])]) == []
    languages = {"Marta Vellacott": "en", "Marta Velacott": "de"}
    assert found("duplicate", facts, language=languages) == []


def test_an_entity_named_as_anothers_alias_is_a_duplicate():
    facts, aliases = with_two_directors("Marta Vellacott", "Zed"), {"Marta Vellacott": ["Zed"]}
    assert found("duplicate", facts, aliases=aliases) == [{"Marta Vellacott", "Zed"}]


def test_of_two_duplicates_the_one_with_more_facts_comes_first():
    busy = [(film, "stars", name) for film in FILMS[:9] for name in ("Ann Orrery", "ANN ORRERY")]
    quiet = [(FILMS[20], "stars", name) for name in ("Bob Sextant", "BOB SEXTANT")]
    assert list(map(min, found("duplicate", FACTS + quiet + busy))) == ["ANN ORRERY", "BOB SEXTANT"]


@pytest.mark.parametrize(
    "clash",
    [
        [(FILMS[0], "released_in", "1995"), (FILMS[0], "released_in", "1990")],
        [("emu", "CapableOf", "fly"), ("emu", "NotCapableOf", "fly")],
        [("emu", "does not like", "rain"), ("emu", "likes", "rain")],
        [("Ruritania", "part_of", TOWNS[0]), (TOWNS[0], "part_of", "Ruritania")],
        [("bird", "IsA", "bird")],
        [("d", "IsA", "a"), ("a", "IsA", "b"), ("b", "IsA", "c"), ("c", "IsA", "d")],
    ],
)
def test_a_contradiction_has_its_lightest_fact_first(clash):
    facts = list(dict.fromkeys(FACTS + clash))
    [listed] = found("contradiction", facts, weights={clash[0]: 0.5})
    assert (listed[0], set(listed)) == (clash[0], set(clash))


def test_a_mutual_relation_may_run_both_ways():
    once = [(a, "married_to", b) for a, b in zip(ACTORS, FILMS, strict=False)]
    assert found("contradiction", [*once, once[0][::-1]]) == []


@pytest.mark.parametrize("seed", range(5))
def test_a_focus_gives_the_findings_that_involve_it(seed):
    names, *both = tables(FACTS + FAULTS)
    focus = set(random.Random(seed).sample(range(len(names)), 40))
    wanted = {each.id for each in detect(*both) if focus.intersection(each.entities)}
    assert {each.id for each in detect(*both, focus)} == wanted


_NAMES = st.sampled_from(["a", "The", "!!!", "(x)", "é", "서울", "A. B", "x" * 60]) | st.text(
    st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=8
).filter(str.strip)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(_NAMES, st.sampled_from(["IsA", "NotIsA", "r"]), _NAMES), unique=True))
def test_any_graph_gives_distinct_findings_with_scores_in_range(facts):
    findings = detect(*tables(facts)[1:])
    assert len({(each.kind, frozenset(each.subjects)) for each in findings}) == len(findings)
    assert all(0 < each.score <= 1 and each.reason for each in findings)
