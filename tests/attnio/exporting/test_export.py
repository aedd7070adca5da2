import gzip
import random
from io import BytesIO

import networkx as nx
import pytest

from attnio import AttnIO, ConflictError, InvalidInputError, NotFoundError
from attnio.exporting import graphml, selection, tables
from loaders.triples import TripleFile

FILMS = b"Jaws,directed_by,Spielberg\nDuel,directed_by,Spielberg\n"


def facts(location):
    return {(head.name, relation, tail.name) for head, relation, tail, _ in TripleFile(location)}


@pytest.fixture
def films(embedded):
    embedded.load(BytesIO(FILMS), source="films")
    return embedded


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_neighbourhood_has_the_facts_that_a_walk_can_cross(io, folder, monkeypatch):
    pick = random.Random(0).randrange
    rows = {(f"e{pick(60)}", f"r{pick(3)}", f"e{pick(60)}") for _ in range(110)}
    io.load(BytesIO("\n".join(map(",".join, sorted(rows))).encode()), source="random")
    monkeypatch.setattr(selection, "_PAGE", 3)
    first, second = min(rows)[0], max(rows)[0]
    graph = nx.Graph((head, tail) for head, _, tail in rows)
    distance = nx.multi_source_dijkstra_path_length(graph, {first, second})
    starts = [first.upper(), io.search(second).entities[0].id]
    for hops in (1, 2, 4):  # The last reaches enough entities to be taken from a scan.
        expected = {row for row in rows if distance.get(row[0], 9) < hops}
        expected |= {row for row in rows if distance.get(row[2], 9) < hops}
        done = io.export(folder / f"{hops}.csv", entities=starts, hops=hops)
        assert facts(folder / f"{hops}.csv") == expected
        ends = {end for row in expected for end in row[::2]}
        assert (done.facts, done.entities, done.orphans) == (len(expected), len(ends), 0)


def test_a_file_is_replaced_only_if_asked_and_stays_private(films, folder):
    (path := folder / "graph.csv").write_text("mine")
    path.chmod(0o600)
    with pytest.raises(ConflictError, match="--overwrite"):
        films.export(path)
    assert path.read_text() == "mine"
    films.export(path, overwrite=True)
    assert facts(path) == facts(BytesIO(FILMS))
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_export_leaves_the_old_file_and_no_other(films, folder, monkeypatch):
    def fill_the_disk(scratch, file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (path := folder / "graph.csv").write_text("mine")
    monkeypatch.setattr(tables, "write_csv", fill_the_disk)
    with pytest.raises(InvalidInputError, match="No space left"):
        films.export(path, overwrite=True)
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


@pytest.mark.parametrize("kind", ["csv", "parquet", "nt", "graphml"])
def test_gz_is_gzipped(films, folder, kind):
    assert films.export(path := folder / f"graph.{kind}.gz").format == kind
    assert facts(BytesIO(gzip.decompress(path.read_bytes()))) == facts(BytesIO(FILMS))


def test_what_cannot_be_exported_is_refused(films, folder, monkeypatch):
    monkeypatch.setattr(graphml, "MAX_FACTS", 1)
    for name, options, error, words in [
        ("graph.xls", {}, InvalidInputError, "which format"),
        ("graph", {"format": "xls"}, InvalidInputError, "format: input should be 'csv'"),
        ("graph.csv", {"hops": 2}, InvalidInputError, "Name one"),
        ("graph.csv", {"entities": "Jaws", "hops": 0}, InvalidInputError, "hops"),
        ("graph.csv", {"entities": "Zzyzx"}, NotFoundError, "Zzyzx"),
        ("absent/graph.csv", {}, InvalidInputError, "can't be written"),
        ("", {"format": "csv", "overwrite": True}, InvalidInputError, "is not a file"),
        ("graph.graphml", {}, InvalidInputError, "at most 1 facts, and there are 2"),
    ]:
        with pytest.raises(error, match=words):
            films.export(folder / name, **options)
    assert list(folder.iterdir()) == []


def test_a_curated_graph_is_exported_as_it_stands(embedded, folder, tmp_path):
    io = embedded
    io.load(BytesIO(FILMS + b"Jaws 2,directed_by,Speilberg\nHook,directed_by,Scott\n"), source="a")
    io.curation.merge("Speilberg", "Spielberg")
    io.curation.rename("Spielberg", "Steven Spielberg")
    io.curation.retract(("Hook", "directed_by", "Scott"))
    io.curation.reweight(("Duel", "directed_by", "Steven Spielberg"), 0.25)
    io.curation.add("Jaws", "year", "1975")
    io.curation.create("Nobody")
    shape = io.shape()
    assert "Nobody" in [orphan.name for orphan in shape.orphans]
    assert shape.component_count == 1 + shape.orphan_count
    assert io.export(folder / "all.csv").orphans == shape.orphan_count
    assert io.export(folder / "near.csv", entities=["Jaws", "Nobody"], hops=2).orphans == 1
    assert (folder / "near.csv").read_bytes() == (folder / "all.csv").read_bytes()
    assert io.load(folder / "all.csv").added == 0
    with AttnIO(tmp_path / "other", "") as other:
        other.load(folder / "all.csv")
        assert other.shape().hubs == shape.hubs
    assert {(t.head.name, t.tail.name, t.weight) for t in TripleFile(folder / "all.csv")} == {
        ("Duel", "Steven Spielberg", 0.25),
        ("Jaws", "Steven Spielberg", 1),
        ("Jaws 2", "Steven Spielberg", 1),
        ("Jaws", "1975", 1),
    }
