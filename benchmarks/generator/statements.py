"""Ways to state a brief's facts, with slots. A way that is listed twice is twice as likely.

The wordings of the common relations follow those that OpenDialKG's speakers use most.
"""

from collections.abc import Sequence

from attnio.replies import english
from attnio.replies.brief import Brief
from attnio.replies.sentences import path_sentence
from attnio.replies.wording import wording
from attnio.writing.prompts import slotted_facts
from attnio.writing.slots import MARKS, Slots
from loaders.records import GoldStep

# The relation's plain predicate: what its head can be said to do, and what its tail can.
_SPOKEN = {
    "was written by": ("was written by|was written by|is written by", "wrote"),
    "was directed by": ("was directed by", "directed"),
    "stars": ("stars", "starred in|starred in|starred in|was in"),
    "has the genre": ("is in the {o} genre", ""),
    "was released in": ("was released in|was released in|came out in", ""),
    "was composed by": ("was composed by", "composed"),
    "has had the player": ("has had the player", "has played for"),
    "coached the team": ("coached", "was coached by"),
    "owns the team": ("owns", "is owned by"),
    "is owned by": ("is owned by", "owns"),
    "has been home to": ("has been home to", "has lived in"),
    "appeared in the film": ("appeared in", ""),
    "is followed in its series by": ("is followed by", "follows"),
    "has the celebrity friend": ("is friends with", "is friends with"),
}
_UNIQUE = english.word_set(
    "address ceo chairman chancellor city class country county district father ground headquarters"
    " hometown leader location manager mayor mother motto name nationality origin position"
    " president region religion state title venue winner zone"
)
_AGAIN = english.word_set("composed directed starred stars wrote")
"""Verbs that `also` can go with, in answer to `what else`."""
_PLURAL = {"is": "are", "was": "were"}
_LIKEWISE = {"has the genre": "is", "was released in": "was"}
_TOGETHER = ("stars", "was written by")


def statements(brief: Brief, slots: Slots, more: bool) -> list[str]:
    """`more` if the turn asks for another. Not all of these pass the check."""
    path = brief.paths[0]
    mark = dict(zip(slots.names, slots.marks, strict=True))
    ends = [mark[sibling[-1].end] for sibling in brief.paths]
    if len(path) == 1:
        found = _one_step(path[0], mark[path[0].start], ends, more)
    elif len(path) == 2 and path[0].start != path[1].end:
        found = _two_steps(path, mark[path[0].start], mark[path[0].end], ends)
    else:
        found = []
    return [f"{text}." for text in found] or [slotted_facts(brief, slots)]


def suggestions(brief: Brief, slots: Slots) -> list[str]:
    """The last entity, offered as something to try."""
    (first, *rest), end = brief.paths[0], slots.marks[-1]
    if brief.paths[1:] or rest[1:] or not (rest or [first])[0].reverse:
        return []
    if wording(first.relation).predicate != "has the genre":
        return []
    start, middle = slots.marks[0], slots.marks[1]
    if not rest:
        return [f"You might like {end}, which is in the {start} genre."]
    if rest[0].relation != first.relation:
        return []
    return [f"If you like {start}, you might enjoy {end}, which is also in the {middle} genre."]


def _one_step(step: GoldStep, start: str, ends: Sequence[str], more: bool) -> list[str]:
    ways = _from_start(step, several=bool(ends[1:]))
    if ways:
        said = [_also(way) if more and way.split()[1] in _AGAIN else way for way in ways]
        return [way.format(s=start, o=_listed(ends)) for way in said]
    if not step.reverse or (ends[1:] and wording(step.relation).active):
        return []
    backs = _from_start(GoldStep(step.end, step.relation, False, step.start))
    agreeing = [_for_several(way) if ends[1:] else way for way in backs]
    return [way.format(s=_listed(ends), o=start) for way in agreeing if way]


