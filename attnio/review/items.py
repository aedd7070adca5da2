"""The queue's requests and answers, the same in Python, over HTTP and on the command line."""

from typing import Annotated, Literal

from pydantic import Field

from attnio.browsing import EntityInfo, FactInfo
from attnio.review.findings import Kind
from attnio.schema import NO_NUL, Message
from graph_store.curation.edits import Short

MAX_PAGE = 500
MAX_TEXT = 50_000


class ReviewQuery(Message):
    kind: Kind | None = None
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    after: Short | None = Field(default=None, description="The `next` of the page before.")


class ProposedEnd(Message):
    id: str | None = Field(description="Null for an entity that accepting would create.")
    name: str


class ProposedFact(Message):
    head: ProposedEnd
    relation: str
    tail: ProposedEnd
    new_relation: bool
    sentence: str = Field(description="The evidence.")
    confidence: float


class ReviewItem(Message):
    id: str
    kind: Kind
    score: float = Field(description="`likelihood`, times how likely it is to be spoken.")
    likelihood: float = Field(description="That it is a real fault, or a true proposal.")
    title: str
    reason: str
    facts: list[FactInfo] = Field(description="The one that `reject` retracts comes first.")
    entities: list[EntityInfo] = Field(description="For a duplicate: what goes, and what stays.")
    proposal: ProposedFact | None
    accept: str = Field(description="What accepting would do.")
    reject: str


class ReviewPage(Message):
    revision: int
    counts: dict[Kind, int] = Field(description="Of the whole queue, whatever was asked for.")
    items: list[ReviewItem]
    next: str | None = Field(description="Pass it as `after` for the next page. Null on the last.")


class Passage(Message):
    text: Annotated[str, Field(min_length=1, max_length=MAX_TEXT, pattern=NO_NUL)]
    who: Short | None = Field(default=None, description="Who gave the text, for the history.")
    dry_run: bool = Field(default=False, description="Say what would be proposed, and stop.")


Outcome = Literal["queued", "waiting", "decided", "known", "retracted"]


class Proposal(ProposedFact):
    id: str = Field(description="Its item's id.")
    outcome: Outcome = Field(description="All but `queued` say why it was not added to the queue.")


class Proposed(Message):
    revision: int
    proposals: list[Proposal]
