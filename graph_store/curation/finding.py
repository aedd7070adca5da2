"""Which entity or fact an edit means."""

from difflib import get_close_matches

from graph_store import search
from graph_store.claims import asserted
from graph_store.columns import StoredFact
from graph_store.curation.edits import End, FactOf, Identity
from graph_store.curation.history import About, cited
from graph_store.curation.workspace import Home, Workspace
from graph_store.errors import AmbiguousError, ConflictError, InvalidInputError, NotFoundError
from graph_store.ids import entity_id, format_id, parse_id
from graph_store.records import TABLES


def entity_of(space: Workspace, end: End, *, create: bool = False) -> int:
    """An id or an exact name. It may have been merged since."""
    if isinstance(end, Identity):
        space.introduce(int(end.id, 16), end.name, Home(end.namespace, end.language))
        return int(end.id, 16)
    if (number := parse_id(end)) is not None and space.profiles.get(number):
        return number
    found = named(space, end)
    if len(found) > 1:
        raise AmbiguousError.among(end, {each: " ".join(space.home(each)) for each in found})
    if found:
        return found[0]
    number = entity_id(TABLES, "", end)
    if create:
        space.introduce(number, end, Home(TABLES, ""))
        space.new_names[end].add(number)
    elif not space.profiles.get(number):
        close = ", ".join(dict.fromkeys(repr(e.name) for e in search.search(space.base, end, 3)))
        hint = f"Did you mean {close}?" if close else "Give an id or an exact name."
        raise NotFoundError(f"No entity has the id or name {end!r}. {hint}")
    return number


def survivor_of(space: Workspace, end: End, *, create: bool = False) -> int:
    return space.profiles.survivor(entity_of(space, end, create=create))


def unmerged(space: Workspace, entity: int) -> int:
    """The entity, if it can still be edited as itself."""
    if (survivor := space.profiles.survivor(entity)) == entity:
        return entity
    name, into = (space.profiles.description(each).name for each in (entity, survivor))
    raise conflict(
        space,
        ("entity", format_id(entity)),
        f"{name!r} was merged into {into!r} ({format_id(survivor)})",
        "Edit that entity, or undo the merge",
        field="merged_into",
    )


def stated(
    space: Workspace, head: End, relation: str, tail: End, *, create: bool = False
) -> StoredFact:
    ends = [survivor_of(space, end, create=create) for end in (head, tail)]
    if relation.startswith("~"):  # As in a file, this is the fact from its other end.
        relation, ends = relation[1:].strip(), ends[::-1]
    if not relation or relation.startswith("~"):
        raise InvalidInputError("A relation needs a name, after one ~ at most.")
    return space.between(ends[0], relation, ends[1])


def check_relation(space: Workspace, relation: str) -> None:
    known = {name for name, _ in space.base.rows("relations")}
    known.update(row.relation for row in space.changed_facts.values())
    if relation not in known:
        close = ", ".join(map(repr, get_close_matches(relation, known)))
        hint = f"Did you mean {close}?" if close else "List the relations to find its spelling."
        raise NotFoundError(f"No fact has the relation {relation!r}. {hint}")


def fact_of(space: Workspace, fact: FactOf) -> StoredFact:
    if not isinstance(fact, str):
        row = stated(space, fact.head, fact.relation, fact.tail)
        in_full = isinstance(fact.head, Identity) and isinstance(fact.tail, Identity)
        if in_full or _known(row):
            return row
        raise NotFoundError(f"The graph has no fact {space.text(row)!r}. List the head's facts.")
    number = parse_id(fact)
    found = None if number is None else space.fact(number)
    if found:
        space.profiles.fetch([found.head, found.tail])
        unmerged(space, found.head)
        unmerged(space, found.tail)
    if found and _known(found):
        return found
    raise NotFoundError(f"No fact has the id {fact!r:.80}. A path's steps give their facts' ids.")


def conflict(
    space: Workspace, subject: About, problem: str, advice: str, *, field: str = ""
) -> ConflictError:
    """An error that names the last change to one of a subject's cells."""
    entries = map(space.history.entry, space.history.numbers([subject]))
    for entry in entries:
        if any((cell.kind, cell.id, cell.field) == (*subject, field) for cell in entry.cells):
            return ConflictError(f"{problem} by {cited(entry.change)}. {advice}.", entry.change.id)
    return ConflictError(f"{problem} earlier in this batch. {advice}.")


def _known(row: StoredFact) -> bool:
    return bool(row.curation) or asserted(row.claims, row.curation)


def named(space: Workspace, name: str) -> list[int]:
    """The entities with this name now or, failing that, as an alias, as former names are."""
    profiles, stored = space.profiles, search.under_key(space.base, name)
    profiles.fetch(stored)
    candidates = sorted(set(map(profiles.survivor, {*stored, *space.new_names[name]})))
    return [each for each in candidates if profiles.description(each).name == name] or [
        each for each in candidates if name in profiles.description(each).aliases
    ]
