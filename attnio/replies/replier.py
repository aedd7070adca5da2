"""From a ranking to a reply: plan it, have it worded, and check it."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice

from attnio.ranking.ranker import Ranker
from attnio.replies.brief import Brief, Generator
from attnio.replies.briefing import Fact, names_of
from attnio.replies.checking import check
from attnio.replies.checking.tokens import tokens
from attnio.replies.checking.verdicts import opens_with_aside
from attnio.replies.generators.plain import PlainGenerator
from attnio.replies.partial import marked_as_partial
from attnio.replies.planning import brief_for, plan_reply
from attnio.replies.wording import Wordings, spoken
from attnio.schema import Path, Query, Ranking, Reply, Response
from graph_store.errors import UnavailableError
from loaders.records import Utterance

PHRASE = "phrase"
"""What `reply.generator` says of a reply that is only a set phrase."""
MAX_CANDIDATES = 16
LOOK_AHEAD = 40

log = logging.getLogger("attnio")


def respond(query: Query, ranker: Ranker, generators: Sequence[Generator]) -> Response:
    """Ranks more paths than it returns, which changes none of them, to see what a list omits."""
    ranking, wordings = ranker.rank_with_wordings(
        query.model_copy(update={"k": max(query.k, LOOK_AHEAD)})
    )
    dialogue = [Utterance(turn.role, turn.text) for turn in query.dialogue]
    reply = reply_to(dialogue, _as_spoken(ranking, wordings), query.k, generators)
    returned = ranking.model_copy(update={"paths": ranking.paths[: query.k]})
    return Response(**dict(returned), reply=reply)


def _as_spoken(ranking: Ranking, wordings: Wordings) -> Ranking:
    """With each relation under the name that replies word it by."""

    def renamed(path: Path) -> Path:
        steps = [
            s.model_copy(update={"relation": spoken(s.relation, wordings)}) for s in path.steps
        ]
        return path.model_copy(update={"steps": steps})

    if not wordings:
        return ranking
    return ranking.model_copy(update={"paths": list(map(renamed, ranking.paths))})


def reply_to(
    dialogue: Sequence[Utterance], ranking: Ranking, k: int, generators: Sequence[Generator]
) -> Reply:
    """A reply from the ranking's first `k` paths, by the first generator to pass the check."""
    plan = plan_reply(dialogue, ranking, k)
    if not plan.paths:
        return Reply(text=plan.lead, facts=[], generator=PHRASE)
    # The lead answers the turn, so what follows it must not answer the turn again.
    brief = brief_for(() if plan.lead else dialogue, plan.paths)
    name, text = worded(brief, generators, after_lead=bool(plan.lead))
    facts = _stated(plan.paths)
    text = marked_as_partial(brief, text) if plan.partial else text
    return Reply(text=f"{plan.lead} {text}" if plan.lead else text, facts=facts, generator=name)


def _stated(paths: Sequence[Path]) -> list[str]:
    """Namesakes' facts can read the same, and the reply then states only one of them."""
    ids: dict[Fact, str] = {}
    for path in paths:
        [said] = brief_for((), [path]).paths
        for step, worded_step in zip(path.steps, said, strict=True):
            ids.setdefault(Fact.of(worded_step), step.fact)
    return list(dict.fromkeys(ids.values()))


def worded(
    brief: Brief, generators: Sequence[Generator], *, after_lead: bool = False
) -> tuple[str, str]:
    """The first generator to pass the check, by name, and what it wrote."""
    return next(
        (generator.name, text)
        for generator in (*generators, PlainGenerator())
        for text in _passing(generator, brief, after_lead)
    )


def _passing(generator: Generator, brief: Brief, after_lead: bool) -> Iterator[str]:
    # Reasons quote the reply, so they are logged only for debugging.
    try:
        for text in islice(generator.candidates(brief), MAX_CANDIDATES):
            if reason := check(brief, text):
                log.debug("A reply by %s was refused: it %s.", generator.name, reason)
            elif not after_lead or _can_follow_lead(generator, brief, text):
                yield text
    except UnavailableError as error:
        log.info("%s wrote no reply: %s", generator.name, error)


def _can_follow_lead(generator: Generator, brief: Brief, text: str) -> bool:
    plain = isinstance(generator, PlainGenerator)
    return plain or not opens_with_aside(tokens(text, names_of(brief)))
