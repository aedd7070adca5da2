import networkx as nx
import pytest

from graph_store.errors import InvalidInputError
from graph_store.records import Term
from loaders.triples import TripleFile

DRAWN = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key id="g" for="node"/><key id="l" for="node" attr.name="labels"/>
<key id="r" for="edge" attr.name="Label"><default>knows</default></key>
<graph edgedefault="directed">
<edge source="n0" target="n1"/>
<edge source="n1" target="n2"><data key="r">père de</data></edge>
<node id="n0"><data key="g"><y:ShapeNode><y:NodeLabel>Ann</y:NodeLabel></y:ShapeNode></data></node>
<node id="n1"><data key="name">Bo</data><data key="l">:Person:Cook</data></node>
<node id="n2"><data key="name">Bo</data></node>
<node id="n3"/>
</graph></graphml>
"""


def test_what_networkx_writes_is_read(tmp_path):
    graph = nx.MultiDiGraph()
    graph.add_node("tt1", name="Jaws", type="film", aliases="Der weiße Hai|Tiburón")
    graph.add_edge("tt1", "Spielberg", relation="directed_by", weight=2.5)
    graph.add_edge("tt1", "Spielberg")
    nx.write_graphml(graph, tmp_path / "films.graphml")
    file = TripleFile(tmp_path / "films.graphml")
    jaws = Term("Jaws", "tt1", aliases=("Der weiße Hai", "Tiburón"), types=("film",))
    spielberg = Term("Spielberg", "Spielberg")
    assert set(file) == {(jaws, "directed_by", spielberg, 2.5), (jaws, "related to", spielberg, 1)}
    assert file.source == "films"


@pytest.mark.parametrize("content", [DRAWN, DRAWN.replace("\n", ""), DRAWN.encode("utf-16")])
def test_numbered_nodes_go_by_their_names(write, content):
    file = TripleFile(write(content))
    cook = Term("Bo", "Bo#n1", types=("Person", "Cook"))
    assert set(file) == {
        (Term("Ann", "Ann"), "knows", cook, 1),
        (cook, "père de", Term("Bo", "Bo#n2"), 1),
    }
    assert file.skipped == {"entity with no fact": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DRAWN[:-12], "line 12: the XML is not valid, or is cut short"),
        (DRAWN.replace('target="n2"', 'target="n9"'), "ends at 'n9'"),
        (DRAWN.replace(' target="n2"', ""), "line 7: .* has no target"),
        (DRAWN.replace("?>", '?><!DOCTYPE g [<!ENTITY a "b">]>'), "declares entities"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused(write, content, message):
    with pytest.raises(InvalidInputError, match=message):
        list(TripleFile(write(content)))
