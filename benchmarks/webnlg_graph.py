"""WebNLG as a graph, with its sentences turned into questions."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import json_lines
from graph_store.records import Term, Triple
from loaders.records import Example, GoldStep, Utterance


def _plain(name: str) -> str:
    return name.strip('"').replace("_", " ")


def webnlg_triples(data: Path) -> Iterator[Triple]:
    entries = json_lines(data / "webnlg", "train.jsonl")
    facts = {tuple(fact) for entry in entries for fact in entry["triples"]}
    terms = {name: Term(_plain(name), _plain(name)) for fact in facts for name in fact[::2]}
    return (Triple(terms[head], relation, terms[tail]) for head, relation, tail in sorted(facts))


def webnlg_questions(data: Path) -> Iterator[Example]:
    """People's sentences for one fact, with either end turned into a question word."""
    for entry in json_lines(data / "webnlg", "train.jsonl"):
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
