"""Errors that say where in a file the problem is."""

from typing import NamedTuple

from graph_store.errors import InvalidInputError


class Origin(NamedTuple):
    """A file, or a part of one such as a sheet, and what its numbered pieces are called."""

    name: str
    unit: str = "line"

    def error(self, number: int | None, problem: str) -> InvalidInputError:
        place = f"{self.name}, {self.unit} {number}" if number else self.name
        return InvalidInputError(f"{place}: {problem}. Nothing was loaded.")

    def needs(self, extra: str, kind: str) -> InvalidInputError:
        return self.error(None, f"reading {kind} needs `pip install 'attnio[{extra}]'`")
