"""Train the weights that the package ships.

    python -m benchmarks.ship DATA WORK OUTPUT

DATA has the folders opendialkg, conceptnet, dailydialog and webnlg. MetaQA is left out on purpose.
"""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
import typer

from attnio.model.config import Config
from attnio.model.encoder import Encoder, choose_device
from attnio.starter import STARTER
from attnio.training.commonsense import joining_facts
from attnio.training.curriculum import Curriculum
from attnio.training.locating import locate
from attnio.training.loop import Schedule
from attnio.training.made_up import made_up
from attnio.training.presets import Preset
from attnio.training.run import fresh_model, teach
from benchmarks.data import data_file, loaded_store
from benchmarks.invented import invented_triples
from graph_store.opening import open_store
from graph_store.records import Term, Triple
from graph_store.store import Store
from loaders.examples import read_conversations, read_examples
from loaders.records import Example, GoldStep, Utterance

ABOUT = "OpenDialKG, DailyDialog, WebNLG, and questions made from five graphs"
CONVERSATIONS = 1_600
ROUNDS = (1.0, Schedule(epochs=6)), (0.5, Schedule(epochs=2, learning_rate=8e-4))
"""How many questions each round makes up. In the second, real dialogues weigh more."""


def _webnlg_entries(data: Path) -> list[dict[str, Any]]:
    with gzip.open(data / "webnlg" / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _plain(name: str) -> str:
    return name.strip('"').replace("_", " ")


def webnlg_store(data: Path, folder: Path) -> Store:
    facts = {tuple(fact) for entry in _webnlg_entries(data) for fact in entry["triples"]}
    terms = {name: Term(_plain(name), _plain(name)) for fact in facts for name in fact[::2]}
    store = open_store(folder)
    store.load("webnlg", (Triple(terms[h], relation, terms[t]) for h, relation, t in sorted(facts)))
    return store


def webnlg_questions(data: Path) -> Iterator[Example]:
    """People's sentences for one fact, with either end turned into a question word."""
    for entry in _webnlg_entries(data):
        if len(entry["triples"]) > 1:
            continue
        [[head, relation, tail]] = entry["triples"]
        ends = _plain(head), _plain(tail)
        for index, text in enumerate(entry["texts"][:2]):
            start, end = ends[::-1] if index else ends
            if start in text and end in text and end not in start:
                question = Utterance("user", text.replace(end, "what", 1).rstrip(". ") + "?")
                step = GoldStep(start, relation, bool(index), end)
                yield Example(head, (question,), start, (step,), (end,))


def curriculum(data: Path, work: Path, encoder: Encoder, share: float, seed: int) -> Curriculum:
    triples = data_file(data / "opendialkg", "opendialkg_triples.txt")
    films = loaded_store(work / "films", triples)
    names = ("assertions_english.csv", "assertions_multilingual.csv")
    both = loaded_store(work / "both", triples, *(data_file(data / "conceptnet", n) for n in names))
    result = Curriculum()
    for name, part in (("train.csv", result.real), ("valid.csv", result.held_out)):
        examples = read_examples(data_file(data / "opendialkg", name))
        # Half are linked with ConceptNet loaded too, where nearly every word names something.
        groups = list(dict.fromkeys(example.group for example in examples))
        for store, half in ((films, set(groups[::2])), (both, set(groups[1::2]))):
            part += locate(store, [example for example in examples if example.group in half])

    talks = read_conversations(data_file(data / "dailydialog", "train.jsonl"))
    chatter = [t.text for talk in talks for t in talk if len(t.text) < 60 and "?" not in t.text]
    everyday = joining_facts(both, talks[:: int(len(talks) / CONVERSATIONS / share)], seed)
    # Some follow an exchange about films, so that everyday talk can take over from it.
    openings = [e.example.dialogue for e in result.real if len(e.example.dialogue) == 2]
    everyday[::4] = [
        replace(example, dialogue=(*opening, example.dialogue[-1]._replace(role="user")))
        for example, opening in zip(everyday[::4], cycle(openings), strict=False)
    ]
    webnlg = webnlg_store(data, work / "webnlg")
    invented = open_store(work / "invented")
    invented.load("invented", invented_triples())
    starter = loaded_store(work / "starter", STARTER)
    graphs = (films, 7_000), (both, 5_000), (webnlg, 2_000), (starter, 3_000), (invented, 6_000)
    for index, (store, count) in enumerate(graphs, seed):
        result.derived += locate(store, made_up(store, encoder, int(count * share), index, chatter))
    result.derived += locate(both, everyday)
    result.derived += locate(webnlg, list(webnlg_questions(data))[:: round(1 / share)])
    return result


def main(data: Path, work: Path, output: Path) -> None:
    torch.manual_seed(0)
    encoder = Encoder(Config.encoder, choose_device("auto"))
    model = replace(fresh_model(Preset(), encoder), trained_on=ABOUT)
    for index, (share, schedule) in enumerate(ROUNDS):
        lessons = curriculum(data, work, encoder, share, 10 * index)
        model = teach(model, encoder, lessons, schedule, print)
    model.save(output)


if __name__ == "__main__":
    typer.run(main)
