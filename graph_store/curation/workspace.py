"""The graph as edits see it: one revision, under the edits made so far."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from graph_store.claims import Ruling, asserted, standing
from graph_store.columns import StoredFact
from graph_store.curation.changes import Cell, Effect, Subject
from graph_store.curation.edits import Identity, Statement
from graph_store.curation.history import About, History
from graph_store.facts import status
from graph_store.ids import fact_id, format_id
from graph_store.notes import Notes
from graph_store.profiles import Description, Profile, Profiles
from graph_store.snapshot import Snapshot


class Home(NamedTuple):
    namespace: str
    language: str


class Workspace:
    """Every write goes through here, which notes what it overwrote."""

    def __init__(self, base: Snapshot) -> None:
        self.base = base
        self.profiles = Profiles(base)
        self.notes = Notes(base)
        self.history = History(self.notes)
        self.stored_facts: dict[int, StoredFact | None] = {}
        self.changed_facts: dict[int, StoredFact] = {}
        self.new_names: defaultdict[str, set[int]] = defaultdict(set)
        self._homes: dict[int, Home] = {}
        self._changed_around: defaultdict[int, set[int]] = defaultdict(set)
        self.begin()

    def begin(self) -> None:
        """Start a new change."""
        self._cells: dict[tuple[Subject, str, str], Any] = {}
        self._before: dict[tuple[Subject, str], dict[str, Any]] = {}

    def fetch_facts(self, ids: Collection[int]) -> None:
        missing = [fact for fact in ids if fact not in self.stored_facts]
        self.stored_facts |= dict.fromkeys(missing)
        self.stored_facts |= {row.id: row for row in self.base.stored_facts(missing)}

    def fact(self, fact: int) -> StoredFact | None:
        self.fetch_facts([fact])
        return self.changed_facts.get(fact) or self.stored_facts[fact]

    def between(self, head: int, relation: str, tail: int) -> StoredFact:
        number = fact_id(head, relation, tail)
        return self.fact(number) or StoredFact(number, head, relation, tail)

    def around(self, entity: int) -> list[StoredFact]:
        """Every fact of an entity that has a claim or a ruling."""
        ids = {row[1] for row in self.base.rows("links", ids=[entity])}
        self.fetch_facts(ids)
        rows = filter(None, map(self.fact, sorted(ids | self._changed_around[entity])))
        found = [row for row in rows if row.claims or row.curation]
        self.profiles.fetch({end for row in found for end in (row.head, row.tail)})
        return found

    def home(self, entity: int) -> Home:
        row = self.profiles.rows.get(entity)
        return Home(row.namespace, row.language) if row else self._homes[entity]

    def identity(self, entity: int) -> Identity:
        name = self.profiles.description(entity).name
        return Identity.model_construct(
            id=format_id(entity), name=name, **self.home(entity)._asdict()
        )

    def statement(self, row: StoredFact) -> Statement:
        head, tail = self.identity(row.head), self.identity(row.tail)
        return Statement.model_construct(head=head, relation=row.relation, tail=tail)

    def text(self, row: StoredFact) -> str:
        head, tail = (self.profiles.description(end).name for end in (row.head, row.tail))
        return f"{head} | {row.relation} | {tail}"

    def introduce(self, entity: int, name: str, home: Home) -> None:
        """Give an entity a profile, if it has none. It exists once it has a fact."""
        if self.profiles.get(entity) is None:
            self._homes[entity] = home
            self.profiles.changed[entity] = Profile(Description(name))

    def put_fact(self, row: StoredFact, *, claimed: bool = False) -> None:
        """With `claimed`, the fact's ruling counts as written even if it stays the same."""
        old = self.between(row.head, row.relation, row.tail)
        self._watch("fact", format_id(row.id))
        if claimed or row.curation != old.curation:
            self._cells.setdefault(("fact", format_id(row.id), ""), old.curation)
        self.changed_facts[row.id] = row._replace(live=bool(standing(row.claims, row.curation)))
        for end in (row.head, row.tail):
            self.profiles.update(end)  # A profile keeps its name while none of its facts is live.
            self._changed_around[end].add(row.id)

    def rule(self, row: StoredFact, **ruling: Any) -> None:
        curation = Ruling.decode(row.curation)._replace(**ruling).encode()
        if curation != row.curation:
            self.put_fact(row._replace(curation=curation))

    def put_field(self, entity: int, field: str, value: Any) -> None:
        if value == (old := getattr(self.profiles[entity], field)):
            return
        self._watch("entity", format_id(entity))
        self._cells.setdefault(("entity", format_id(entity), field), old)
        if field == "merged_into":
            survivor = old if value is None else value
            self._watch("entity", format_id(survivor))
            merged = {*self.profiles[survivor].merged} ^ {entity}
            self.profiles.update(survivor, merged=tuple(sorted(merged)))
        self.profiles.update(entity, **{field: value})

    def put_label(self, entity: int, field: str, label: str, kept: bool | None) -> None:
        """Add or remove one of the `aliases` or `types`. None leaves it to the sources."""
        edits = getattr(self.profiles[entity], field) or {}
        if kept != edits.get(label):
            self._watch("entity", format_id(entity))
            self._cells.setdefault(
                ("entity", format_id(entity), f"{field}:{label}"), edits.get(label)
            )
            wanted = (edits | {label: kept}).items()
            self.profiles.update(entity, **{field: {k: v for k, v in wanted if v is not None}})

    def put_note(self, kind: Subject, name: str, body: str | None) -> None:
        if body != (old := self.notes.get(kind, name)):
            self._watch(kind, name)
            self._cells.setdefault((kind, name, ""), old)
            self.notes.set(kind, name, body)

    def cells(self) -> tuple[Cell, ...]:
        return tuple(
            Cell(kind=kind, id=subject, field=field, before=before)
            for (kind, subject, field), before in self._cells.items()
        )

    def facts_written(self) -> list[str]:
        return [subject for kind, subject in self._before if kind == "fact"]

    def effects(self) -> tuple[Effect, ...]:
        written = {cell[:2] for cell in self._cells}
        return tuple(
            Effect(kind=key[0], id=key[1], text=self._text(*key), before=before, after=after)
            for key, before in self._before.items()
            if (after := self._state(*key)) != before or key in written
        )

    def subjects(self, effects: Collection[Effect]) -> set[About]:
        """A change to a fact is also in the history of both of its ends."""
        rows = [self.changed_facts[int(each.id, 16)] for each in effects if each.kind == "fact"]
        ends = {("entity", format_id(end)) for row in rows for end in (row.head, row.tail)}
        return ends | {(each.kind, each.id) for each in effects}

    def _watch(self, kind: Subject, subject: str) -> None:
        if (kind, subject) not in self._before:
            self._before[kind, subject] = self._state(kind, subject)

    def _text(self, kind: Subject, subject: str) -> str:
        if kind == "fact":
            return self.text(self.changed_facts[int(subject, 16)])
        return self.profiles.description(int(subject, 16)).name if kind == "entity" else subject

    def _state(self, kind: Subject, subject: str) -> dict[str, Any]:
        if kind == "fact":
            return self._fact_state(self.fact(int(subject, 16)))
        if kind != "entity":
            return {kind: self.notes.get(kind, subject)}
        profile = self.profiles[int(subject, 16)]
        name, aliases, types = self.profiles.description(int(subject, 16))
        into = None if profile.merged_into is None else format_id(profile.merged_into)
        described = {"name": name, "aliases": list(aliases), "types": list(types)}
        return described | {"created": profile.created, "merged_into": into}

    def _fact_state(self, row: StoredFact | None) -> dict[str, Any]:
        if row is None or not (row.curation or asserted(row.claims, row.curation)):
            return {"status": "absent", "weight": None, "added": False}
        head, tail = (
            (self.profiles.description(end).name, self.home(end).language)
            for end in (row.head, row.tail)
        )
        stands = standing(row.claims, row.curation)
        return {
            "status": status(row, head, tail),
            "weight": stands.weight if stands else None,
            "added": Ruling.decode(row.curation).added,
        }
