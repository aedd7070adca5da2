"""Teach the parser from the labels of `teach.py`.

python -m benchmarks.extraction.train labelled.jsonl attnio/extraction/weights [MINUTES]
"""

import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy

from attnio.extraction.network import Network, shapes_of
from attnio.extraction.word_vectors import WordVectors

BATCH_WORDS = 500
HELD_OUT = 600
RATE = 2.5e-3


class Lesson(NamedTuple):
    vectors: Tensor
    shapes: Tensor
    tags: Tensor
    kinds: Tensor
    roles: Tensor
    heads: Tensor


def _lesson(rows: list[Any], read: WordVectors, labels: dict[str, list[str]]) -> Lesson:
    words, *columns, heads = zip(*rows, strict=True)
    tags, kinds, roles = (
        torch.tensor([names.index(label) for label in column])
        for names, column in zip(labels.values(), columns, strict=True)
    )
    return Lesson(read(words).half(), shapes_of(words), tags, kinds, roles, torch.tensor(heads))


def _batches(lessons: list[Lesson]) -> list[list[Lesson]]:
    by_length = defaultdict(list)
    for lesson in random.sample(lessons, len(lessons)):
        by_length[len(lesson.tags)].append(lesson)
    batches = [
        group[first : first + BATCH_WORDS // length]
        for length, group in by_length.items()
        for first in range(0, len(group), BATCH_WORDS // length)
    ]
    return random.sample(batches, len(batches))


def _outputs(network: Network, batch: list[Lesson]) -> list[tuple[Tensor, Tensor]]:
    """Scores and right answers for tags, kinds, roles and heads."""
    gold = Lesson(*map(torch.stack, zip(*batch, strict=True)))
    scores = network(gold.vectors.float(), gold.shapes)
    found = scores.tags, scores.kinds, network.roles(scores.states, gold.heads), scores.arcs
    return [(a.flatten(0, 1), b.flatten()) for a, b in zip(found, gold[2:], strict=True)]


@torch.no_grad()
def _agreement(network: Network, lessons: list[Lesson]) -> list[float]:
    right = [
        torch.stack([scores.argmax(1) == gold for scores, gold in _outputs(network, batch)])
        for batch in _batches(lessons)
    ]
    return [round(share, 3) for share in torch.cat(right, 1).float().mean(1).tolist()]


def main(labelled: Path, folder: Path, minutes: float) -> None:
    random.seed(0)
    torch.manual_seed(0)
    rows = [json.loads(line) for line in labelled.read_text("utf-8").splitlines()]
    labels = {
        name: sorted({word[column] for sentence in rows for word in sentence})
        for column, name in enumerate(("tags", "kinds", "roles"), 1)
    }
    read = WordVectors()
    lessons = [_lesson(sentence, read, labels) for sentence in rows]
    network = Network(lessons[0].vectors.size(1), *map(len, labels.values()))
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.95), fused=True)
    began, done = time.monotonic(), 0.0
    while done < 1:
        network.train()
        for batch in _batches(lessons[HELD_OUT:]):
            if (done := (time.monotonic() - began) / (60 * minutes)) >= 1:
                break
            optimiser.param_groups[0]["lr"] = RATE * min(done * 50, 1 - done)
            losses = [cross_entropy(*pair, reduction="sum") for pair in _outputs(network, batch)]
            optimiser.zero_grad()
            loss = torch.stack(losses) @ torch.tensor([0.5, 0.3, 0.7, 1]) / BATCH_WORDS
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step()
        print("tags, kinds, roles, heads", _agreement(network.eval(), lessons[:HELD_OUT]))
        weights = {name: weight.half() for name, weight in network.state_dict().items()}
        save_file(weights, folder / "parser.safetensors", {"labels": json.dumps(labels)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]) if sys.argv[3:] else 14)
