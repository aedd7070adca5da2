"""Which alias entries change with an entity's row."""

from collections.abc import Iterable, Iterator

from graph_store.aliases import Kind, alias_keys
from graph_store.columns import StoredEntity, decode_labels, storable
from graph_store.database import ANY_DEGREE, Row
from graph_store.draft import Draft

Revised = tuple[StoredEntity | None, StoredEntity]
"""An entity's row, before and after."""


def keyed(revised: Iterable[Revised], draft: Draft) -> Iterator[Row]:
    """Key, entity, kind and degree of each entry to set, or with no kind to remove.

    This marks the entities as touched.
    """
    for old, new in revised:
        before, after = _keys(old), _keys(new)
        keys = before | after
        renamed = old is not None and old.name != new.name
        draft.touch(new.id, ANY_DEGREE if renamed else new.degree or 0, keys)
        if old is None or before != after or old.degree != new.degree:
            for key in filter(storable, keys):
                yield key, new.id, after.get(key), new.degree


def _keys(entity: StoredEntity | None) -> dict[str, Kind]:
    if entity is None or entity.name is None:
        return {}
    return alias_keys(entity.name, decode_labels(entity.labels)[0])
