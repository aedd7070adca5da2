"""Every error that AttnIO raises on purpose. A message says what is wrong and what to do."""


class AttnIOError(Exception):
    """The base of all of them."""


class InvalidInputError(AttnIOError):
    """A request, setting or file that can't be used as it is."""


class NotFoundError(AttnIOError):
    """An entity, source or model that doesn't exist."""


class ConflictError(AttnIOError):
    """A write that needs confirming, or that another one is in the way of."""


class UnavailableError(AttnIOError):
    """The database, a download or a base model can't be reached now."""
