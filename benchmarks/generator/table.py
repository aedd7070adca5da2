"""The shipped generator beside the plain sentence and a prompted model, given the gold path.

    python -m benchmarks.generator.table DATA/opendialkg/test.csv WORK

A prompted model takes seconds a reply, so the comparison is on every sixth path, and its replies
are kept in WORK.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter

import typer
from sacrebleu.metrics.bleu import BLEU

from attnio.registry import GENERATOR
from attnio.replies.brief import Generator
from attnio.replies.briefing import brief_of
from attnio.replies.checking import check
from attnio.replies.generators.plain import plain_sentence
from attnio.replies.generators.prompted import PromptedGenerator
from attnio.replies.generators.setting import MAX_TIMEOUT, PLAIN
from attnio.replies.generators.tuned import TunedGenerator
from attnio.writing.entailment import Judge
from attnio.writing.evaluation import measure
from attnio.writing.writer import Writer
from attnio.writing.written import Written, with_gold_paths, with_replies
from benchmarks.generator.unseen import JUDGE
from loaders.examples import read_examples
from loaders.records import Example

PROMPTED = "HuggingFaceTB/SmolLM2-135M-Instruct"


def unchecked(examples: Sequence[Example], generator: Generator) -> Iterator[Written]:
    """Each brief's first candidate, whatever it says."""
    for example in examples:
        brief, began = brief_of(example.dialogue, [example.path]), perf_counter()
        text = next(iter(generator.candidates(brief)), "")
        yield Written(brief, text, generator.name, perf_counter() - began, example.reply or "")


def prompted(examples: Sequence[Example], file: Path) -> list[Written]:
    if not file.exists():
        written = unchecked(examples, PromptedGenerator(PROMPTED, timeout=MAX_TIMEOUT))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([(each.text, each.seconds) for each in written]))
    return [
        Written(brief_of(e.dialogue, [e.path]), text, PROMPTED, seconds, e.reply or "")
        for e, (text, seconds) in zip(examples, json.loads(file.read_text()), strict=True)
    ]


def or_plain(reply: Written) -> Written:
    if check(reply.brief, reply.text) is None:
        return reply
    return reply._replace(text=plain_sentence(reply.brief), generator=PLAIN)


def show(name: str, written: Sequence[Written], judge: Judge | None = None) -> None:
    texts, references = [w.text for w in written], [w.reference for w in written]
    interval = BLEU().corpus_score(texts, [references], n_bootstrap=1_000).format(score_only=True)
    print(name, interval, measure(written) | (judge.grade(written) if judge else {}), flush=True)


def main(dialogues: Path, work: Path, every: int = 6) -> None:
    examples = with_replies(read_examples(dialogues))
    generator = TunedGenerator(GENERATOR.shipped, Writer.load(GENERATOR.shipped_folder))
    tuned, plain = (list(with_gold_paths(examples, each)) for each in ([generator], []))
    show("tuned", tuned)
    show("plain", plain)

    judge, sample = Judge(JUDGE), examples[::every]
    asked = prompted(sample, work / f"prompted-{dialogues.name}-{every}.json")
    show("tuned", tuned[::every], judge)
    show("tuned, unchecked", list(unchecked(sample, generator)), judge)
    show("plain", plain[::every], judge)
    show("prompted, unchecked", asked, judge)
    show("prompted, else plain", [or_plain(each) for each in asked], judge)
    show("people", [each._replace(text=each.reference) for each in plain[::every]], judge)


if __name__ == "__main__":
    typer.run(main)