def _two_steps(path: Sequence[GoldStep], start: str, middle: str, ends: Sequence[str]) -> list[str]:
    first, second = path
    if not any(_is_reworded(step) for step in path):
        return []
    said, then = wording(first.relation), wording(second.relation)
    again = first.relation == second.relation and first.reverse != second.reverse
    openings = _one_step(first, start, [middle], more=False)
    if again and first.reverse and said.predicate in _TOGETHER:
        return [f"{opening} with {_listed(ends)}" for opening in openings]
    pronoun = (said.head_pronoun if first.reverse else said.tail_pronoun) or (
        then.tail_pronoun if second.reverse else then.head_pronoun
    )
    ways = [_also(way) if again else way for way in _from_start(second, bool(ends[1:]))]
    if again and not ways and (verb := _LIKEWISE.get(said.predicate)):
        return [f"{openings[0]}, and so {_PLURAL[verb] if ends[1:] else verb} {_listed(ends)}"]
    ways = [way for way in ways if way.startswith("{s}")]
    leaning = [way for way in ways if way.startswith("{s} ")]
    found = []
    for opening in openings:
        if opening.startswith(f"{middle} ") and leaning:
            found += [opening + way.format(s=" and", o=_listed(ends)) for way in leaning]
        elif pronoun and ways and opening.endswith(middle):
            relatives = [way.replace("{s}'s", "whose") for way in ways]
            found += [f"{opening}, {way.format(s=pronoun, o=_listed(ends))}" for way in relatives]
        else:
            found += [f"{opening}, and {text}" for text in _one_step(second, middle, ends, False)]
    return found


def _from_start(step: GoldStep, several: bool = False) -> list[str]:
    """Clauses with the step's start as the subject `{s}`, and its end or ends as `{o}`."""
    said = wording(step.relation)
    if said.predicate in _SPOKEN:
        if several and said.predicate == "has the genre" and not step.reverse:
            return ["{s}'s genres include {o}"]
        predicates = filter(None, _SPOKEN[said.predicate][step.reverse].split("|"))
        return [f"{{s}} {way}" if "{o}" in way else f"{{s}} {way} {{o}}" for way in predicates]
    if noun := bare_noun(step):
        return _with_noun(noun, step.reverse, several)
    if step.reverse:
        return []  # Its active verb is a word that the model isn't given.
    plain = _plain(step)
    whole = plain == f"{MARKS[0]} {said.predicate} {MARKS[1]}" and "{" not in plain
    return [f"{{s}} {said.predicate} {{o}}"] if whole and not (several and " the " in plain) else []


def _with_noun(noun: str, reverse: bool, several: bool) -> list[str]:
    """`The supplier` would say that there is no other, so most nouns get `a`."""
    if several and not reverse:
        return [] if " of " in noun else [f"{{s}}'s {english.plural(noun)} include {{o}}"]
    if is_unique(noun):
        return [f"{{s}} is the {noun} of {{o}}" if reverse else f"{{s}}'s {noun} is {{o}}"]
    holder, owner = ("{s}", "{o}") if reverse else ("{o}", "{s}")
    return [f"{holder} is {english.indefinite(noun)} {noun} of {owner}"]


def is_unique(noun: str) -> bool:
    return noun.partition(" of ")[0].split()[-1].lower() in _UNIQUE


def _plain(step: GoldStep) -> str:
    head, tail = (step.end, step.start) if step.reverse else (step.start, step.end)
    sentence = path_sentence([GoldStep(head, step.relation, False, tail)])
    return Slots([head, tail]).in_facts(sentence).removesuffix(".")


def bare_noun(step: GoldStep) -> str | None:
    """The noun of `X has the noun Y`, which nobody would say."""
    noun = wording(step.relation).noun
    return noun if _plain(step) == f"{MARKS[0]} has the {noun} {MARKS[1]}" else None


def _is_reworded(step: GoldStep) -> bool:
    return wording(step.relation).predicate in _SPOKEN or bare_noun(step) is not None


def _also(way: str) -> str:
    subject, verb, rest = way.split(" ", 2)
    if subject != "{s}":
        return way
    after = verb in ("is", "was", "has", "can") and not rest.startswith("{o}")
    return f"{subject} {verb} also {rest}" if after else f"{subject} also {verb} {rest}"


def _for_several(way: str) -> str | None:
    """None if the verb or a noun would need another ending."""
    subject, verb, rest = way.split(" ", 2)
    if subject != "{s}" or rest.startswith(("a ", "an ", "the ")):
        return None
    return (
        f"{subject} {_PLURAL.get(verb, verb)} {rest}"
        if verb in _PLURAL or verb[-1] != "s"
        else None
    )


def _listed(marks: Sequence[str]) -> str:
    return f"{', '.join(marks[:-1])} and {marks[-1]}" if marks[1:] else marks[0]
