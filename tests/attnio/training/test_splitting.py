import json

import pytest

from attnio.training.splitting import split
from graph_store.errors import InvalidInputError
from loaders.examples import read_examples
from loaders.records import Example


def examples(*groups):
    return [Example(group, (), None, answers=(str(n),)) for n, group in enumerate(groups)]


def test_no_conversation_is_divided_and_unseen_ones_are_held_out_first():
    every = examples(*"aabbccddeeffgghhiijj")
    taught, held = split(every, 0, known=lambda group: group not in "ij")
    assert {example.group for example in held} in ({"i"}, {"j"})
    assert (len(taught), len(held)) == (18, 2)


def test_one_conversation_is_not_judged_by_itself():
    with pytest.raises(InvalidInputError, match="--valid"):
        split(examples(*"aaa"), 0)


def test_dialogues_that_share_a_greeting_are_still_separate(tmp_path):
    lines = [{"dialogue": ["Hi", "Hello!", f"Who is {n}?"], "answers": ["x"]} for n in range(20)]
    (tmp_path / "talks.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert tuple(map(len, split(read_examples(tmp_path / "talks.jsonl"), 0))) == (18, 2)
