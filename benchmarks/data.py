"""Where the benchmarks find public data, and the stores that they load it into."""

from pathlib import Path

from graph_store.opening import open_store
from graph_store.store import Store
from loaders.triples import TripleFile


def data_file(folder: Path, name: str) -> Path:
    """The file, or its gzipped copy."""
    return folder / name if (folder / name).exists() else folder / f"{name}.gz"


def loaded_store(folder: Path, *files: Path) -> Store:
    store = open_store(folder)
    for triples in map(TripleFile, files):
        if triples.source not in store.stats().sources:
            store.load(triples.source, triples)
    return store
