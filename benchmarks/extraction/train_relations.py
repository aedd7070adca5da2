"""Teach the choice of a known relation, from WebNLG's training split.

python -m benchmarks.extraction.train_relations DATA attnio/extraction/weights
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor

from attnio.extraction.choosing import Scorer
from attnio.extraction.entities import End
from attnio.extraction.evidence import GRAPH_FEATURES
from attnio.extraction.extractor import Matcher
from benchmarks.extraction.webnlg import Text, texts, triples
from graph_store.aliases import normalise
from graph_store.opening import open_store

TEXTS, UNRELATED_TEXTS, EPOCHS, BATCH = 2_500, 750, 10, 64
# In WebNLG, two names in a clause nearly always make a fact. These show that they needn't.
_UNRELATED = (
    "visited,likes,criticised,met,mentioned,praised,sued,ignored,photographed,talked about,"
    "travelled to,complained about,was compared with,dislikes,thanked,apologised to,read about,"
    "was attacked by,returned from,donated money to,argued with,was reviewed by,fears,avoids,"
    "sent a letter to,is older than,was mistaken for,insulted,gave a talk on,was filmed in,"
    "was damaged in,was sold to,competes with,arrived in,was banned in,flew over,was robbed on,"
    "escaped from,was honoured by,laughed at,was cleaned by,borrowed from,spent a week in,watched,"
    "is a critic of,is an enemy of,is a guest of,is a copy of,is the opposite of,rejected,beat"
)


class Lessons(NamedTuple):
    features: Tensor
    said: Tensor
    vectors: Tensor
    right: Tensor  # [lessons, rows]


def _unrelated(train: list[Text]) -> Iterator[Text]:
    for _ in range(UNRELATED_TEXTS):
        one, other = random.sample(random.choice(random.choice(train).facts)[::2], 2)
        third = random.choice(random.choice(train).facts)[0]
        said = random.choice(_UNRELATED.split(","))
        forms = [f"{one} {said} {other}."] * 2 + [
            f"{third} {said} {one} and {other}.",
            f"{one} {said} {third} {random.choice(['in', 'with', 'after', 'near'])} {other}.",
        ]
        yield Text(random.choice(forms), [], "")


def _names(end: End, name: str) -> bool:
    own, other = set(normalise(end.name).split()), set(normalise(name).split())
    return end.name == name if end.node else len(own & other) * 2 >= len(own | other)


def lessons(data: Path) -> Lessons:
    train, matcher, rows = texts(data, "train"), Matcher("cpu"), []
    with TemporaryDirectory() as folder:
        store = open_store(Path(folder))
        store.load("webnlg", triples({fact for text in train for fact in text.facts}))
        for text, facts, _ in (*train[:TEXTS], *_unrelated(train)):
            for reading, found in matcher.matched(store, text):
                ends = reading.head, reading.tail
                # A name that wasn't linked may well be the fact's, spelled another way.
                if found and all(
                    end.node or not (end.word.is_name or end.word.is_value) for end in ends
                ):
                    ways = [
                        {r for h, r, t in facts if _names(a, h) and _names(b, t)}
                        for a, b in (ends, ends[::-1])
                    ]
                    right = [name in way for name in found.names for way in ways]
                    rows.append((found.features, found.said, found.vectors, torch.tensor(right)))
        store.close()
    return Lessons(*map(torch.stack, zip(*rows, strict=True)))


def _loss(scorer: Scorer, batch: Lessons) -> Tensor:
    """Graphs differ, so edges, relations and what is known of their names are hidden by chance."""
    size, rows = batch.right.shape
    features = batch.features.clone()
    for first in (0, GRAPH_FEATURES):
        features[torch.rand(size) < 0.6, :, first : first + GRAPH_FEATURES] = 0
    vectors = batch.vectors * (torch.rand(size, 1, 1) > 0.3)
    kept = torch.rand(size, rows // 2) < 0.3 + 1.2 * torch.rand(size, 1)
    logits = scorer(features, batch.said, vectors).masked_fill(~kept.repeat_interleave(2, 1), -1e4)
    right = batch.right & kept.repeat_interleave(2, 1)
    right = torch.cat([right, ~right.any(1, keepdim=True)], dim=1)
    shares = torch.cat([logits, torch.zeros(size, 1)], dim=1).log_softmax(dim=1)
    return -shares.masked_fill(~right, -1e4).logsumexp(dim=1).mean()


def trained(taught: Lessons) -> Scorer:
    scorer = Scorer(taught.features.size(2))
    optimiser = torch.optim.AdamW(scorer.parameters(), weight_decay=0.1)
    steps = EPOCHS * -(-len(taught.right) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(EPOCHS):
        for chosen in torch.split(torch.randperm(len(taught.right)), BATCH):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(scorer, Lessons(*(part[chosen] for part in taught))))
            optimiser.step()
            schedule.step()
    return scorer


def main(data: Path, folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    save_file(trained(lessons(data)).state_dict(), folder / "relations.safetensors")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
