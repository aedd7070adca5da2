"""GraphML, through NetworkX, which holds the whole export in memory."""

from typing import IO

from graph_store.ids import format_id, pinned_key
from graph_store.scratch import Scratch
from loaders.exported import ESCAPED, MARK, escape, escape_list

MAX_FACTS = 2_000_000


def write_graphml(scratch: Scratch, file: IO[bytes]) -> None:
    import networkx as nx

    graph = nx.MultiDiGraph()
    sql = "SELECT id, name, aliases, types, namespace, language FROM entities ORDER BY id"
    for entity, name, aliases, types, namespace, language in scratch.rows(sql):
        values = {
            "name": escape(name),
            "label": escape(name),  # What Gephi and yEd show.
            "aliases": escape_list(aliases),
            "types": escape_list(types),
            "namespace": escape(namespace),
            "language": escape(language),
            MARK: ESCAPED,
        }
        graph.add_node(pinned_key(entity), **{key: text for key, text in values.items() if text})
    sql = "SELECT id, head, relation, tail, weight FROM facts ORDER BY head, relation, tail"
    for fact, head, relation, tail, weight in scratch.rows(sql):
        ends = pinned_key(head), pinned_key(tail)
        values = {"relation": escape(relation), "weight": weight, MARK: ESCAPED}
        graph.add_edge(*ends, format_id(fact), **values)
    nx.write_graphml(graph, file)
