"""Lessons from what people wrote: OpenDialKG's replies and WebNLG's sentences.

The check lets a reply praise a film or say that it has read a book. The shipped generator can
know neither, so its lessons are held to more than the check.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from attnio.replies.brief import Brief
from attnio.replies.briefing import brief_of
from attnio.replies.checking import check
from attnio.replies.english import word_set
from attnio.writing.aligning import aligned
from attnio.writing.course import Lesson
from attnio.writing.prompts import Prompt, closing_of, sentences
from attnio.writing.slots import SLOT, Slots
from benchmarks.generator.domains import dialogue_for
from benchmarks.generator.framing import CLOSINGS, closing_question
from benchmarks.generator.statements import bare_noun, is_unique
from benchmarks.generator.turns import Want, asks_for_more, topic_of, want_of
from loaders.records import Example, GoldStep

_STATING = word_set(
    "a an the and is was in by of with which who whose s from for to at has where on it"
    " wrote written directed stars starred starring released came out plays played located"
)
_OFFERING = word_set(
    "sure course certainly absolutely i you would might may recommend suggest like enjoy if try"
    " check some are"
)
_ASKING = word_set(
    "have do would are you to like know more hear heard of it that one about familiar with"
    " interested in a fan anything else genre this ever"
)
_TOPICAL = {
    "book": word_set("book books novel read author"),
    "film": word_set("movie movies film seen watched watch see"),
    None: frozenset[str](),
}
_ARTICLE = re.compile(rf"\b[Tt]he (?={SLOT}(?:[.,']| \w+s\b))")
"""Whether a name takes `the` can't be told from its slot."""
_CLUMSY = re.compile(
    rf"\b(an?|is starring|has genre|which is|was on|starred on) {SLOT}|{SLOT},? {SLOT}"
    rf"|{SLOT} (written|starring|directed by|released) |{SLOT}, (was|is) |[Tt]he {SLOT}[.,]"
    rf"|(?<!of ){SLOT} is {SLOT}|^That|^The {SLOT}|\b(are|was|is) [.,]|also\.|\.\.|[a-z] [A-HJ-Z]"
    r"|\bI (like|enjoy|would like)|\bi\b|\bor\b"
)


def opendialkg_lesson(example: Example, random: Random) -> Lesson | None:
    brief = brief_of(example.dialogue, [example.path])
    slots = Slots.of(brief)
    prompt = Prompt.of(brief, slots)
    requested = want_of(brief) in (Want.SUGGESTION, Want.INFORMATION)
    words = _STATING | (_OFFERING if requested else {"i", "know", "that"})
    words |= _TOPICAL[topic_of(prompt)] | ({"also"} if asks_for_more(brief) else set())
    reply = aligned(example.reply or "", slots, lambda text: _is_sound(brief, prompt, text, words))
    return _closed(brief, prompt, reply, random) if reply and brief.dialogue else None


def webnlg_lessons(
    entries: Sequence[dict[str, Any]], chatter: Sequence[str], random: Random
) -> Iterator[Lesson]:
    """Each entry whose facts make a path, as the answer to a question about its start."""
    for entry in entries:
        facts = [[spaced(part) for part in t] for t in entry["triples"]]
        if not (path := _path(facts)):
            continue
        # Writers say `the architect of`, where the fact doesn't say that there is only one.
        shared = [noun for noun in map(bare_noun, path) if noun and not is_unique(noun)]
        brief = brief_of([], [path])
        brief = replace(brief, dialogue=dialogue_for(brief, chatter, random, Want.ANSWER))
        slots = Slots.of(brief)
        prompt = Prompt.of(brief, slots)
        for text in entry["texts"]:
            reply = _ARTICLE.sub("", " ".join(slots.in_speech(text).split()))
            if any(noun.split()[-1] in reply for noun in shared):
                continue
            if reply.endswith(".") and _is_sound(brief, prompt, reply, _STATING):
                yield _closed(brief, prompt, reply, random)
                break


def spaced(name: str) -> str:
    return name.strip('"').replace("_", " ")


def _path(facts: list[list[str]]) -> list[GoldStep]:
    steps = [GoldStep(head, relation, False, tail) for head, relation, tail in facts]
    if len(steps) != 2:
        return steps if len(steps) == 1 else []
    first, second = sorted(steps, key=lambda step: step.end not in (s.start for s in steps))
    if first.start == second.start:
        first = GoldStep(first.end, first.relation, True, first.start)
    return [first, second] if first.end == second.start else []


def _closed(brief: Brief, prompt: Prompt, reply: str, random: Random) -> Lesson:
    """A reply with no question of its own is given one as often as any other."""
    if closing := closing_of(reply):
        return Lesson(replace(prompt, closing=closing), reply)
    [closing] = random.choices(list(CLOSINGS), list(CLOSINGS.values()))
    prompt, slots = replace(prompt, closing=closing), Slots.of(brief)
    longer = f"{reply} {closing_question(brief, prompt, slots)}".strip()
    return Lesson(prompt, reply if check(brief, slots.fill(longer)) else longer)


def _is_sound(brief: Brief, prompt: Prompt, reply: str, stating: frozenset[str]) -> bool:
    *before, last = sentences(reply)
    if closing_of(reply) in CLOSINGS and closing_of(reply):
        if not _words(last) <= _ASKING | _TOPICAL[topic_of(prompt)] or len(last.split()) < 4:
            return False
    else:
        before.append(last)
    statement = " ".join(before)
    if (
        "?" in statement
        or _CLUMSY.search(reply)
        or not _words(statement) <= stating | _words(prompt.facts)
    ):
        return False
    idle = [part for part in before if not re.search(SLOT, part)]
    if any(part[:-1] not in ("Sure", "Of course", "Certainly", "Absolutely") for part in idle):
        return False
    return check(brief, Slots.of(brief).fill(reply)) is None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))
