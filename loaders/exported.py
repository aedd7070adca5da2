"""What exports and their readers agree on, so that an export loads back to the same graph.

An ordinary file's names are tidied as they are read. An export's are taken exactly, and what its
format can't hold, or a spreadsheet would run, is escaped. Each escape here has its inverse.
"""

import re
from collections.abc import Iterable

from graph_store.records import Triple

MARK = "attnio_text"
"""The column or attribute that marks an export. It holds one of the next two."""
ESCAPED = "escaped"
VERBATIM = "verbatim"

URN = "urn:attnio:"
RELATION_URN = URN + "relation:"
TYPE_URN = URN + "type:"
FACT_URN = URN + "fact:"
NAMESPACE_URN = URN + "namespace"
LANGUAGE_URN = URN + "language"
WEIGHT_URN = URN + "weight"

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"

# What XML can't hold or a CSV reader would change, and an underscore that looks like an escape.
_UNWRITABLE = r"\A |[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]|_(?=x[0-9A-F]{4})"
_IN_TEXT = re.compile(_UNWRITABLE)
_IN_LIST = re.compile(_UNWRITABLE + r"|\|")
_ESCAPE = re.compile(r"_x(?!D[89A-F])([0-9A-F]{4})_")

# A spreadsheet that expects another separator starts cells in the middle of ours.
_CELL_START = r"(?<![^;\t\n])"
_FORMULA = r"""(?=(?:'|"|[^\S\t\n])*+[=+\-@＝＋－＠])"""
_TO_GUARD = re.compile(rf"{_CELL_START}{_FORMULA}|\A(?='*+[\t\n])")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'(?='*+[\t\n])")


class ExportedTriple(Triple):
    """A fact that a graph held, so the default filter on weights lets it by."""


def escape(text: str) -> str:
    """Unwritable characters as `_x000D_`, the form that spreadsheets use for them."""
    return _IN_TEXT.sub(_coded, text)


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def escape_list(names: Iterable[str]) -> str:
    return "|".join(_IN_LIST.sub(_coded, name) for name in names)


def unescape_list(text: str) -> tuple[str, ...]:
    return tuple(map(unescape, filter(None, text.split("|"))))


def guard(cell: str) -> str:
    """An apostrophe before whatever a spreadsheet could take for a formula."""
    return _TO_GUARD.sub("'", cell)


def unguard(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell


def _coded(character: re.Match[str]) -> str:
    return f"_x{ord(character[0]):04X}_"
