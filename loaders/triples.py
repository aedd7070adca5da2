"""Any file or download of facts, as a stream of triples."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from graph_store.records import Triple
from loaders import downloads
from loaders.conceptnet import OTHER_LANGUAGE, conceptnet_triples
from loaders.formats import Format, tell_format
from loaders.text import Text, open_text
from loaders.triple_tables import table_triples

# A dot before a digit belongs to the name, as in `parts-2.1.csv`.
_EXTENSIONS = re.compile(r"(?<=.)(\.[A-Za-z][A-Za-z0-9]{0,4})+$")
_TRAIN = "Give it to `attnio train` or `attnio eval`"
_TABLE = "Give a table of head, relation and tail"
_ADVICE = {
    Format.OPENDIALKG_DIALOGUES: _TRAIN,
    Format.QUESTIONS: _TRAIN,
    Format.METAQA: _TRAIN,
    Format.JSON: f"{_TABLE}; dialogues are for `attnio train` and `attnio eval`",
    Format.MARKUP: "If it came from a link, use the link to the raw file",
    Format.RDF: _TABLE,
}


class TripleFile:
    """A path, an http(s) URL, or the name `opendialkg` or `conceptnet`, read as it is iterated.

    A bad row raises, perhaps after many good ones: publish nothing until the end.
    `languages` keeps ConceptNet's facts with both ends in them; tables have no language.
    `progress` is called with the bytes read and, where it is known, their total.
    """

    def __init__(
        self,
        location: str | Path,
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
        with open_text(self._location, self._progress) as text:
            triple = None
            for triple in self._triples(text):
                if triple.weight < self._min_weight:
                    self.skipped[too_light] += 1
                else:
                    yield triple
            if triple is None and OTHER_LANGUAGE not in self.skipped:
                left_out = "".join(
                    f" ({rows:,} skipped: {why})" for why, rows in self.skipped.items()
                )
                raise text.error(None, f"the file holds no facts{left_out}. {_TABLE}")

    def _triples(self, text: Text) -> Iterator[Triple]:
        match tell_format(text):
            case Format.CONCEPTNET:
                return conceptnet_triples(text, self._languages, self.skipped)
            case Format.TABLE:
                return table_triples(text, self.skipped)
            case Format.EMPTY:
                return iter(())
            case other:
                raise text.error(
                    None, f"this file holds {other.value}, not facts. {_ADVICE[other]}"
                )


def _default_source(location: str | Path) -> str:
    if isinstance(location, str) and location in downloads.UPSTREAM:
        return location
    url = downloads.url_of(location) if isinstance(location, str) else None
    name = _EXTENSIONS.sub("", downloads.file_name(url) if url else Path(location).name)
    return "opendialkg" if name == "opendialkg_triples" else name
