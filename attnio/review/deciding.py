"""A verdict on an item, as one change. It needs the item's id and no analysis."""

from dataclasses import replace

from attnio.curation.curator import Signing, submit
from attnio.review.cases import Case, cases
from attnio.review.findings import ItemId, unknown_item
from graph_store.curation.changes import Edited
from graph_store.curation.edits import Decide
from graph_store.curation.history import cited
from graph_store.errors import AttnIOError, ConflictError, InvalidInputError
from graph_store.ids import format_id, parse_id
from graph_store.notes import DECISION
from graph_store.store import Store


def decide(store: Store, text: str, accepted: bool, chosen: str | None, signing: Signing) -> Edited:
    """`chosen` is the entity that stays in a merge, or the fact that a rejection retracts."""
    item, seen = ItemId.parse(text), store.stats().revision
    # The case is read first, so that one which a rival verdict has just ended shows as decided.
    case = cases(store, [item]).get(item)
    if earlier := store.notes_named(DECISION, [str(item)]):
        return _again(store, item, same=(earlier[str(item)] == "accepted") == accepted)
    if case is None:
        raise _gone(store, item)
    if chosen is not None:
        case = _choosing(case, chosen, accepted)
    edits = (case.accept() if accepted else case.reject()).edits
    if signing.get("based_on") is None:
        signing = signing | {"based_on": seen}  # Of two verdicts at once, the second is refused.
    return submit(store, [*edits, Decide(item=str(item), accepted=accepted)], signing)


def _choosing(case: Case, chosen: str, accepted: bool) -> Case:
    number = parse_id(str(chosen))
    if accepted and number in [each.id for each in case.entities]:
        return replace(case, entities=tuple(sorted(case.entities, key=lambda e: e.id == number)))
    if not accepted and number in [each.id for each in case.facts]:
        return replace(case, facts=tuple(sorted(case.facts, key=lambda f: f.id != number)))
    field, among = ("into", "entities") if accepted else ("fact", "facts")
    raise InvalidInputError(f"{field}: give the id of one of this item's {among}, or leave it out.")


def _again(store: Store, item: ItemId, *, same: bool) -> Edited:
    [change] = store.history(1, None, [(DECISION, str(item))])
    if not same:
        problem = f"This item was decided the other way by {cited(change)}. Undo that first."
        raise ConflictError(problem, change.id)
    return Edited(
        change=change.id,
        revision=store.stats().revision,
        changed=False,
        summary=change.summary,
        facts=(),
        entities=(),
        effects=change.effects,
    )


def _gone(store: Store, item: ItemId) -> AttnIOError:
    kind = "entity" if item.kind == "duplicate" else "fact"
    for change in store.history(1, None, [(kind, format_id(each)) for each in item.subjects]):
        problem = f"This item no longer applies, after {cited(change)}. List the queue again."
        return ConflictError(problem, change.id)
    return unknown_item(str(item))
