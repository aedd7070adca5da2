"""Set examples aside for judging a model by."""

from collections.abc import Callable, Sequence
from random import Random

from graph_store.errors import InvalidInputError
from loaders.records import Example

HELD_OUT = 0.1
MOST_HELD_OUT = 1_000


def split(
    examples: Sequence[Example], seed: int, known: Callable[[str], bool] = lambda group: False
) -> tuple[list[Example], list[Example]]:
    """Hold out a share of whole conversations, taking first those that aren't `known` already."""
    if not examples:
        return [], []
    groups = list(dict.fromkeys(example.group for example in examples))
    if len(groups) < 2:
        raise InvalidInputError(
            "These examples are all from one conversation, so none can be held out to judge the "
            "new model by. Add more, or give --valid."
        )
    wanted = max(1, round(len(groups) * min(HELD_OUT, MOST_HELD_OUT / len(examples))))
    fresh = [group for group in groups if not known(group)]
    pool = fresh if len(fresh) > 1 else groups
    held = set(Random(seed).sample(pool, min(wanted, len(pool) // 2)))
    taught = [example for example in examples if example.group not in held]
    return taught, [example for example in examples if example.group in held]
