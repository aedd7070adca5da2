"""Train the weights that the package ships.

    python -m benchmarks.ship DATA WORK OUTPUT

DATA has the folders opendialkg, conceptnet, dailydialog and webnlg. MetaQA is left out on purpose.
"""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
import typer

from attnio.model.config import Config
from attnio.model.encoder import Encoder, choose_device
from attnio.starter import STARTER
from attnio.training.commonsense import joining_facts
from attnio.training.curriculum import Curriculum
from attnio.training.lessons import locate
from attnio.training.made_up import made_up
from attnio.training.presets import PRESETS
from attnio.training.run import fresh_model, split, teach
from benchmarks.data import data_file, loaded_store
from graph_store.opening import open_store
from graph_store.records import Term, Triple
from graph_store.store import Store
from loaders.examples import read_conversations, read_examples
from loaders.records import Example, GoldStep, Utterance

ABOUT = "OpenDialKG, DailyDialog, WebNLG, and questions made from four graphs"
CONVERSATIONS = 900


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


def curriculum(data: Path, work: Path, encoder: Encoder) -> Curriculum:
    triples = data_file(data / "opendialkg", "opendialkg_triples.txt")
    films = loaded_store(work / "films", triples)
    both = loaded_store(
        work / "both", triples, data_file(data / "conceptnet", "assertions_english.csv")
    )
    result = Curriculum()
    for name, part in (("train.csv", result.real), ("valid.csv", result.held_out)):
        examples = read_examples(data_file(data / "opendialkg", name))
        # Half are linked with ConceptNet loaded too, where nearly every word names something.
        groups = list(dict.fromkeys(example.group for example in examples))
        for store, half in ((films, set(groups[::2])), (both, set(groups[1::2]))):
            part += locate(store, [example for example in examples if example.group in half])

    talks = read_conversations(data_file(data / "dailydialog", "train.jsonl"))
    webnlg = webnlg_store(data, work / "webnlg")
    starter = loaded_store(work / "starter", STARTER)
    for store, examples in (
        (films, made_up(films, encoder, 5_000, 1)),
        (both, made_up(both, encoder, 4_000, 2)),
        (both, joining_facts(both, talks[:: len(talks) // CONVERSATIONS], 3)),
        (webnlg, made_up(webnlg, encoder, 3_000, 4) + list(webnlg_questions(data))),
        (starter, made_up(starter, encoder, 2_500, 5)),
    ):
        taught, held = split(examples, 0)
        result.derived += locate(store, taught)
        result.held_out += locate(store, held[:100])
    return result


def main(data: Path, work: Path, output: Path) -> None:
    torch.manual_seed(0)
    preset, encoder = PRESETS["default"], Encoder(Config.encoder, choose_device("auto"))
    model = replace(fresh_model(preset, encoder), trained_on=ABOUT)
    teach(model, encoder, curriculum(data, work, encoder), preset.schedule, print).save(output)


if __name__ == "__main__":
    typer.run(main)
