"""What to call the things in an RDF file."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from graph_store.aliases import MAX_NAME
from graph_store.records import TABLES, Term
from loaders.cells import clean_name
from loaders.exported import RELATION_URN, TYPE_URN

_PARTS = re.compile(r"[/#]|^urn:.*:")
_LONGEST = MAX_NAME // 3
"""Composing Unicode can make a text three times as long."""


def local_name(iri: str) -> str:
    """The end of an IRI, which names it if no label does."""
    for prefix in (RELATION_URN, TYPE_URN):
        if iri.startswith(prefix) and (name := _decoded(iri.removeprefix(prefix))):
            return name[:MAX_NAME]
    name = _decoded(_PARTS.split(iri.rstrip("/#"))[-1]).strip()
    return clean_name((name if name.strip("_ ") else iri)[:_LONGEST])


def described(node: str, said: Mapping[str, list[str]]) -> Term:
    """An entity from the values said of it by role, each list best first."""
    first = {role: values[0] for role, values in said.items()}
    if "label" in first:
        name = first["label"]
    elif "key" in first:
        name = f"unnamed {first.get('type') or first.get('relation', 'thing')}"[:MAX_NAME]
    else:
        name = local_name(node).replace("_", " ").strip()
    return Term(
        name,
        first.get("key", node),
        first.get("namespace", TABLES),
        first.get("language", ""),
        tuple(dict.fromkeys(label for label in said.get("label", ()) if label != name)),
        tuple(dict.fromkeys(said.get("type", ()))),
    )


def _decoded(text: str) -> str:
    return unquote(text).replace("\0", "")
