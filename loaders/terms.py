"""An entity from the cells that describe it, whichever kind of file they stand in."""

from functools import lru_cache

from graph_store.records import TABLES, Term
from loaders.cells import ListCell, clean_name, exact_name, split_names
from loaders.exported import unescape, unescape_list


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
    lists = ListCell(unescape_list(aliases)), ListCell(unescape_list(types))
    return verbatim_term(name, key, *lists, namespace, language)


def verbatim_term(
    name: str, key: str, aliases: str, types: str, namespace: str, language: str
) -> Term:
    name, key, namespace, language = map(exact_name, (name, key, namespace, language))
    identity = key or name, namespace or TABLES, language
    return Term(name or key, *identity, _exact(aliases), _exact(types))


def _exact(cell: str) -> tuple[str, ...]:
    return tuple(map(exact_name, cell.names)) if isinstance(cell, ListCell) else _listed(cell)


def _listed(cell: str) -> tuple[str, ...]:
    if isinstance(cell, ListCell):
        return tuple(dict.fromkeys(filter(None, map(clean_name, cell.names))))
    return split_names(cell, "|" if "|" in cell else ";")
