"""Everyday talk with the ConceptNet facts that suit it, for the shipped weights to learn from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from attnio.training.typist import Typist
from benchmarks.data import data_file, json_lines
from loaders.gold import group_of
from loaders.records import Example, GoldStep, Utterance
from loaders.triples import TripleFile

_STATES = "I am {}|I'm so {}|I feel {} today|I've been {} all day|I hate being {}|my son is {}"
_MOODS = "I'm full of {}|I can't stand this {}|so much {} lately|{} is getting to me"
_PLANS = """I want to {}|I need to {}|I'm going to {} later|we should {} this weekend|time to {}
|my wife wants to {}|I have to {} tomorrow|I'd love to {}|I'm about to {}"""
_THINGS = """I need a {}|I just bought a {}|I lost my {}|I'm looking for a {}|my {} is gone
|I want to buy my friend a {}|we have run out of {}|I love {}|I need to get some {}|I saw a {}"""
_REMARKS = {
    "CausesDesire": _MOODS,
    "Causes": f"{_PLANS}|{_MOODS}",
    "HasPrerequisite": _PLANS,
    "HasSubevent": _PLANS,
    "MotivatedByGoal": _PLANS,
    "AtLocation": _THINGS,
    "UsedFor": _THINGS,
    "HasProperty": _THINGS,
    "CapableOf": _THINGS,
}
AFTER_FILMS = 0.4


def _example(text: str, start: str, answer: str, path: tuple[GoldStep, ...] = ()) -> Example:
    dialogue = (Utterance("user", text),)
    return Example(group_of(dialogue), dialogue, start, path, (answer,))


def remarks(data: Path, count: int, random: Random) -> list[Example]:
    """Statements that ask nothing, each with a practical fact about its subject."""
    triples = TripleFile(data_file(data / "conceptnet", "assertions_english.csv"))
    facts = [fact for fact in triples if fact.relation in _REMARKS]
    # Feelings are few among the facts, and many among remarks.
    weights = [fact.weight * (4 if fact.relation == "CausesDesire" else 1) for fact in facts]
    typist, examples = Typist(random), []
    for fact in random.choices(facts, weights, k=count):
        start, end = fact.head.name, fact.tail.name
        felt = fact.relation.startswith("Causes") and start.endswith(("y", "ed", "old"))
        forms = _STATES if felt and " " not in start else _REMARKS[fact.relation]
        text = random.choice(forms.split("|")).strip().format(start)
        text = typist.turn(text).replace("?", ".")
        examples.append(_example(text, start, end, (GoldStep(start, fact.relation, False, end),)))
    return examples


def puzzles(data: Path, count: int, random: Random) -> list[Example]:
    """CommonsenseQA's questions, which people wrote around a concept and one of its neighbours."""
    examples = []
    for row in random.sample(json_lines(data / "commonsenseqa", "train.jsonl"), count):
        asked = row["question"]
        [answer] = [each["text"] for each in asked["choices"] if each["label"] == row["answerKey"]]
        examples.append(_example(asked["stem"], asked["question_concept"], answer))
    return examples


def after(
    talks: Sequence[tuple[Utterance, ...]], examples: Sequence[Example], random: Random
) -> list[Example]:
    """The examples, with some last turns moved behind other talk, which they then take over."""
    answered = [talk for talk in talks if len(talk) in (2, 4) and talk[-1].role == "assistant"]
    return [
        replace(each, dialogue=(*random.choice(answered), each.dialogue[-1]._replace(role="user")))
        if random.random() < AFTER_FILMS
        else each
        for each in examples
    ]
