"""Have spaCy's English pipeline label public text, for `train.py` to learn from.

    python -m benchmarks.extraction.teach DATA labelled.jsonl

It needs only spaCy and its en_core_web_md. No text of CaRB, or of WebNLG's dev or test, is read.
"""

import gzip
import json
import random
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from attnio.extraction.splitting import sentences, word_spans

MOST_WORDS = 60


def _lines(file: Path) -> list[Any]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _texts(data: Path, chance: random.Random) -> Iterator[str]:
    for file in (*data.glob("squad/*.json.gz"), *data.glob("tydiqa/english*.json.gz")):
        for article in json.loads(gzip.decompress(file.read_bytes()))["data"]:
            for paragraph in article["paragraphs"]:
                yield paragraph["context"]
                yield from (qa["question"] for qa in paragraph["qas"] if chance.random() < 0.08)
    for entry in chance.sample(_lines(data / "webnlg/train.jsonl.gz"), 4_500):
        yield chance.choice(entry["texts"])
    for entry in chance.sample(_lines(data / "commonsenseqa/train.jsonl.gz"), 1_000):
        yield entry["question"]["stem"]
    for entry in chance.sample(_lines(next(data.glob("dailydialog/train*"))), 600):
        yield from entry["turns"]


def main(data: Path, labelled: Path) -> None:
    spacy = import_module("spacy")
    teacher = spacy.load("en_core_web_md", exclude=["lemmatizer", "attribute_ruler"])
    chance = random.Random(0)
    texts = sorted({sentence for text in _texts(data, chance) for sentence in sentences(text)})
    chance.shuffle(texts)
    split = ([text[start:end] for start, end in word_spans(text)] for text in texts)
    documents = (
        spacy.tokens.Doc(teacher.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))
        for words in split
        if 3 <= len(words) <= MOST_WORDS
    )
    with labelled.open("w", encoding="utf-8") as file:
        for document in teacher.pipe(documents, batch_size=128):
            rows = [(w.text, w.tag_, w.ent_type_, w.dep_, w.head.i) for w in document]
            print(json.dumps(rows), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
