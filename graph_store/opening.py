"""The way in to a store."""

from pathlib import Path

from graph_store.graph import Graph
from graph_store.store import Store


def open_store(
    location: Path | str, *, username: str | None = None, password: str | None = None
) -> Store:
    """Open the embedded store in a folder, which is made if absent, or Neo4j at a URL.

    Neo4j is not contacted until the store is used.
    """
    # Each driver is imported only by those who use it.
    if isinstance(location, Path):
        from graph_store.ownership import open_folder

        return Graph(open_folder(location))
    from graph_store.neo4j_server import Neo4jDatabase

    return Graph(Neo4jDatabase(location, username, password))
