"""An entity from the cells that describe it, whichever kind of file they stand in."""

from functools import lru_cache

from graph_store.columns import decode_labels, encode_labels
from graph_store.records import TABLES, Term
from loaders.cells import ListCell, clean_name, exact_name, split_names
from loaders.exported import unescape, unescape_list

STAGED = dict.fromkeys(("name", "key", "namespace", "language", "labels"), "string")
"""The columns of an entity that waits on disk for its facts."""


@lru_cache(1 << 16)
def named_term(cell: str) -> Term:
    name = clean_name(cell)
    return Term(name, name)


def described_term(name: str, key: str, aliases: str, types: str) -> Term:
    name, key = clean_name(name), clean_name(key)
    return Term(name or key, key or name, aliases=_listed(aliases), types=_listed(types))


@lru_cache(1 << 16)
def exported_term(
    name: str, key: str, aliases: str, types: str, namespace: str, language: str
) -> Term:
    """From an export's escaped cells."""
    name, key, namespace, language = map(unescape, (name, key, namespace, language))
    return _exact(
        Term(name, key, namespace, language, unescape_list(aliases), unescape_list(types))
    )


def verbatim_term(
    name: str, key: str, aliases: str, types: str, namespace: str, language: str
) -> Term:
    return _exact(Term(name, key, namespace, language, _kept(aliases), _kept(types)))


@lru_cache(1 << 16)
def _exact(term: Term) -> Term:
    name, key, namespace, language = map(exact_name, term[:4])
    aliases, types = (tuple(map(exact_name, names)) for names in term[4:])
    return Term(name or key, key or name, namespace or TABLES, language, aliases, types)


def staged(term: Term) -> tuple[str | None, ...]:
    return *term[:4], encode_labels(term.aliases, term.types)


@lru_cache(1 << 16)
def unstaged(name: str, key: str, namespace: str | None, language: str, labels: str | None) -> Term:
    return Term(name, key, namespace or TABLES, language, *decode_labels(labels))


def _kept(cell: str) -> tuple[str, ...]:
    return cell.names if isinstance(cell, ListCell) else _listed(cell)


def _listed(cell: str) -> tuple[str, ...]:
    if isinstance(cell, ListCell):
        return tuple(dict.fromkeys(filter(None, map(clean_name, cell.names))))
    return split_names(cell, "|" if "|" in cell else ";") if cell else ()
