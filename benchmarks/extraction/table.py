"""Precision, recall and F1 of extraction, beside simple baselines, and its speed.

python -m benchmarks.extraction.table DATA dev|test [MOST_TEXTS]
"""

import re
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from attnio.extraction.extractor import Extractor
from attnio.extraction.senses import stem
from attnio.extraction.splitting import sentences
from attnio.linking.mentions import find_mentions, recent_turns
from attnio.replies.english import PREPOSITIONS, past_verb
from attnio.replies.wording import relation_words
from benchmarks.extraction.carb import credit, gold_tuples
from benchmarks.extraction.webnlg import Fact, Text, graph_without, matched, texts, triples
from graph_store.opening import open_store
from graph_store.store import Store

Method = Callable[[str], list[Fact]]


def split_at_verb(text: str) -> list[Fact]:
    """Baseline: what comes before each sentence's first verbs, those verbs, and the rest."""
    found = []
    for words in (sentence.rstrip(" .").split() for sentence in sentences(text)):
        verbs = [
            bool(re.fullmatch("is|are|was|were|ha[sd]|have", w) or past_verb(w)) for w in words
        ]
        if True in verbs[1:]:
            start = end = verbs.index(True, 1)
            while end < len(words) and (verbs[end] or words[end] in PREPOSITIONS):
                end += 1
            head, relation, tail = map(" ".join, (words[:start], words[start:end], words[end:]))
            found.append((head, relation, tail))
    return found


def nearest_words(store: Store, text: str) -> list[Fact]:
    """Baseline: the first entity to each later one, by the relation most like the words before."""
    named = [m for m in find_mentions(store, recent_turns([text])) if m.whole and not m.nested]
    mentions = sorted({m.span: m for m in named}.values(), key=lambda mention: mention.span)
    counts, found = store.relations(), []
    names = {name: set(stem(relation_words(name)).split()) for name in counts if name != "P0"}
    for before, mention in pairwise(mentions):
        said = set(stem(text[before.span[1] : mention.span[0]].lower()).split())
        best = max(names, key=lambda n: (len(names[n] & said) / len(names[n]), counts[n]))
        found.append((mentions[0].node.name, best, mention.node.name))
    return found


def _proposed(extractor: Extractor, store: Store, text: str) -> list[Fact]:
    return [(each.head, each.relation, each.tail) for each in extractor.propose(store, text)]


def _row(label: str, right: float, found: int, recalled: float, gold: int) -> None:
    precision, recall = 100 * right / max(found, 1), 100 * recalled / gold
    f1 = 2 * precision * recall / (precision + recall or 1)
    print(f"| {label} | {precision:.1f} | {recall:.1f} | {f1:.1f} |", flush=True)


def _run(label: str, method: Method, given: list[str]) -> list[list[Fact]]:
    began = time.process_time()
    found = [method(text) for text in given]
    rate = sum(len(sentences(text)) for text in given) / (time.process_time() - began)
    print(f"{label}: {rate:.0f} sentences a second of processor time", file=sys.stderr)
    return found


def _carb(label: str, method: Method, gold: dict[str, list[Fact]]) -> None:
    found = _run(label, method, list(gold))
    right, recalled = map(sum, zip(*map(credit, found, gold.values()), strict=True))
    _row(label, right, sum(map(len, found)), recalled, sum(map(len, gold.values())))


def _webnlg(label: str, method: Method, tested: list[Text], seen: set[str]) -> None:
    pairs = list(zip(_run(label, method, [each.text for each in tested]), tested, strict=True))
    unseen = [pair for pair in pairs if pair[1].category not in seen]
    for name, part in ((label, pairs), (f"{label}, unseen categories", unseen)):
        sizes = sum(len(found) for found, _ in part), sum(len(text.facts) for _, text in part)
        credits: Iterable[tuple[float, ...]] = zip(
            *(matched(f, t.facts) for f, t in part), strict=True
        )
        for match, total in zip(("exact", "partial"), map(sum, credits), strict=False):
            _row(f"{name}, {match}", total, sizes[0], total, sizes[1])


def main(data: Path, split: str, most: int | None = None) -> None:
    train, held_out = texts(data, "train"), texts(data, split)
    tested, seen = held_out[:most], {text.category for text in train}
    with TemporaryDirectory() as folder:
        store = open_store(Path(folder))
        ours = partial(_proposed, Extractor("cpu"), store)
        print("| | Precision | Recall | F1 |\n|---|---|---|---|")
        for name, method in (("AttnIO", ours), ("baseline", split_at_verb)):
            _carb(f"CaRB, {name}", method, gold_tuples(data, split))
            _webnlg(f"WebNLG, empty graph, {name}", method, tested, seen)
        store.load("webnlg", triples(graph_without(train, held_out)))
        for name, method in (("AttnIO", ours), ("baseline", partial(nearest_words, store))):
            _webnlg(f"WebNLG, known names, {name}", method, tested, seen)
        store.close()


if __name__ == "__main__":
    folder, split, *most = sys.argv[1:]
    main(Path(folder), split, *map(int, most))
