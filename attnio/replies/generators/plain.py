"""The generator that needs no language model. Every other one falls back to it."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from attnio.replies import concepts, english
from attnio.replies.brief import Brief
from attnio.replies.sentences import echo, path_sentence, predicate, with_full_stop
from attnio.replies.wording import wording
from loaders.records import GoldStep

_PLURAL_ECHO = {"is": "are", "was": "were", "has": "have", "does": "do"}


class PlainGenerator:
    name = "plain"

    def candidates(self, brief: Brief) -> Iterable[str]:
        return [plain_sentence(brief)]


def plain_sentence(brief: Brief) -> str:
    """All of a brief's facts, by rule. Siblings are listed."""
    path, ends = brief.paths[0], [sibling[-1].end for sibling in brief.paths]
    if len(path) == 2 and _have_one_head(*path) and path[0].start not in ends:
        return _listing(path[1], [path[0].start, *ends])
    if len(ends) == 1:
        return path_sentence(path)
    if len(path) == 1:
        return _listing(path[0], ends)
    return _chain(path, ends) or f"{path_sentence(path[:-1])} {_listing(path[-1], ends)}"


def _have_one_head(first: GoldStep, second: GoldStep) -> bool:
    """From one star to a film and on to another: `Jaws stars A and B`."""
    return first.relation == second.relation and first.reverse and not second.reverse


def _chain(path: Sequence[GoldStep], ends: Sequence[str]) -> str | None:
    """The first sibling's sentence with the others added, if it closes on its last entity."""
    sentence, last = path_sentence(path), path[-1]
    if last.reverse:
        verb = (wording(last.relation).active or "").rpartition(" ")[2]
        endings = [(f" {verb} {last.end}", f" {verb} {_listed(ends)}")] if verb else []
        if one := echo(last.relation, last.start):
            endings.append((_likewise(one, last, ends[:1]), _likewise(one, last, ends)))
    else:
        endings = [(predicate(last.relation, last.end), _predicates(last.relation, ends))]
    for old, new in endings:
        if sentence.endswith(ending := with_full_stop(old)):
            return sentence.removesuffix(ending) + with_full_stop(new)
    return None


def _listing(step: GoldStep, ends: Sequence[str]) -> str:
    if not step.reverse:
        subject = concepts.head_phrase(step.relation, step.start)
        opening = subject if subject == step.start else "A" + subject[1:]
        return with_full_stop(f"{opening} {_predicates(step.relation, ends)}")
    worded = wording(step.relation)
    active, noun = (None, None) if worded.fixed else (worded.active, worded.noun)
    if active:
        return with_full_stop(f"{step.start} {active} {_listed(ends)}")
    said, first = predicate(step.relation, step.start), path_sentence([step])
    if noun and not first.endswith(with_full_stop(said)):  # `The price of A is 5.`
        return with_full_stop(f"{step.start} is the {noun} of {_listed(ends)}")
    if noun in english.ONE_OF_MANY and said.startswith("has the"):
        role = f"{english.indefinite(noun)} {noun}"
        return with_full_stop(f"{step.start} is {role} of {_listed(ends)}")
    if verb := echo(step.relation, step.start):
        opening = first.removesuffix(with_full_stop(said)) + said
        return with_full_stop(opening + _likewise(verb, step, ends[1:]))
    return " ".join(path_sentence([step._replace(end=end)]) for end in ends)


def _likewise(verb: str, step: GoldStep, heads: Sequence[str]) -> str:
    phrases = [concepts.head_phrase(step.relation, head) for head in heads]
    return f", as {_PLURAL_ECHO.get(verb, verb) if heads[1:] else verb} {_listed(phrases)}"


def _predicates(relation: str, tails: Sequence[str]) -> str:
    """`has the genres A and B`: what the tails' predicates share is said once."""
    if (said := wording(relation)).fixed:
        return f"{said.predicate} {_listed(tails)}"
    leads = [predicate(relation, tail).removesuffix(tail).split() for tail in tails]
    columns = takewhile(lambda words: len(set(words)) == 1, zip(*leads, strict=False))
    shared = [words[0] for words in columns]
    if shared and shared[-1] in english.ARTICLES:
        shared.pop()
    rests = [" ".join([*w[len(shared) :], tail]) for w, tail in zip(leads, tails, strict=True)]
    if "the" in shared and not english.PREPOSITIONS.intersection(shared[shared.index("the") :]):
        shared[-1] = english.plural(shared[-1])
    return " ".join([*shared, _listed(rests)])


def _listed(phrases: Sequence[str]) -> str:
    comma = " and " if any("," in phrase for phrase in phrases) else ", "
    return " and ".join([comma.join(phrases[:-1]), phrases[-1]]) if phrases[1:] else phrases[0]
