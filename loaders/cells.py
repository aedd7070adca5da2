"""What a cell may hold: a name, a list of names, a weight or a column's label."""

import math
import re
from collections.abc import Iterable
from typing import Self

from graph_store.aliases import MAX_NAME, clean

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class RowError(ValueError):
    """A problem with one row. Whoever knows the file and line adds them."""


class ListCell(str):
    """A cell of JSON or Parquet that holds several values."""

    names: tuple[str, ...]

    def __new__(cls, names: Iterable[str]) -> Self:
        kept = tuple(names)
        cell = super().__new__(cls, "|".join(kept))
        cell.names = kept
        return cell


class NumberCell(str):
    """A number as it is shown, which is its name, with its value, which is its weight."""

    value: float

    def __new__(cls, shown: str, value: float) -> Self:
        cell = super().__new__(cls, shown)
        cell.value = value
        return cell


def clean_name(cell: str) -> str:
    return exact_name(clean(cell))


def exact_name(name: str) -> str:
    """A name as it is, if the store can hold it."""
    if len(name) > MAX_NAME:
        raise RowError(
            f"the name that starts {name[:30]!r} has {len(name):,} characters, "
            f"and the limit is {MAX_NAME:,}. Shorten it"
        )
    if "\0" in name:
        raise RowError("a name has a NUL character. Remove it")
    if not name.isascii() and _SURROGATE.search(name):
        raise RowError(f"the name {name[:30]!a} is not valid Unicode. Fix it")
    return str(name)


def split_names(cell: str, separator: str = "|") -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean_name, cell.split(separator)))))


def plain_relation(relation: str) -> tuple[str, bool]:
    """A relation without OpenDialKG's `~`, and whether it had one, which reverses the fact."""
    return relation.removeprefix("~"), relation.startswith("~")


def parse_weight(cell: str) -> float:
    text = repr(cell.value) if isinstance(cell, NumberCell) else cell.strip() or "1"
    if _THOUSANDS.fullmatch(text):
        raise RowError(
            f"the weight {text!r} could be {text.replace(',', '.')} or {text.replace(',', '')}. "
            "Write it as one of those"
        )
    try:
        weight = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        weight = math.nan
    if not math.isfinite(weight):
        raise RowError(f"the weight {text[:30]!r} is not a finite number. Fix it or leave it empty")
    return weight


def label(cell: str) -> str:
    """A header cell without case, spaces or punctuation: `Head ID` and `head_id` are alike."""
    return _NOT_A_LETTER.sub("", cell[:100]).lower()
