"""Any file or download of facts, as a stream of triples."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from graph_store.records import Triple
from loaders import downloads, streams
from loaders.conceptnet import OTHER_LANGUAGE, conceptnet_triples
from loaders.exported import ExportedTriple
from loaders.formats import Format, tell_format
from loaders.json_tables import json_tables
from loaders.opening import Location, name_of, on_disk, open_blocks
from loaders.places import Origin
from loaders.tables import Rows, Table
from loaders.text import Text
from loaders.triple_tables import table_triples
from loaders.workbooks import workbook_tables

# A dot before a digit belongs to the name, as in `parts-2.1.csv`.
_EXTENSIONS = re.compile(r"(?<=.)(\.([A-Za-z][A-Za-z0-9]{0,4}|parquet|graphml|ndjson|turtle))+$")
_ZIP = b"PK\x03\x04"
_PARQUET = b"PAR1\x15"  # With the byte that follows, since PAR1 is also a gene.
_TRAIN = "Give it to `attnio train` or `attnio eval`"
_TABLE = "Give a table of head, relation and tail"
_ADVICE = {
    Format.OPENDIALKG_DIALOGUES: _TRAIN,
    Format.QUESTIONS: _TRAIN,
    Format.METAQA: _TRAIN,
    Format.MARKUP: "If it came from a link, use the link to the raw file. "
    "If it is RDF/XML, convert it to Turtle",
}


class TripleFile:
    """A path, an http(s) URL, an open file or a download's name, read as it is iterated.

    A bad row raises, perhaps after many good ones: publish nothing until the end.
    `languages` keeps ConceptNet's facts with both ends in them, and RDF's texts in them.
    `progress` is called with the bytes read and, where it is known, their total.
    """

    def __init__(
        self,
        location: Location,
        *,
        languages: Collection[str] = (),
        min_weight: float = 0.0,
        progress: Callable[[int, int | None], None] | None = None,
    ) -> None:
        self.source = _default_source(location)
        self.skipped: Counter[str] = Counter()
        """How many rows the last reading left out, by reason."""
        self._location = location
        self._languages = frozenset(
            map(str.lower, [languages] if isinstance(languages, str) else languages)
        )
        self._min_weight = min_weight
        self._progress = progress

    def __iter__(self) -> Iterator[Triple]:
        self.skipped.clear()
        too_light = f"weight below {self._min_weight:g}"
        name = name_of(self._location)
        with open_blocks(self._location, self._progress, streams.MAX_BYTES) as blocks:
            triple = None
            for triple in self._triples(name, blocks):
                if triple.weight >= self._min_weight or self._spares(triple):
                    yield triple
                else:
                    self.skipped[too_light] += 1
        if triple is None and OTHER_LANGUAGE not in self.skipped:
            left_out = "".join(f" ({rows:,} skipped: {why})" for why, rows in self.skipped.items())
            raise Origin(name).error(None, f"the file holds no facts{left_out}. {_TABLE}")

    def _spares(self, triple: Triple) -> bool:
        return isinstance(triple, ExportedTriple) and self._min_weight == 0

    def _triples(self, name: str, blocks: Iterator[bytes]) -> Iterator[Triple]:
        start, file = streams.peek(blocks, len(_PARQUET))
        blocks = streams.read_blocks(file, None, None)
        if start.startswith(_PARQUET):
            from loaders.parquet import parquet_table

            with on_disk(name, blocks) as copy:
                yield from self._from_tables([parquet_table(name, copy)])
        elif start.startswith(_ZIP):
            with on_disk(name, blocks) as copy:
                yield from self._from_tables(workbook_tables(name, copy, self.skipped))
        else:
            yield from self._from_text(Text(name, blocks))

    def _from_tables(self, tables: Iterable[Rows]) -> Iterator[Triple]:
        for table in tables:
            yield from table_triples(table, self.skipped)

    def _from_text(self, text: Text) -> Iterator[Triple]:
        match tell_format(text):
            case Format.CONCEPTNET:
                return conceptnet_triples(text, self._languages, self.skipped)
            case Format.TABLE:
                return table_triples(Table(text, columns=3), self.skipped)
            case Format.JSON:
                return self._from_tables(json_tables(text))
            case Format.RDF:
                from loaders.rdf import rdf_triples

                return rdf_triples(text, self._languages, self.skipped)
            case Format.GRAPHML:
                from loaders.graphml import graphml_triples

                return graphml_triples(text, self.skipped)
            case Format.EMPTY:
                return iter(())
            case other:
                raise text.error(
                    None, f"this file holds {other.value}, not facts. {_ADVICE[other]}"
                )


def _default_source(location: Location) -> str:
    if isinstance(location, str) and location in downloads.UPSTREAM:
        return location
    name = _EXTENSIONS.sub("", name_of(location))
    return "opendialkg" if name == "opendialkg_triples" else name
