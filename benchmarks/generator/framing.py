"""Whole replies by rule: an opening that fits the turn, a statement, and a closing question."""

from dataclasses import replace
from random import Random

from attnio.replies.brief import Brief
from attnio.replies.checking import check
from attnio.replies.wording import wording
from attnio.writing.course import Lesson
from attnio.writing.prompts import Prompt, slotted_facts
from attnio.writing.slots import Slots
from benchmarks.generator.statements import statements, suggestions
from benchmarks.generator.turns import Want, asks_for_more, topic_of, want_of

CLOSINGS = {"": 3, "have": 8, "do": 4, "would": 2, "are": 3, "does": 1, "is": 1}
"""How often each is asked for. Where no such question fits, the lesson is to ask none."""

_SURE = {"": "Sure, {}.", "have": "Sure! {}.", "do": "Sure, {}.", "would": "Of course! {}."}
_KNOW = {"have": "I know that {}.", "do": "Well, {}.", "": "I know {}."}
_OPENINGS: dict[Want, tuple[dict[str, str], str]] = {
    Want.ANSWER: ({}, "{}."),
    Want.TRUTH: ({}, "{}."),
    Want.OPINION: (_KNOW, "I know {}."),
    Want.SUGGESTION: (_SURE, "Sure. {}."),
    Want.INFORMATION: (_SURE, "Sure. {}."),
    Want.NOTHING: ({"": "Did you know that {}?", "would": "Oh, {}.", "are": "I know {}."}, "{}."),
    Want.THANKS: ({"": "You're welcome! Did you know that {}?"}, "You're welcome! {}."),
}
_ANYTHING = {
    "would": "Would you like to know more?",
    "does": "Does that help?",
    "is": "Is there anything else you would like to know?",
}
_QUESTIONS = {
    "work": {
        "have": "Have you {seen} {it}?",
        "do": "Do you know {that}?",
        "would": "Would you like to know more about {it}?",
        "are": "Are you familiar with {it}?",
        "does": "Does that interest you?",
    },
    "maker": {
        "have": "Have you {seen} it?",
        "do": "Do you like {end}?",
        "would": "Would you like to know more about {end}?",
        "are": "Are you a fan of {end}?",
    },
    "genre": {
        "have": "Do you like {genre}?",
        "do": "Do you like {genre}?",
        "are": "Are you interested in {genre}?",
    },
    "liking": {"have": "Are you a fan?", "do": "", "are": "Are you a fan?"},
    "other": {"do": "Do you want to know more?"},
}
_MADE = ("was written by", "was directed by", "stars")
_OF_WORKS = (*_MADE, "has the genre", "was released in")


def framed(brief: Brief, random: Random) -> Lesson:
    slots, want = Slots.of(brief), want_of(brief)
    if not brief.dialogue:  # A set phrase has answered the turn, and the facts follow it.
        return _bare(brief, slots, random)
    [closing] = random.choices(list(CLOSINGS), list(CLOSINGS.values()))
    prompt = replace(Prompt.of(brief, slots), closing=closing)
    offers = suggestions(brief, slots) if want is Want.SUGGESTION else []
    ways = statements(brief, slots, asks_for_more(brief))
    by_closing, usual = _OPENINGS[want]
    question = closing_question(brief, prompt, slots)
    for statement in (*offers, *random.sample(ways, len(ways)), slotted_facts(brief, slots)):
        opened = _opened(by_closing.get(closing, usual), statement)
        for reply in (f"{opened} {question}".strip(), opened):
            if check(brief, slots.fill(reply)) is None:
                return Lesson(prompt, reply)
    return Lesson(prompt, slotted_facts(brief, slots))


def _bare(brief: Brief, slots: Slots, random: Random) -> Lesson:
    prompt, statement = Prompt.of(brief, slots), random.choice(statements(brief, slots, more=False))
    return Lesson(prompt, prompt.facts if check(brief, slots.fill(statement)) else statement)


def _opened(opening: str, statement: str) -> str:
    lead = opening.partition("{}")[0]
    if ". " in statement and opening.endswith("?"):
        return statement
    if lead and not lead.endswith((". ", "! ")):
        statement = statement[0].lower() + statement[1:]
    return opening.format(statement.removesuffix("."))


def closing_question(brief: Brief, prompt: Prompt, slots: Slots) -> str:
    """Empty if none fits. Only talk that is seen to be of films or books gets their words."""
    topic, count = topic_of(prompt), len(brief.paths)
    end = slots.marks[slots.names.index(brief.paths[0][-1].end)]
    kind = _kind_of_end(brief, topic, known=any(end in turn for turn in prompt.turns))
    question = (_ANYTHING | _QUESTIONS[kind]).get(prompt.closing, "")
    if question == _ANYTHING["does"] and want_of(brief) not in (Want.ANSWER, Want.INFORMATION):
        question = ""
    if kind == "maker" and prompt.closing == "have" and not _is_new(brief):
        question = "Have you heard of {end}?"
    several = "either of those" if count == 2 else "any of those"
    return question.format(
        seen={"book": "read", "film": "seen", None: "heard of"}[topic],
        it=several if count > 1 else "it",
        that=several if count > 1 else "that one",
        end="any of them" if count > 1 else end,
        genre="those genres" if count > 1 else "that genre",
    )


def _is_new(brief: Brief) -> bool:
    """Whether the user may not know the work: they asked about it, or the path leads to it."""
    asked = want_of(brief) in (Want.ANSWER, Want.INFORMATION)
    return brief.paths[0][0].reverse or (asked and not brief.paths[0][1:])


def _kind_of_end(brief: Brief, topic: str | None, known: bool) -> str:
    last = brief.paths[0][-1]
    predicate = wording(last.relation).predicate
    if known:
        return "other"
    if predicate == "has the genre" and not last.reverse:
        return "genre"
    if predicate in _OF_WORKS and last.reverse:
        return "work"
    if predicate in _MADE and topic:
        return "maker"
    liking = want_of(brief) is Want.OPINION and "like" in brief.dialogue[-1].text
    return "liking" if liking else "other"
