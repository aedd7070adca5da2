"""Ranked, attention-annotated paths and a grounded reply for a conversation.

from attnio import AttnIO
io = AttnIO.demo()
print(io.respond("Who directed Jaws?").reply.text)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from attnio.browsing import EntityInfo, FactInfo, FactPage, GraphStats, SearchResults
    from attnio.curation.history import ChangePage
    from attnio.curation.journal import Imported
    from attnio.explaining.schema import Explanation
    from attnio.exporting import Exported
    from attnio.loading import Loaded
    from attnio.review.items import Proposed, ReviewItem, ReviewPage
    from attnio.schema import (
        Cut,
        LinkedEntity,
        Named,
        Path,
        Query,
        Ranking,
        Reply,
        Response,
        Step,
        Turn,
    )
    from attnio.service import AttnIO
    from attnio.shape import Shape
    from graph_store.curation.changes import Change, Edited
    from graph_store.errors import (
        AmbiguousError,
        AttnIOError,
        ConflictError,
        InvalidInputError,
        NotFoundError,
        UnavailableError,
    )

__all__ = [
    "AmbiguousError",
    "AttnIO",
    "AttnIOError",
    "Change",
    "ChangePage",
    "ConflictError",
    "Cut",
    "Edited",
    "EntityInfo",
    "Explanation",
    "Exported",
    "FactInfo",
    "FactPage",
    "GraphStats",
    "Imported",
    "InvalidInputError",
    "LinkedEntity",
    "Loaded",
    "Named",
    "NotFoundError",
    "Path",
    "Proposed",
    "Query",
    "Ranking",
    "Reply",
    "Response",
    "ReviewItem",
    "ReviewPage",
    "SearchResults",
    "Shape",
    "Step",
    "Turn",
    "UnavailableError",
]

_MODULES = (
    "graph_store.errors",
    "attnio.schema",
    "attnio.explaining.schema",
    "attnio.browsing",
    "attnio.loading",
    "attnio.curation.history",
    "attnio.curation.journal",
    "attnio.curation.curator",
    "attnio.review.items",
    "attnio.service",
)


def __getattr__(name: str) -> Any:
    """Import on first use, so that `attnio.model` runs on a host with no database or pydantic."""
    if name in __all__:
        for module in map(import_module, _MODULES):
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
