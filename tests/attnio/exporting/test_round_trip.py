"""What is exported loads back to the same graph, and no cell is a formula."""

import csv
import re
from io import BytesIO, StringIO

import networkx as nx
import pyarrow.parquet as pq
import pyoxigraph
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from attnio import AttnIO
from attnio.exporting import MEDIA_TYPES
from graph_store.ids import entity_id
from graph_store.records import Term, Triple
from loaders.exported import escape, escape_list, guard, unescape, unescape_list, unguard
from loaders.triples import TripleFile

NASTY = [
    *("=SUM(1)", "-1", "'=x", "''=x", "@home", "+49", "'tis", " =x", "\t=x", "\r=x", "＝x", "'"),
    *("a;=1", 'a;"=1', "a\n=1", "a\t@b", "a\r\nb", "a|b", "a;b", "a,b", '"', '"a"', " a ", "\\n"),
    *("~r", "_x000D_", "_x005F_", "\x01\x1b", "\ufffe", "\ufeffa", "\u2028", "\x85", "a\xa0b"),
    *("e\u0301", "🦈", "한국", "None", "007", "1984.0", "head", "#1", "---------", "[a]", "%41"),
    *("<a>&amp;]]>", '<meta charset="cp1251">', "<!ENTITY", "_:b", "a/b#c", "x\n/a/[\t/r/"),
    *("urn:attnio:0123456789abcdef", "x" * 1000, "2020-01-01T00:00:00Z", "escaped", " "),
]
pieces = st.sampled_from(NASTY) | st.text(
    st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=4
)
names = st.lists(pieces, min_size=1, max_size=3).map(lambda parts: "".join(parts)[:1000])
lists = st.lists(names, max_size=3, unique=True).map(tuple)
homes = st.sampled_from([("table", ""), ("conceptnet", "en"), ("=ns", "zh-Hant x")])
terms = st.builds(
    lambda name, key, home, aliases, types: Term(name, key or name, *home, aliases, types),
    *(names, st.none() | names, homes, lists, lists),
)
weights = st.just(1.0) | st.floats(allow_nan=False, allow_infinity=False)
graphs = st.lists(terms, min_size=1, max_size=6).flatmap(
    lambda ends: st.lists(
        st.builds(Triple, st.sampled_from(ends), names, st.sampled_from(ends), weights),
        min_size=1,
        max_size=8,
    )
)
EVERY_NAME = [
    Triple(Term(name, name), name, Term(name, f"k{n}", "=ns", "de", (f"{name[:9]}!",), (name,)), -n)
    for n, name in enumerate(NASTY)
]


def contents(io):
    with io._store().scan() as scan:
        entities = {row["id"]: row for page in scan.entities() for row in page.to_pylist()}
        facts = [row for page in scan.facts() for row in page.to_pylist()]
    return entities, {(f["head"], f["relation"], f["tail"]): f["weight"] for f in facts}


def exported(io, kind):
    file = BytesIO()
    io.export(file, format=kind)
    return file.getvalue()


def formulas(content):
    """Cells that a spreadsheet would run, whichever separator it expects."""
    text = content.decode("utf-8-sig")
    rows = [row for mark in ",;\t" for row in csv.reader(StringIO(text), delimiter=mark)]
    return [cell for row in rows for cell in row if re.match(r"\s*[=+\-@＝＋－＠]", cell)]


def test_every_nasty_name_loads_back_into_another_store(io, tmp_path):
    io._store().load("nasty", EVERY_NAME)
    graph, revision = contents(io), io.stats().revision
    with AttnIO(tmp_path / "other", "") as other:
        for kind in MEDIA_TYPES:
            io.export(path := tmp_path / f"graph.{kind}")
            assert other.load(path).skipped == {}
            assert contents(other) == graph, kind
            assert other.load(path).revision == other.stats().revision
            other.unload("graph")
    assert io.stats().revision == revision
    assert formulas((tmp_path / "graph.csv").read_bytes()) == []


@settings(
    max_examples=8,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(graphs)
def test_any_graph_is_read_back_from_each_format(embedded, triples):
    embedded._store().load("any", triples, replace=True, force=True)
    entities, facts = contents(embedded)
    for kind in MEDIA_TYPES:
        content, found = exported(embedded, kind), {}
        for head, relation, tail, weight in TripleFile(BytesIO(content)):
            ends = [entity_id(end.namespace, end.language, end.key) for end in (head, tail)]
            found[ends[0], relation, ends[1]] = weight
            for entity, end in zip(ends, (head, tail), strict=True):
                row = entities[entity]
                described = row["namespace"], row["language"], row["aliases"], row["types"]
                assert (end.name, *end[2:4], *map(list, end[4:])) == (row["name"], *described)
        assert found == facts, kind
        assert kind != "csv" or formulas(content) == []


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("'\"=-@; \t\n\r|_x0D", min_size=1) | names, min_size=1))
def test_each_escape_has_its_inverse(texts):
    assert unescape(unguard(guard(escape(texts[0])))) == texts[0]
    assert unescape_list(unguard(guard(escape_list(texts)))) == tuple(texts)


def test_an_ordinary_file_keeps_its_apostrophes():
    [triple] = TripleFile(BytesIO(b"head,relation,tail\n'=x,'-r,'tis _x0041_\n"))
    assert (triple.head.name, triple.relation, triple.tail.name) == ("'=x", "'-r", "'tis _x0041_")


@pytest.mark.parametrize("saved_as", ["semicolons", "xlsx"])
def test_an_export_outlasts_a_spreadsheet(embedded, saved_as):
    embedded.load(BytesIO(b"=SUM(1),is,'=x\n@home,is,-1\n"), source="odd")
    content, file = exported(embedded, "csv"), BytesIO()
    rows = [*csv.reader(StringIO(content.decode("utf-8-sig"))), ["'=new", "is", "added"]]
    if saved_as == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(file)
    else:
        file.write("".join(";".join(row) + "\n" for row in rows).encode())
    found = [(head.name, tail.name) for head, _, tail, _ in TripleFile(BytesIO(file.getvalue()))]
    assert found == [("=SUM(1)", "'=x"), ("@home", "-1"), ("'=new", "added")]


def test_other_programs_read_the_exports(embedded):
    embedded._store().load("nasty", EVERY_NAME)
    table = pq.read_table(BytesIO(exported(embedded, "parquet")))
    assert sorted(table["head"].to_pylist()) == sorted(NASTY)
    statements = pyoxigraph.parse(exported(embedded, "nt"), pyoxigraph.RdfFormat.N_TRIPLES)
    labels = {value.value for _, said, value, _ in statements if said.value.endswith("#label")}
    assert labels == set(NASTY)
    graph = nx.read_graphml(BytesIO(exported(embedded, "graphml")))
    assert (len(graph), graph.number_of_edges()) == (2 * len(NASTY), len(NASTY))
    assert {"=SUM(1)", "한국"} <= {name for _, name in graph.nodes(data="name")}
