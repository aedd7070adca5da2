"""Replies to labelled dialogues, from the code that serves, as they are to be measured."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from attnio.ranking.ranker import gold_steps
from attnio.replies.brief import Brief, Generator
from attnio.replies.briefing import brief_of
from attnio.replies.replier import worded
from attnio.schema import MAX_TEXT, MAX_TURNS, Response, Turn
from graph_store.errors import InvalidInputError
from loaders.records import Example


class Written(NamedTuple):
    brief: Brief
    """What the reply says that it states. It has no paths if that is nothing."""
    text: str
    generator: str
    seconds: float
    reference: str


def with_replies(examples: Sequence[Example]) -> list[Example]:
    found = [example for example in examples if example.path and example.reply]
    if not found:
        raise InvalidInputError('No dialogue here has both a "path" and a "reply". Add them.')
    return found


def with_gold_paths(
    examples: Iterable[Example], generators: Sequence[Generator]
) -> Iterator[Written]:
    for example in examples:
        brief, began = brief_of(example.dialogue, [example.path]), perf_counter()
        name, text = worded(brief, generators)
        yield Written(brief, text, name, perf_counter() - began, example.reply or "")


def from_text(
    examples: Iterable[Example], respond: Callable[[list[Turn]], Response]
) -> Iterator[Written]:
    for example in examples:
        turns = [Turn(role=t.role, text=t.text[-MAX_TEXT:]) for t in example.dialogue[-MAX_TURNS:]]
        began = perf_counter()
        response = respond(turns or [Turn(role="user", text="")])
        seconds, reply = perf_counter() - began, response.reply
        paths = [p for p in response.paths if all(step.fact in reply.facts for step in p.steps)]
        brief = brief_of(example.dialogue, map(gold_steps, paths))
        yield Written(brief, reply.text, reply.generator, seconds, example.reply or "")


def percent(hits: Iterable[bool]) -> float:
    counted = list(hits)
    return 100 * sum(counted) / len(counted) if counted else 0.0
