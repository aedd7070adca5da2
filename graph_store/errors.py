"""Every error that AttnIO raises on purpose. A message says what is wrong and what to do."""

from typing import Self

from graph_store.ids import format_id

_NOTHING_CHANGED = " Nothing was changed."


class AttnIOError(Exception):
    """The base of all of them."""

    def within(self, place: str | None) -> Self:
        """The same error, for a whole of which `place` is the part that failed."""
        if place:
            message = str(self).removesuffix(_NOTHING_CHANGED)
            self.args = (f"{place}: {message}{_NOTHING_CHANGED}",)
        return self


class InvalidInputError(AttnIOError):
    """A request, setting or file that can't be used as it is."""


class NotFoundError(AttnIOError):
    """An entity, source or model that doesn't exist."""


class ConflictError(AttnIOError):
    """A write that needs confirming, or that another one is in the way of."""

    def __init__(self, message: str, change: int | None = None) -> None:
        super().__init__(message)
        self.change = change
        """The id of the change that is in the way, if one is."""


class AmbiguousError(ConflictError):
    """A name that several entities have, where an edit needs one."""

    def __init__(self, message: str, ids: list[str]) -> None:
        super().__init__(message)
        self.ids = ids

    @classmethod
    def among(cls, name: str, found: dict[int, str]) -> Self:
        """`found` says where each entity is from."""
        listed = ", ".join(f"{format_id(one)} ({where.strip()})" for one, where in found.items())
        return cls(
            f"{len(found)} entities are named {name!r}: {listed}. Give the id of the one you mean.",
            list(map(format_id, found)),
        )


class UnavailableError(AttnIOError):
    """The database, a download or a base model can't be reached now."""
