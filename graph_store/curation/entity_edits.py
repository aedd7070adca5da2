"""Edits of entities. Each gives the edit in full, for any store to apply, and its entity."""

from graph_store.claims import Claim, Ruling, decode_claims, encode_claims
from graph_store.columns import StoredFact
from graph_store.curation.edits import Create, Edit, Label, Merge, Rename
from graph_store.curation.finding import entity_of, named, survivor_of, unmerged
from graph_store.curation.workspace import Home, Workspace
from graph_store.errors import AmbiguousError, InvalidInputError
from graph_store.ids import entity_id, pinned_key

Done = tuple[Edit, int]


def create(space: Workspace, edit: Create) -> Done:
    """One that is there already keeps its name, and gains the rest, as in a load."""
    home = Home(edit.namespace, edit.language)
    known = [] if edit.own_id else [e for e in named(space, edit.name) if space.home(e) == home]
    if len(known) > 1:
        raise AmbiguousError.among(edit.name, dict.fromkeys(known, " ".join(home)))
    number = known[0] if known else entity_id(*home, edit.own_id or edit.name)
    space.introduce(number, edit.name, home)
    entity = space.profiles.survivor(number)
    space.put_field(entity, "created", True)
    space.new_names[edit.name].add(entity)
    same = space.profiles.description(entity).name == edit.name
    _relabel(space, entity, "aliases", edit.aliases if same else (edit.name, *edit.aliases))
    _relabel(space, entity, "types", edit.types)
    return edit.model_copy(update={"own_id": pinned_key(number)}), entity


def rename(space: Workspace, edit: Rename) -> Done:
    entity = unmerged(space, entity_of(space, edit.entity))
    was = space.identity(entity)
    if edit.name != was.name:
        if was.name != space.profiles[entity].given.name:
            space.put_label(entity, "aliases", was.name, True)
        space.put_field(entity, "name", edit.name)
        space.new_names[edit.name].add(entity)
    return edit.model_copy(update={"entity": was}), entity


def label(space: Workspace, edit: Label) -> Done:
    entity = unmerged(space, entity_of(space, edit.entity))
    _relabel(space, entity, "aliases", edit.add_aliases, edit.remove_aliases)
    _relabel(space, entity, "types", edit.add_types, edit.remove_types)
    return edit.model_copy(update={"entity": space.identity(entity)}), entity


def merge(space: Workspace, edit: Merge) -> Done:
    entity, survivor = entity_of(space, edit.entity), survivor_of(space, edit.into)
    if edit.entity == edit.into and isinstance(edit.into, str):
        raise InvalidInputError("An entity can't be merged into itself. Give two entities.")
    in_full = {"entity": space.identity(entity), "into": space.identity(survivor)}
    if space.profiles.survivor(entity) != survivor:
        space.put_field(unmerged(space, entity), "merged_into", survivor)
        rehome(space, entity)
    return edit.model_copy(update=in_full), survivor


def rehome(space: Workspace, entity: int) -> None:
    """Move each claim and ruling around an entity to where the redirects now lead."""
    survivor = space.profiles.survivor
    rows = space.around(entity)
    for row in rows:
        ends = row.head, row.tail
        leaves = (survivor(row.head), survivor(row.tail)) != ends
        for claim, weight in decode_claims(row.claims).items():
            origin = claim.origin or ends
            if (home := (survivor(origin[0]), survivor(origin[1]))) != ends:
                _reclaim(space, row, claim, None)
                target = space.between(home[0], row.relation, home[1])
                # A later ruling on a fact that only the merge made stands in the way of its undo.
                space.put_fact(target, claimed=leaves and not target.claims)
                _reclaim(space, target, Claim.placed(claim.source, origin, home), weight)
        if leaves:
            _carry_ruling(space, space.between(*row[1:4]), (survivor(row.head), survivor(row.tail)))


def _reclaim(space: Workspace, row: StoredFact, claim: Claim, weight: float | None) -> None:
    row = space.between(row.head, row.relation, row.tail)
    claims = {other: kept for other, kept in decode_claims(row.claims).items() if other != claim}
    claims |= {} if weight is None else {claim: weight}
    space.put_fact(row._replace(claims=encode_claims(claims)))


def _carry_ruling(space: Workspace, row: StoredFact, home: tuple[int, int]) -> None:
    """What was ruled of a duplicate's fact holds for the survivor's too."""
    space.put_fact(row._replace(curation=None), claimed=True)
    if not row.curation or (home[0] == home[1] and row.head != row.tail):
        return
    target = space.between(home[0], row.relation, home[1])
    own, other = Ruling.decode(target.curation), Ruling.decode(row.curation)
    vouched = any(each.added and not each.retracted for each in (own, other))
    ruling = Ruling(
        retracted=(own.retracted or other.retracted) and not vouched,
        added=own.added or other.added,
        allowed=own.allowed or other.allowed,
        weight=other.weight if own.weight is None else own.weight,
        amends=tuple(sorted({*own.amends, *other.amends})),
    )
    space.put_fact(target._replace(curation=ruling.encode()), claimed=True)


def _relabel(
    space: Workspace, entity: int, field: str, add: tuple[str, ...], remove: tuple[str, ...] = ()
) -> None:
    if both := set(add) & set(remove):
        raise InvalidInputError(f"{min(both)!r} is both added and removed. Choose one.")
    for labels, kept in ((add, True), (remove, False)):
        for each in labels:
            space.put_label(entity, field, each, kept)
