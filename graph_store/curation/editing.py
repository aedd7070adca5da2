"""From requests to published changes: all of them, or none."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from graph_store.curation import entity_edits, fact_edits
from graph_store.curation.changes import Edited, Entry
from graph_store.curation.edits import Decide, Edit, Request, Undo, Word
from graph_store.curation.finding import check_relation
from graph_store.curation.history import About, History, cited, new_change
from graph_store.curation.settling import settle
from graph_store.curation.summaries import summary
from graph_store.curation.undoing import entry_to_undo, refuse_later, undo
from graph_store.curation.workspace import Workspace
from graph_store.database import Database
from graph_store.draft import Draft, Gains, drafting
from graph_store.errors import AttnIOError, InvalidInputError
from graph_store.ids import format_id
from graph_store.notes import Notes

_OF_FACTS: dict[str, Callable[[Workspace, Any], fact_edits.Done]] = {
    "add": fact_edits.add,
    "retract": fact_edits.retract,
    "restore": fact_edits.restore,
    "correct": fact_edits.correct,
    "reweight": fact_edits.reweight,
    "allow": fact_edits.allow,
}
_OF_ENTITIES: dict[str, Callable[[Workspace, Any], entity_edits.Done]] = {
    "create": entity_edits.create,
    "rename": entity_edits.rename,
    "label": entity_edits.label,
    "merge": entity_edits.merge,
}


def edit(database: Database, requests: Sequence[Request], *, dry_run: bool) -> list[Edited]:
    with drafting(database) as draft:
        editor = _Editor(draft)
        results = []
        for place, request in enumerate(requests, 1):
            try:
                results.append(editor.make(request))
            except AttnIOError as error:
                raise error.within(f"Change {place}" if len(requests) > 1 else None) from None
        if dry_run:
            revision = draft.base.head.revision
            return [
                each.model_copy(
                    update={"change": None if each.changed else each.change, "revision": revision}
                )
                for each in results
            ]
        editor.publish()
        return [each.model_copy(update={"revision": editor.revision}) for each in results]


def keep(database: Database, kind: str, bodies: Mapping[str, str | None], **about: Any) -> int:
    """Write notes, as a change that says nothing of what they hold. Gives the revision."""
    with drafting(database) as draft:
        notes = Notes(draft.base)
        for name, body in bodies.items():
            notes.set(kind, name, body)
        if not notes.differences():
            return draft.base.head.revision
        return publish_noted(draft, notes, Gains(), action=kind, **about)


def publish_noted(draft: Draft, notes: Notes, gains: Gains, **about: Any) -> int:
    """Publish a draft as one change that is no edit. Gives the revision."""
    revision = draft.base.head.revision + 1
    History(notes).record(Entry(change=new_change(revision, **about)))
    notes.write(draft)
    draft.publish(gains)
    return revision


class _Editor:
    def __init__(self, draft: Draft) -> None:
        self.revision = draft.base.head.revision
        self._draft = draft
        self._space = Workspace(draft.base)
        self._reworded = False

    def make(self, request: Request) -> Edited:
        space = self._space
        digest = blake2b(request.model_dump_json(include={"edits"}).encode()).hexdigest()[:32]
        if earlier := space.history.find("uid", request.uid):
            return self._result(earlier, earlier.change.id, changed=False)
        if earlier := space.history.find("key", request.key):
            if digest != earlier.digest:
                raise InvalidInputError(
                    f"The key {request.key!r} was used for other edits, by "
                    f"{cited(earlier.change)}. Give each request a key of its own."
                )
            return self._result(earlier, earlier.change.id, changed=False)
        entry = self._entry(request).model_copy(update={"digest": digest})
        if request.based_on is not None:
            problem = f"This was based on revision {request.based_on}"
            refuse_later(space, request.based_on, entry.cells, problem)
        change = entry.change
        # A key is kept even so, or its retry could overturn what someone did in between.
        if not (change.effects or change.undoes or request.key or request.uid):
            return self._result(entry, self._made_so(entry), changed=False)
        self.revision += 1
        self._reworded |= any(cell.kind == "wording" for cell in entry.cells)
        space.history.record(entry, space.subjects(change.effects), request.key)
        return self._result(entry, change.id, changed=bool(change.effects))

    def publish(self) -> None:
        if self.revision > self._draft.base.head.revision:
            gains = settle(self._space, self._draft)
            self._space.notes.write(self._draft)
            if self._reworded:
                self._draft.touch_everything()
            self._draft.publish(gains, self.revision)

    def _entry(self, request: Request) -> Entry:
        self._space.begin()
        self._facts: list[str] = []
        self._entities: list[str] = []
        self._undoes: int | None = None
        edits = []
        for place, each in enumerate(request.edits, 1):
            try:
                edits.append(self._apply(each, request))
            except AttnIOError as error:
                raise error.within(f"Edit {place}" if len(request.edits) > 1 else None) from None
        main = [each for each in edits if not isinstance(each, Decide)] or edits
        undone = self._undoes and self._space.history.entry(self._undoes).change
        change = new_change(
            self.revision + 1,
            **request.model_dump(include={"uid", "time", "who", "why"}),
            action=main[0].op if len(main) == 1 else "batch",
            summary=f"undo change {undone.id}: {undone.summary}" if undone else summary(main),
            edits=edits,
            effects=self._space.effects(),
            undoes=self._undoes,
        )
        facts, entities = tuple(self._facts), tuple(self._entities)
        return Entry(change=change, facts=facts, entities=entities, cells=self._space.cells())

    def _apply(self, edit: Edit, request: Request) -> Edit:
        space = self._space
        match edit:
            case Word():
                if edit.wording and not request.uid:  # Another store may load its facts later.
                    check_relation(space, edit.relation)
                space.put_note("wording", edit.relation, edit.wording)
            case Decide():
                space.put_note("decision", edit.item, "accepted" if edit.accepted else "rejected")
            case Undo() if len(request.edits) == 1:
                entry = entry_to_undo(space, edit.change)
                undo(space, entry)
                self._undoes = entry.change.id
                return Undo(change=entry.change.uid)
            case Undo():
                raise InvalidInputError("An undo is a change of its own. Take it out of the batch.")
            case _ if edit.op in _OF_FACTS:
                edit, row = _OF_FACTS[edit.op](space, edit)
                self._facts.append(format_id(row.id))
            case _:
                edit, entity = _OF_ENTITIES[edit.op](space, edit)
                self._entities.append(format_id(entity))
        return edit

    def _made_so(self, entry: Entry) -> int | None:
        subjects: list[About] = [("fact", fact) for fact in entry.facts]
        subjects += [("entity", entity) for entity in entry.entities]
        subjects += [("wording", e.relation) for e in entry.change.edits if isinstance(e, Word)]
        history, ops = self._space.history, {edit.op for edit in entry.change.edits}
        changes = (history.entry(number).change for number in history.numbers(subjects))
        alike = (each for each in changes if not ops.isdisjoint(edit.op for edit in each.edits))
        return next((change.id for change in alike if change.undone_by is None), None)

    def _result(self, entry: Entry, change: int | None, *, changed: bool) -> Edited:
        return Edited(
            change=change,
            revision=self.revision,
            changed=changed,
            summary=entry.change.summary,
            facts=entry.facts,
            entities=entry.entities,
            effects=entry.change.effects,
        )
