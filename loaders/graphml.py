"""GraphML: our own exports, and those of NetworkX, Gephi, yEd and Neo4j.

An edge may come before its nodes, so they are joined on disk.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from graph_store.records import Triple
from graph_store.scratch import open_scratch
from loaders.cells import RowError, clean_name, exact_name, label, parse_weight
from loaders.columns import LABELS
from loaders.exported import ESCAPED, MARK, ExportedTriple, unescape
from loaders.terms import STAGED, described_term, exported_term, staged, unstaged
from loaders.text import Text

UNLABELLED = "related to"

_PARTS = {
    "id": "string",  # A node's id, or an edge's source.
    "target": "string",
    **STAGED,  # An edge has only a name, which is its relation.
    "weight": "double",
    "exported": "bool",
}
# A node that is only numbered goes by its name, so that two files' `n0` stay apart.
_FACTS = """
    WITH nodes AS (
        SELECT id, [name, coalesce(key, CASE
            WHEN count(*) OVER (PARTITION BY name) > 1 THEN name || '#' || id ELSE name
        END), namespace, language, labels] AS term FROM parts WHERE target IS NULL
    )
    SELECT edge.id, head.term, name, target, tail.term, weight, exported FROM parts edge
    LEFT JOIN nodes head ON edge.id = head.id LEFT JOIN nodes tail ON target = tail.id
    WHERE target IS NOT NULL
"""
_ALONE = """
    SELECT count(*) FROM (
        SELECT id FROM parts WHERE target IS NULL
        EXCEPT SELECT unnest([id, target]) FROM parts WHERE target IS NOT NULL
    )
"""
_KINDS = ("key", "node", "edge", "hyperedge")
_NUMBERED = re.compile(r"n?\d+(::n?\d+)*")
_NAME = ("name", "label", "title", "nodelabel")
_TYPES = ("types", "type", "labels", "labelv", "kind", "category")
_RELATION = (*LABELS["relation"], "labele", "interaction", "name")


def graphml_triples(text: Text, skipped: Counter[str]) -> Iterator[Triple]:
    with open_scratch() as scratch:
        scratch.create("parts", _PARTS)
        scratch.append("parts", _parts(text, skipped))
        if alone := scratch.one(_ALONE)[0]:
            skipped["entity with no fact"] += alone
        for source, head, relation, target, tail, weight, exported in scratch.rows(_FACTS):
            if not (head and tail):
                absent = target if head else source
                raise text.error(None, f"an edge ends at {absent!r:.80}, which is no node's id")
            kind = ExportedTriple if exported else Triple
            yield kind(unstaged(*head), relation, unstaged(*tail), weight)


def _parts(text: Text, skipped: Counter[str]) -> Iterator[tuple[Any, ...]]:
    names: dict[str | None, str] = {}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    for line, tag, element in _elements(text):
        if tag == "key":
            name = names[element.get("id")] = label(element.get("attr.name") or "")
            default = element.findtext("{*}default")
            for kind, values in defaults.items():
                if default and element.get("for", "all") in (kind, "all"):
                    values[name] = default
        elif tag == "hyperedge":
            skipped["hyperedge"] += 1
        else:
            data = defaults[tag] | dict(_data(element, names))
            try:
                yield _node(element, data) if tag == "node" else _edge(element, data)
            except RowError as error:
                raise text.error(line, str(error)) from None


def _elements(text: Text) -> Iterator[tuple[int, str, Element]]:
    """Each key, node and edge with the line that it ends on. It is then dropped from the tree."""
    parser: Any = XMLPullParser(("start", "end"))
    parents: list[Element] = []
    line = 1
    try:
        for piece in text.pieces():
            if "<!ENTITY" in piece:
                raise text.error(line, "the XML declares entities of its own. Write them out")
            parser.feed(piece)
            for event, element in parser.read_events():
                if event == "start":
                    parents.append(element)
                elif (tag := parents.pop().tag.rpartition("}")[2]) in _KINDS and parents:
                    yield line, tag, element
                    parents[-1].remove(element)
            line += piece.endswith("\n")
        parser.close()
    except ParseError as error:
        problem = f"the XML is not valid, or is cut short ({error.msg.partition(':')[0]})"
        raise text.error(error.position[0], problem) from None


def _data(element: Element, names: dict[str | None, str]) -> Iterator[tuple[str, str]]:
    for data in element.iterfind("{*}data"):
        for drawn in ("NodeLabel", "EdgeLabel") if len(data) else ():  # yEd's.
            if shown := data.findtext(f".//{{*}}{drawn}"):
                yield drawn.lower(), shown
        yield names.get(data.get("key")) or label(data.get("key", "")), data.text or ""


def _first(data: dict[str, str], names: tuple[str, ...]) -> str:
    return next((data[name] for name in names if data.get(name, "").strip()), "")


def _required(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute, "")).strip():
        raise RowError(f"a node or an edge has no {attribute}. Add it")
    return value


def _node(element: Element, data: dict[str, str]) -> tuple[Any, ...]:
    node = _required(element, "id")
    if data.get(label(MARK)) == ESCAPED:
        parts = ("aliases", "types", "namespace", "language")
        term = exported_term(data.get("name", ""), node, *(data.get(part, "") for part in parts))
    else:
        types = _first(data, _TYPES)
        types = types.replace(":", "|") if types.startswith(":") else types  # Neo4j's `:A:B`.
        term = described_term(_first(data, _NAME), node, _first(data, ("aliases", "alias")), types)
    name, key, *rest = staged(term)
    return node, None, name, None if _NUMBERED.fullmatch(node) else key, *rest, None, None


def _edge(element: Element, data: dict[str, str]) -> tuple[Any, ...]:
    ends = _required(element, "source"), _required(element, "target")
    if exported := data.get(label(MARK)) == ESCAPED:
        relation = exact_name(unescape(data.get("relation", "")))
    else:
        relation = clean_name(_first(data, _RELATION) or element.get("label", ""))
    weight = parse_weight(_first(data, LABELS["weight"]))
    return *ends, relation or UNLABELLED, None, None, None, None, weight, exported
