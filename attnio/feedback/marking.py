"""`AttnIO.feedback`: add, list and remove marks."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from heapq import nlargest
from typing import Annotated, Self

from pydantic import Field, model_validator

from attnio import browsing
from attnio.feedback.standing import starts_of
from attnio.feedback.stored import ERASED, KIND, Mark, MarkedFact, Rating, all_marks
from attnio.schema import MAX_HOPS, MAX_TURNS, Message, Name, Path, Query, Turn
from attnio.validation import Dialogue, OneOrMore, as_query, checked, listed
from graph_store.curation.edits import Id, Short
from graph_store.curation.history import new_change
from graph_store.errors import InvalidInputError, NotFoundError
from graph_store.ids import format_id
from graph_store.records import Fact
from graph_store.store import Store

MAX_PAGE = 1_000
_Cursor = Annotated[str, Field(max_length=60, pattern=r"^\d{4}[-.:\dT]+Z[0-9a-f]{16}$")]


class NewMark(Message):
    dialogue: list[Turn] = Field(min_length=1, max_length=MAX_TURNS)
    facts: list[Id] = Field(
        min_length=1, max_length=MAX_HOPS, description="The `fact` of each of the path's steps."
    )
    rating: Rating
    wrong: list[Id] = Field(
        default=[], max_length=MAX_HOPS, description="Those of `facts` that are untrue."
    )
    start: Name | None = Field(default=None, description="The path's first entity: an id or name.")
    who: Short | None = None
    key: Short | None = Field(default=None, description="A mark with this key is added only once.")

    @model_validator(mode="after")
    def _wrong_facts_are_on_the_path(self) -> Self:
        if stray := set(self.wrong).difference(self.facts):
            raise ValueError(f"`wrong` has {min(stray)}, which isn't in `facts`. Mark its own path")
        return self


class Marked(Message):
    id: str
    revision: int
    changed: bool = Field(description="False if it was so already.")


class FeedbackQuery(Message):
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    before: _Cursor | None = Field(default=None, description="The `next` of the page before.")


class FeedbackPage(Message):
    marks: list[Mark]
    next: str | None = Field(description="Pass it as `before` for the next page. Null on the last.")


class Feedback:
    def __init__(self, store: Callable[[], Store]) -> None:
        self._store = store

    def add(
        self,
        dialogue: Dialogue,
        facts: Path | OneOrMore,
        rating: Rating,
        *,
        wrong: OneOrMore = (),
        start: str | None = None,
        who: str | None = None,
        key: str | None = None,
    ) -> Marked:
        """Mark a path, or its facts' ids, for the dialogue that it answered. Both are stored.

        Marking the same path for the same dialogue again replaces that person's earlier mark.
        """
        if isinstance(facts, Path):
            start, facts = start or facts.steps[0].from_.id, [step.fact for step in facts.steps]
        turns = as_query(Query, dialogue, 1, None, None, 1).dialogue
        given = {"rating": rating, "wrong": listed(wrong), "start": start, "who": who, "key": key}
        new, store = checked(NewMark, dialogue=turns, facts=listed(facts), **given), self._store()
        (mark, earlier), revision = store.read(lambda: _with_earlier(store, new))
        if earlier and _said(earlier) == _said(mark):
            return Marked(id=mark.id, revision=revision, changed=False)
        if earlier and key:
            raise InvalidInputError(
                f"The key {key!r} was used for another mark. Give each request a key of its own."
            )
        bodies = {mark.id: mark.model_dump_json()}
        revision = store.keep(KIND, bodies, f"mark a path {rating}", mark.who)
        return Marked(id=mark.id, revision=revision, changed=True)

    def remove(self, mark_id: str, *, who: str | None = None) -> Marked:
        """Remove a mark and its dialogue, for good."""
        store, who = self._store(), checked(_Remover, who=who).who
        if not store.notes_named(KIND, [str(mark_id)]):
            raise NotFoundError(f"No mark has the id {mark_id!r:.80}. List the feedback for ids.")
        # A row keeps its last value beside the current one, so it takes two writes to lose it.
        store.keep(KIND, {mark_id: ERASED}, "remove a mark", who)
        revision = store.keep(KIND, {mark_id: None}, "erase a removed mark's text", who)
        return Marked(id=mark_id, revision=revision, changed=True)

    def list(self, *, limit: int = 50, before: str | None = None) -> FeedbackPage:
        """A page of marks, latest first. `before` is the last page's `next`."""
        query = checked(FeedbackQuery, limit=limit, before=before)
        earlier = (m for m in all_marks(self._store()) if not before or _cursor(m) < before)
        found = nlargest(query.limit + 1, earlier, key=_cursor)
        page = found[: query.limit]
        return FeedbackPage(marks=page, next=_cursor(page[-1]) if found[query.limit :] else None)


class _Remover(Message):
    who: Short | None


def _said(mark: Mark) -> tuple[object, ...]:
    """All that the user gave. The time and the names may differ in a retry."""
    return mark.rating, mark.dialogue, mark.start, [(fact.id, fact.wrong) for fact in mark.facts]


def _cursor(mark: Mark) -> str:
    return mark.time + mark.id


def _with_earlier(store: Store, new: NewMark) -> tuple[Mark, Mark | None]:
    """The mark to store, and the one that has its id now."""
    facts, who = _path(store, new.facts), new_change(0, action=KIND, summary="", who=new.who).who
    identity = new.model_dump_json(include={"key"} if new.key else {"dialogue", "facts"})
    infos = map(browsing.fact_info, facts)
    mark = Mark(
        id=blake2b(f"{who}\0{identity}".encode(), digest_size=8).hexdigest(),
        time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        who=who,
        rating=new.rating,
        dialogue=new.dialogue,
        start=_start(store, new.start, facts),
        facts=[
            MarkedFact(
                id=f.id, head=f.head, relation=f.relation, tail=f.tail, wrong=f.id in new.wrong
            )
            for f in infos
        ],
    )
    body = store.notes_named(KIND, [mark.id]).get(mark.id, ERASED)
    return mark, None if body == ERASED else Mark.model_validate_json(body)


def _path(store: Store, ids: Sequence[str]) -> Sequence[Fact]:
    found = {format_id(f.id): f for f in store.facts_with_ids({int(each, 16) for each in ids})}
    if unknown := [each for each in ids if each not in found]:
        raise NotFoundError(
            f"No fact has the id {unknown[0]!r}. A path's steps give their facts' ids."
        )
    facts = [found[each] for each in ids]
    if not starts_of(facts):
        raise InvalidInputError(
            "facts: these don't join into a path. Give one path's facts, in the order of its steps."
        )
    return facts


def _start(store: Store, start: str | None, facts: Sequence[Fact]) -> str | None:
    if start is None:
        return None
    for entity in store.named(start):
        if entity.id in starts_of(facts):
            return format_id(entity.id)
    raise InvalidInputError(
        f"start: the path doesn't begin at {start!r:.80}. Give its first step's `from`, or none."
    )
