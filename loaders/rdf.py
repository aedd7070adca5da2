"""N-Triples and Turtle. Labels become names and aliases, and `rdf:type` gives types.

A label may come anywhere in a file, so the statements are joined on disk before any is given.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from graph_store.records import Triple
from graph_store.scratch import open_scratch
from loaders import exported, rdf_joins, streams
from loaders.cells import RowError, clean_name, exact_name, parse_weight
from loaders.conceptnet import OTHER_LANGUAGE
from loaders.exported import LABEL, RDF, SKOS, URN, ExportedTriple
from loaders.terms import unstaged
from loaders.text import Text

_SCHEMA = ("http://schema.org/", "https://schema.org/")
_FOAF = "http://xmlns.com/foaf/0.1/"
_NAMES = (SKOS + "prefLabel", LABEL, *(schema + "name" for schema in _SCHEMA), _FOAF + "name")
_TITLES = ("http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title")
_ALIASES = (
    *(SKOS + "altLabel", SKOS + "hiddenLabel", _FOAF + "nick"),
    *(schema + "alternateName" for schema in _SCHEMA),
)
_LABELS = {iri: rank for rank, iri in enumerate((*_NAMES, *_TITLES, *_ALIASES))}
_ROLES = {
    RDF + "type": "type",
    RDF + "first": "first",
    RDF + "rest": "rest",
    exported.NAMESPACE_URN: "namespace",
    exported.LANGUAGE_URN: "language",
}
_MIDNIGHT = re.compile(r"T00:00:00(\.0+)?(Z|[+-]00:00)?$")


def rdf_triples(text: Text, languages: Collection[str], skipped: Counter[str]) -> Iterator[Triple]:
    with open_scratch() as scratch:
        scratch.create("statements", rdf_joins.STATEMENTS)
        scratch.append("statements", _statements(text, languages, skipped))
        for head, relation, tail, weight in rdf_joins.joined(scratch, skipped):
            fact = unstaged(*head), relation, unstaged(*tail)
            try:
                yield ExportedTriple(*fact, parse_weight(weight)) if weight else Triple(*fact)
            except RowError as error:
                raise text.error(None, str(error)) from None


def _statements(
    text: Text, languages: Collection[str], skipped: Counter[str]
) -> Iterator[tuple[Any, ...]]:
    try:
        import pyoxigraph as ox
    except ImportError:
        raise text.origin.needs("rdf", "RDF") from None
    _, file = streams.peek(map(str.encode, text.pieces()), 0)
    # Lenient about IRIs, since published dumps are. The base is the same wherever the file lies.
    quads = ox.parse(file, ox.RdfFormat.TURTLE, base_iri="file:///", lenient=True)
    try:
        for place, (subject, predicate, value, _) in enumerate(quads):
            if isinstance(value, ox.Triple):
                found: tuple[Any, ...] | str = "statement about a statement"
            elif isinstance(value, ox.Literal):
                found = _literal(subject.value, predicate.value, value, languages)
            else:
                found = _ROLES.get(predicate.value, "fact"), _node(value), None, None
            if isinstance(found, str):
                skipped[found] += 1
            else:
                yield place, _node(subject), predicate.value, *found
    except SyntaxError as error:
        problem = re.sub(r"^Parser error .*?: ", "", error.msg).rstrip(".")
        raise text.error(error.lineno, f"the RDF is not valid ({problem:.200})") from None
    except MemoryError:
        raise text.error(None, "one literal is over 16 MiB long. Remove it") from None


def _node(node: Any) -> str:
    return str(node) if type(node).__name__ == "BlankNode" else str(node.value)


def _literal(
    subject: str, predicate: str, literal: Any, languages: Collection[str]
) -> tuple[str, str, str, int | None] | str:
    """A statement's role, object, language and rank, or the reason to skip it."""
    tag = (literal.language or "").lower()
    language = tag.partition("-")[0]
    if languages and language and language not in languages and tag not in languages:
        return OTHER_LANGUAGE
    value = literal.value
    if literal.datatype.value.endswith("#dateTime"):
        value = _MIDNIGHT.sub("", value)
    try:
        name = exact_name(value) if subject.startswith(URN) else clean_name(value)
    except RowError:
        return "literal that is too long for a name, or holds NUL"
    if not name:
        return "empty name"
    if predicate not in _LABELS:
        role = _ROLES.get(predicate, "fact")
        return "fact" if role in ("type", "rest") else role, name, language, None
    # A name before an alias, then the language asked for or English, then the likelier property.
    foreign = language not in (languages or ("", "en"))
    return (
        "label",
        name,
        language,
        100 * (predicate in _ALIASES) + 50 * foreign + _LABELS[predicate],
    )
