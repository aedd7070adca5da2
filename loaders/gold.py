"""What the dialogue and question readers share: gold paths, groups, and JSON's errors."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from pydantic import ValidationError

from loaders.cells import RowError, clean_name, plain_relation
from loaders.records import Example, GoldStep, Utterance


def group_of(dialogue: Iterable[Utterance]) -> str:
    text = "\0".join(utterance.text for utterance in dialogue)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def path_example(
    group: str,
    dialogue: Sequence[Utterance],
    triples: Sequence[tuple[str, str, str]],
    reply: str | None,
) -> Example:
    path = tuple(
        GoldStep(clean_name(start), *plain_relation(clean_name(relation)), clean_name(end))
        for start, relation, end in triples
    )
    return Example(group, tuple(dialogue), path[0].start, path, (path[-1].end,), reply)


def explained(error: ValidationError) -> RowError:
    """Pydantic's first complaint, with where in the JSON it is."""
    first = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    problem = first["msg"][0].lower() + first["msg"][1:].replace("at line 1 column", "at column")
    return RowError(f"in {place.lstrip('.')}, {problem}" if place else problem)
