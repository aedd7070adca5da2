"""Where the benchmarks find public data, and the stores that they load it into."""

import gzip
import json
from pathlib import Path
from typing import Any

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


def both_graphs(data: Path, work: Path) -> Store:
    """OpenDialKG and ConceptNet in one store."""
    names = ("assertions_english.csv", "assertions_multilingual.csv")
    concepts = (data_file(data / "conceptnet", name) for name in names)
    films = data_file(data / "opendialkg", "opendialkg_triples.txt")
    return loaded_store(work / "both", films, *concepts)


def json_lines(folder: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(folder / f"{name}.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
