"""Train the weights that the package ships.

    python -m benchmarks.ship DATA WORK OUTPUT

DATA has the folders opendialkg, conceptnet, dailydialog, commonsenseqa and webnlg. MetaQA is left
out on purpose.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
import typer

from attnio.model.config import Config
from attnio.model.encoder import Encoder, choose_device
from attnio.starter import STARTER
from attnio.training.commonsense import joining_facts
from attnio.training.curriculum import Curriculum
from attnio.training.locating import Located, locate
from attnio.training.loop import Schedule, meet_halfway
from attnio.training.made_up import made_up
from attnio.training.presets import Preset
from attnio.training.run import fresh_model, teach
from benchmarks.data import both_graphs, data_file, loaded_store
from benchmarks.everyday import after, puzzles, remarks
from benchmarks.invented import common_triples, invented_triples
from benchmarks.webnlg_graph import webnlg_questions, webnlg_triples
from graph_store.opening import open_store
from graph_store.records import Triple
from graph_store.store import Store
from loaders.examples import read_conversations, read_examples
from loaders.triples import TripleFile

ABOUT = "OpenDialKG, DailyDialog, CommonsenseQA, WebNLG, and questions made from several graphs"
CONVERSATIONS = 2_000
SPELLINGS = 6
"""How many graphs are made from the common relations, each with other names for them."""
ROUNDS = (
    (1.0, 0.4, Schedule(epochs=8, patience=8)),
    (0.25, 0.5, Schedule(epochs=2, learning_rate=6e-4)),
)
"""How many examples each round makes up, and what share of them an epoch draws."""


def _store(folder: Path, triples: Iterable[Triple]) -> Store:
    store = open_store(folder)
    store.load(folder.name, triples)
    return store


def _dialogues(data: Path, split: str, stores: tuple[Store, Store]) -> Iterator[Located]:
    """Half are linked with ConceptNet loaded too, where nearly every word names something."""
    examples = read_examples(data_file(data / "opendialkg", f"{split}.csv"))
    groups = list(dict.fromkeys(example.group for example in examples))
    for index, store in enumerate(stores):
        half = set(groups[index::2])
        yield from locate(store, [example for example in examples if example.group in half])


def curriculum(data: Path, work: Path, encoder: Encoder, scale: float, seed: int) -> Curriculum:
    films = loaded_store(work / "films", data_file(data / "opendialkg", "opendialkg_triples.txt"))
    both, random = both_graphs(data, work), Random(seed)
    real, held_out = (list(_dialogues(data, split, (films, both))) for split in ("train", "valid"))

    talks = read_conversations(data_file(data / "dailydialog", "train.jsonl"))
    everyday = joining_facts(both, encoder, random.sample(talks, int(scale * CONVERSATIONS)), seed)
    everyday += remarks(data, int(scale * 2_000), random)
    film_talk = [each.example.dialogue for each in real]
    derived = locate(both, after(film_talk, everyday, random))
    asked = puzzles(data, int(scale * 3_000), random)
    derived += locate(both, after(film_talk, asked, random), hops=1)

    webnlg = _store(work / "webnlg", webnlg_triples(data))
    derived += locate(webnlg, list(webnlg_questions(data))[:: round(1 / scale)])
    chatter = [t.text for talk in talks for t in talk if len(t.text) < 60 and "?" not in t.text]
    graphs = [(films, 9_000), (both, 7_000), (webnlg, 2_000)]
    graphs += [(_store(work / "starter", TripleFile(STARTER)), 3_000)]
    graphs += [(_store(work / "invented", invented_triples()), 7_000)]
    graphs += [(_store(work / f"common{n}", common_triples(n)), 4_500) for n in range(SPELLINGS)]
    for index, (store, count) in enumerate(graphs, seed):
        derived += locate(store, made_up(store, encoder, int(scale * count), index, chatter))
    return Curriculum(real, derived, held_out)


def main(data: Path, work: Path, output: Path) -> None:
    torch.manual_seed(0)
    encoder = Encoder(Config.encoder, choose_device("auto"))
    model = replace(fresh_model(Preset(), encoder), trained_on=ABOUT)
    for index, (scale, share, schedule) in enumerate(ROUNDS):
        earlier = deepcopy(model.network)
        lessons = replace(curriculum(data, work, encoder, scale, 20 * index), share=share)
        model = teach(model, encoder, lessons, schedule, print)
    # The first round follows questions better, and the second open talk.
    meet_halfway(model.network, earlier)
    model.save(output)


if __name__ == "__main__":
    typer.run(main)
