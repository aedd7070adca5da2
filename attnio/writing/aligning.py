"""A person's reply as a target that states its facts and passes the check.

People use pronouns and surnames, and name things beside the path. So a reply's statement is cut
short or has a pronoun replaced, until it passes, and then gets back what others of its sentences
can stay.
"""

import re
from collections.abc import Callable, Iterator

from attnio.writing.prompts import sentences
from attnio.writing.slots import SLOT, Slots

_REFERENCE = re.compile(
    r"\b(?:(?:that|this|the) (?:movie|film|book|novel|one|team)(?! " + SLOT + ")"
    r"|(his|her(?= \w)|its|their)|he|she|it|him|her|they)\b(?!')",
    re.IGNORECASE,
)
_QUOTED = re.compile(rf"""["“'‘]({SLOT})([,.]?)["”'’]""")
_BREAK = re.compile(r",? (?:and|as well as|which|but|or|along with)\b|[,;]")
_UNSPACED = re.compile(rf"(?<=[a-z{SLOT[1:-1]}][.!?,])(?=[A-Z{SLOT[1:-1]}])")


def slotted_sentences(reply: str, slots: Slots) -> list[str]:
    """Each with single spaces, a capital and a stop."""
    text = _UNSPACED.sub(" ", _QUOTED.sub(r"\1\2", slots.in_speech(reply)))
    text = re.sub(r" (?=[,.!?])", "", " ".join(text.split()))
    return [_stopped(each[0].upper() + each[1:]) for each in sentences(text) if each]


def aligned(reply: str, slots: Slots, passes: Callable[[str], bool]) -> str | None:
    """None if no repair passes. `passes` is given text with slots."""
    parts = slotted_sentences(reply, slots)
    for first, last, statement in statements(parts, slots):
        if passes(statement):
            for earlier in reversed(parts[:first]):
                statement = _if_passing(f"{earlier} {statement}", passes) or statement
            for later in parts[last:]:
                statement = _if_passing(f"{statement} {later}", passes) or statement
            return statement
    return None


def statements(parts: list[str], slots: Slots) -> Iterator[tuple[int, int, str]]:
    """Each run of sentences that can be made to hold every slot, and the ways to. Longest first."""
    named = [index for index, part in enumerate(parts) if re.search(SLOT, part)]
    runs = [(first, last + 1) for first in named for last in named if first <= last]
    for first, last in sorted(runs, key=lambda run: run[1] - run[0]):
        for text in _shortenings(" ".join(parts[first:last])):
            missing = [mark for mark in slots.marks if mark not in text]
            if not missing:
                yield first, last, text
            elif len(missing) == 1:
                for found in _REFERENCE.finditer(text):
                    name = missing[0] + ("'s" if found[1] else "")
                    yield first, last, text[: found.start()] + name + text[found.end() :]


def _shortenings(text: str) -> Iterator[str]:
    yield text
    for found in reversed(list(_BREAK.finditer(text))):
        if re.search(f"{SLOT}$", text[: found.start()]) and not text.endswith("?"):
            yield _stopped(text[: found.start()])


def _stopped(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence.rstrip(',;:')}."


def _if_passing(text: str, passes: Callable[[str], bool]) -> str | None:
    return text if passes(text) else None
