"""Train the reply generator that the package ships.

    python -m benchmarks.generator.ship DATA OUTPUT

DATA has the folders opendialkg, webnlg, conceptnet and dailydialog.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import typer

from attnio.model.encoder import choose_device
from attnio.replies.briefing import Fact, brief_of
from attnio.writing.base import DEFAULT_BASE
from attnio.writing.course import Lesson, teach
from attnio.writing.run import FRESH, GOING_ON
from attnio.writing.writer import Writer
from benchmarks.data import data_file, json_lines
from benchmarks.generator.domains import Graph
from benchmarks.generator.framing import CLOSINGS, framed
from benchmarks.generator.people import opendialkg_lesson, spaced, webnlg_lessons
from benchmarks.generator.turns import Want, want_of
from benchmarks.invented import invented_triples
from graph_store.records import Triple
from loaders.examples import read_conversations, read_examples
from loaders.triples import TripleFile

ABOUT = "OpenDialKG, WebNLG, and replies made by rule from four graphs"
UNSEEN = ("report", "suppl")
"""No relation with one of these in its name is taught, so that they can be measured as new."""
FRAMED = 5_500
WITH_SIBLINGS = 1_200
MADE_UP = {
    "opendialkg": 2_200,
    "films": 1_800,
    "webnlg": 1_300,
    "invented": 2_000,
    "conceptnet": 900,
}
OF_FILMS = ("directed_by", "has_genre", "release_year", "starred_actors", "written_by")
ROUNDS = (1.0, replace(FRESH, epochs=1)), (0.2, replace(GOING_ON, epochs=1))
"""The share of the replies made by rule that each round has. People's are all in both."""


class Material:
    def __init__(self, data: Path) -> None:
        self._data = data
        entries = json_lines(data / "webnlg", "train.jsonl")
        self._webnlg = [e for e in entries if all(_is_taught(t[1]) for t in e["triples"])]
        triples = {tuple(triple) for entry in self._webnlg for triple in entry["triples"]}
        facts = _facts(TripleFile(data_file(data / "opendialkg", "opendialkg_triples.txt")))
        concepts = _facts(TripleFile(data_file(data / "conceptnet", "assertions_english.csv")))
        self._graphs = {
            "opendialkg": Graph(facts),
            "films": Graph(fact for fact in facts if fact.relation in OF_FILMS),
            "webnlg": Graph(Fact(spaced(h), r, spaced(t)) for h, r, t in sorted(triples)),
            "invented": Graph(_facts(invented_triples())),
            "conceptnet": Graph(concepts),
        }
        talks = read_conversations(data_file(data / "dailydialog", "train.jsonl"))
        talks += read_conversations(data_file(data / "opendialkg", "train.csv"))
        turns = (turn.text for talk in talks for turn in talk)
        self._chatter = [t for t in turns if len(t) < 50 and "?" not in t and "hank" not in t]

    def lessons(self, split: str, share: float, random: Random) -> dict[str, list[Lesson]]:
        examples = read_examples(data_file(self._data / "opendialkg", f"{split}.csv"))
        briefs = [brief_of(e.dialogue, [e.path]) for e in examples if e.dialogue]
        asking = [b for b in briefs if want_of(b) not in (Want.TRUTH, Want.THANKS, Want.NOTHING)]
        several = [
            self._graphs["opendialkg"].with_siblings(
                brief, random.choice((2, 2, 3, 3, 4, 5)), random
            )
            for brief in random.sample(asking, int(WITH_SIBLINGS * share))
        ]
        made_up = [
            self._graphs[name].brief(self._chatter, random)
            for name, count in MADE_UP.items()
            for _ in range(int(count * share))
        ]
        entries = self._webnlg if split == "train" else []
        return {
            "people's replies": list(
                filter(None, (opendialkg_lesson(e, random) for e in examples))
            ),
            "people's sentences": list(webnlg_lessons(entries, self._chatter, random)),
            "real turns": [framed(b, random) for b in random.sample(briefs, int(FRAMED * share))],
            "siblings": [framed(brief, random) for brief in several],
            "made-up turns": [framed(brief, random) for brief in made_up],
        }


def _is_taught(relation: str) -> bool:
    return not any(part in relation.lower() for part in UNSEEN)


def _facts(triples: Iterable[Triple]) -> list[Fact]:
    return [Fact(t.head.name, t.relation, t.tail.name) for t in triples if _is_taught(t.relation)]


def taught(start: Writer | str, material: Material, number: int) -> Writer:
    share, schedule = ROUNDS[number]
    parts = material.lessons("train", share, Random(number + 1))
    print({name: len(part) for name, part in parts.items()}, flush=True)
    lessons = list(chain(*parts.values()))
    held_out = list(chain(*material.lessons("valid", 0.03, Random(0)).values()))
    device = choose_device("auto")
    writer = teach(start, lessons, held_out, schedule, about=ABOUT, device=device, report=print)
    return Writer(writer.card.model_copy(update={"closings": CLOSINGS}), writer.adapter)


def main(data: Path, output: Path) -> None:
    material = Material(data)
    taught(taught(DEFAULT_BASE, material, 0), material, 1).save(output)


if __name__ == "__main__":
    typer.run(main)
