"""The time of a reply, beside plain transformers `generate` on flan-t5-small, in one run.

    python -m benchmarks.generator.speed DATA/opendialkg WORK

`generate` runs the same weights on the same prompt, so it writes as much. The ways take turns on
each dialogue, so that any other load falls on all alike.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np
import torch
import typer

from attnio import AttnIO
from attnio.registry import GENERATOR
from attnio.replies.briefing import brief_of
from attnio.replies.generators.tuned import TunedGenerator
from attnio.replies.replier import worded
from attnio.writing.base import base_model, base_tokenizer
from attnio.writing.prompts import REPLY_TOKENS, Prompt, Vocabulary
from attnio.writing.slots import Slots
from attnio.writing.writer import Writer
from benchmarks.data import data_file
from benchmarks.latency import one_for_each_conversation
from loaders.records import Example

WARM_UP = 10


def with_transformers(writer: Writer, tuned: TunedGenerator) -> Callable[[Example], object]:
    tokenizer = base_tokenizer(writer.card.base)
    model = base_model(writer.card.base, tokenizer)
    writer.adapter.merge_into(model)
    vocabulary = Vocabulary(tokenizer.backend_tokenizer)

    def generate(example: Example) -> object:
        brief = brief_of(example.dialogue, [example.path])
        prompt = replace(Prompt.of(brief, Slots.of(brief)), closing=tuned.closing(brief))
        ids = torch.tensor([vocabulary.ids(vocabulary.source(prompt))])
        return model.generate(ids, max_new_tokens=REPLY_TOKENS, do_sample=False)

    return generate


def main(data: Path, work: Path, count: int = 100) -> None:
    writer = Writer.load(GENERATOR.shipped_folder)
    tuned = TunedGenerator(GENERATOR.shipped, writer, "cpu")
    with AttnIO(work / "home", db="", device="cpu") as io:
        if not io.stats().facts:
            io.load(data_file(data, "opendialkg_triples.txt"))
        ways: dict[str, Callable[[Example], object]] = {
            "transformers generate": with_transformers(writer, tuned),
            "written and checked": lambda e: worded(brief_of(e.dialogue, [e.path]), [tuned]),
            "respond, with ranking": lambda e: io.respond([turn.text for turn in e.dialogue]),
        }
        times: dict[str, list[float]] = {name: [] for name in ways}
        for example in one_for_each_conversation(data_file(data, "test.csv"), WARM_UP + count):
            for name, way in ways.items():
                began = perf_counter()
                way(example)
                times[name].append(1000 * (perf_counter() - began))
    for name, taken in times.items():
        print(name, "median and p95, ms:", np.percentile(taken[WARM_UP:], [50, 95]).round())


if __name__ == "__main__":
    typer.run(main)
