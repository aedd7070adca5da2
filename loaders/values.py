"""The typed values of JSON and Parquet as cells, written as a person would write them."""

from collections.abc import Iterator, Mapping
from datetime import datetime, time
from decimal import Decimal

from loaders.cells import ListCell, NumberCell


def as_cell(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            # NaN is how a data frame writes an empty cell.
            return NumberCell(plain_number(repr(value)), value) if value == value else ""
        case datetime():
            return plain_date(value)
        case bytes():
            return value.decode(errors="surrogateescape")  # Refused later, if it is a name.
        case list() | tuple():
            return ListCell(map(as_cell, value)) if value else ""
    return str(value)


def plain_number(digits: str) -> str:
    """1984 for 1984.0, and no exponent in a number of an everyday size."""
    number = Decimal(digits).normalize()
    return f"{number + 0:f}" if abs(number.adjusted()) < 21 else digits


def plain_date(moment: datetime) -> str:
    return str(moment.date() if moment.time() == time() else moment)


def flattened(record: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """A record's labels and cells. `{"head": {"id": 1}}` has the label `head.id`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, as_cell(value)
