"""`AttnIO.review`: what a curator should look at, the most important first."""

from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING, Unpack

from attnio.curation.curator import Signing
from attnio.review import proposals
from attnio.review.deciding import decide
from attnio.review.items import Passage, Proposed, ReviewPage, ReviewQuery
from attnio.settings import Settings
from attnio.validation import checked
from graph_store.curation.changes import Edited
from graph_store.store import Store

if TYPE_CHECKING:
    from attnio.extraction.extractor import Extractor
    from attnio.review.analyst import Analyst


class Review:
    """To accept an item is to say that it belongs in the graph as shown."""

    def __init__(self, store: Callable[[], Store], settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._analyst: Analyst | None = None
        self._extractor: Extractor | None = None
        self._starting, self._loading = Lock(), Lock()

    def list(
        self, kind: str | None = None, *, limit: int = 50, after: str | None = None
    ) -> ReviewPage:
        """A page of the queue. The first after a load waits while the graph is analysed."""
        query, store = checked(ReviewQuery, kind=kind, limit=limit, after=after), self._store()

        from attnio.review.analyst import Analyst
        from attnio.review.listing import page

        with self._starting:
            self._analyst = self._analyst or Analyst(self._settings.home / "review")
        return page(store, self._analyst.latest(store), query)

    def accept(self, item: str, *, into: str | None = None, **signing: Unpack[Signing]) -> Edited:
        """Keep the fact, allow it, add the proposal or make the merge. `into` is what stays."""
        return decide(self._store(), item, True, into, signing)

    def reject(self, item: str, *, fact: str | None = None, **signing: Unpack[Signing]) -> Edited:
        """Retract the fact, drop the proposal or keep the two apart. `fact` chooses which."""
        return decide(self._store(), item, False, fact, signing)

    def propose(self, text: str, *, who: str | None = None, dry_run: bool = False) -> Proposed:
        """Put the facts that English text states on the queue. The graph is not changed."""
        passage, store = checked(Passage, text=text, who=who, dry_run=dry_run), self._store()

        from attnio.extraction.extractor import Extractor

        with self._loading:
            self._extractor = self._extractor or Extractor(self._settings.device)
        return proposals.keep(store, self._extractor.propose(store, passage.text), passage)
