"""JSON and Parquet."""

import gzip
import io
import json
import tracemalloc
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph_store.errors import InvalidInputError
from graph_store.records import Term
from loaders import json_values
from loaders.triples import TripleFile

FACTS = [("Jaws", "directed_by", "Steven Spielberg"), ("Amélie", "year", "2001")]
OBJECTS = [
    {"head": "Jaws", "relation": "directed_by", "tail": "Steven Spielberg"},
    {"tail": 2001, "head": "Amélie", "relation": "year"},
]
COLUMNS = [list(column) for column in zip(*FACTS, strict=True)]


def facts(location):
    return [(head.name, relation, tail.name) for head, relation, tail, _ in TripleFile(location)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def parquet(**columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file)
    return file.getvalue()


FORMS = {
    "lines": lines(OBJECTS),
    "lines in UTF-16": lines(OBJECTS).encode("utf-16"),
    "list": json.dumps(OBJECTS),
    "indented list": json.dumps(OBJECTS, indent=2),
    "wrapped": json.dumps({"name": "films", "triples": OBJECTS}, indent=1),
    "wrapped in any key": json.dumps({"data": OBJECTS}),
    "rows": json.dumps(FACTS),
    "indented rows": json.dumps(FACTS, indent=1),
    "a row a line": lines([("subject", "predicate", "object"), *FACTS]),
    "other labels": lines(dict(zip("spo", fact, strict=True)) for fact in FACTS),
    "parquet": parquet(object=COLUMNS[2], Subject=COLUMNS[0], predicate=COLUMNS[1], x=[1, 2]),
    "parquet with no header": parquet(**dict(zip("012", COLUMNS, strict=True))),
    "gzipped parquet": gzip.compress(parquet(h=COLUMNS[0], r=COLUMNS[1], t=COLUMNS[2])),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_facts_whatever_its_name(write, form):
    assert facts(write(FORMS[form])) == FACTS


def test_an_open_file_is_read():
    assert facts(io.BytesIO(FORMS["parquet"])) == FACTS


def test_a_gene_is_not_parquet(write):
    assert facts(write("PAR1,binds,thrombin\n")) == [("PAR1", "binds", "thrombin")]


@pytest.mark.parametrize("kind", ["json", "parquet"])
def test_nested_ends_with_lists(write, kind):
    head = {"id": 7, "name": "Jaws", "aliases": ["a|b", " c;d "], "types": ["film"]}
    record = {"head": head, "relation": "~made", "tail": "Universal", "weight": 0.25}
    content = lines([record]) if kind == "json" else parquet(**{k: [v] for k, v in record.items()})
    jaws = Term("Jaws", "7", aliases=("a|b", "c;d"), types=("film",))
    assert list(TripleFile(write(content))) == [
        (Term("Universal", "Universal"), "made", jaws, 0.25)
    ]


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (pa.array([1984.0]), "1984"),
        (pa.array([0.1], pa.float32()), "0.1"),
        (pa.array([2**62]), "4611686018427387904"),
        (pa.array([Decimal("9.50")]), "9.50"),
        (pa.array([True]), "true"),
        (pa.array([date(1975, 6, 20)]), "1975-06-20"),
        (pa.array([datetime(1975, 6, 20)], pa.timestamp("ns")), "1975-06-20"),
        (pa.array([datetime(1975, 6, 20, 9, 30)]), "1975-06-20 09:30:00"),
        (pa.array(["é".encode()]), "é"),
        (pa.array(["x"]).dictionary_encode(), "x"),
    ],
)
def test_typed_values_read_as_people_write_them(write, value, name):
    assert facts(write(parquet(head=["a"], relation=["r"], tail=value))) == [("a", "r", name)]


def test_a_key_that_first_comes_late_is_read_and_a_missing_one_is_counted(write):
    late = [{**OBJECTS[0], "weight": 3}, {"head": "a", "relation": "r", "note": "b"}]
    file = TripleFile(write(lines(OBJECTS * 100 + late)))
    assert [triple.weight for triple in file] == [1] * 200 + [3]
    assert file.skipped == {"empty name": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines(OBJECTS) + '{"head": "a",\n', "line 3: the JSON that starts here is not valid"),
        (json.dumps(OBJECTS)[:-1], "cut short"),
        (lines([*OBJECTS, 5]), "line 3: expected an object"),
        (lines([{**OBJECTS[0], "tail": ["a", "b"]}]), "line 1: .* is a list"),
        (lines([{**OBJECTS[0], "tail": "\ud800"}]), "line 1: .* not valid Unicode"),
        (lines([{**OBJECTS[0], "tail": "a\0"}]), "line 1: .* NUL"),
        (lines([{**OBJECTS[0], "weight": float("inf")}]), "line 1: .* not a finite"),
        (lines([{"id": 1, "title": "Jaws", "year": 1975}]), "found id, title, year"),
        ('{"head": ' + "[" * 100_000, "nested too deeply"),
        ('{"@context": {}, "@graph": []}', "JSON-LD"),
        ("[]", "holds no facts"),
        (FORMS["parquet"][:-20], "cut short or damaged"),
        (parquet(head=["a", "b"], relation=["r", "r"], tail=["c", "d" * 1001]), "row 2: .* 1,001"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_bad_file_is_refused_with_its_place(write, content, message):
    with pytest.raises(InvalidInputError, match=rf"^films\.csv.*{message}.*Nothing was loaded\.$"):
        facts(write(content))


def test_one_endless_value_is_refused(write, monkeypatch):
    monkeypatch.setattr(json_values, "MAX_VALUE", 1000)
    with pytest.raises(InvalidInputError, match="Write one object a line"):
        facts(write('{"head": "' + "a" * 3_000_000 + '"}'))


def test_a_list_on_one_long_line_is_streamed(write):
    facts(write(FORMS["list"]))  # Pays for the imports.
    path = write(json.dumps([{**OBJECTS[0], "note": "n" * 3000}] * 12_000))
    tracemalloc.start()
    count = sum(1 for _ in TripleFile(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 12_000
    assert peak < path.stat().st_size / 2


values = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("hrtx"), inner),
    max_leaves=8,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(values, max_size=3))
def test_any_json_gives_whole_facts_or_a_refusal(records):
    try:
        found = facts(io.BytesIO(lines([OBJECTS[0], *records]).encode()))
    except InvalidInputError as error:
        found = [(str(error),)]
    assert all(all(fact) for fact in found)
