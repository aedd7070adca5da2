"""N-Triples, in RDF 1.1. A weight other than 1 is said of the fact's reified statement."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import IO
from urllib.parse import quote

from graph_store.ids import format_id, pinned_key
from graph_store.records import TABLES
from graph_store.scratch import BATCH_ROWS, Scratch, batched
from loaders import exported
from loaders.exported import LABEL, RDF, SKOS

_DOUBLE = "<http://www.w3.org/2001/XMLSchema#double>"

_literal = json.JSONEncoder(ensure_ascii=False).encode
"""A JSON string is also a literal of N-Triples."""

Statement = tuple[str, str, str]
"""The subject's and the predicate's IRIs, and the object as it is written."""


def write_ntriples(scratch: Scratch, file: IO[bytes]) -> None:
    for batch in batched(chain(_entities(scratch), _facts(scratch)), BATCH_ROWS):
        lines = (f"<{subject}> <{predicate}> {value} .\n" for subject, predicate, value in batch)
        file.write("".join(lines).encode())


def _entities(scratch: Scratch) -> Iterator[Statement]:
    sql = "SELECT id, name, aliases, types, namespace, language FROM entities ORDER BY id"
    for entity, name, aliases, types, namespace, language in scratch.rows(sql):
        iri = pinned_key(entity)
        yield iri, LABEL, _literal(name)
        for alias in aliases:
            yield iri, SKOS + "altLabel", _literal(alias)
        for kind in types:
            yield iri, RDF + "type", f"<{_iri(exported.TYPE_URN, kind)}>"
        if namespace != TABLES:
            yield iri, exported.NAMESPACE_URN, _literal(namespace)
        if language:
            yield iri, exported.LANGUAGE_URN, _literal(language)


def _facts(scratch: Scratch) -> Iterator[Statement]:
    sql = "SELECT id, head, relation, tail, weight FROM facts ORDER BY head, relation, tail"
    for fact, head, relation, tail, weight in scratch.rows(sql):
        subject, value = pinned_key(head), f"<{pinned_key(tail)}>"
        predicate = _iri(exported.RELATION_URN, relation)
        yield subject, predicate, value
        if weight != 1:
            statement = exported.FACT_URN + format_id(fact)
            yield statement, RDF + "subject", f"<{subject}>"
            yield statement, RDF + "predicate", f"<{predicate}>"
            yield statement, RDF + "object", value
            yield statement, exported.WEIGHT_URN, f'"{weight!r}"^^{_DOUBLE}'


@lru_cache(1 << 12)
def _iri(prefix: str, name: str) -> str:
    return prefix + quote(name, safe="")
