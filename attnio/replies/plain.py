"""The reply that needs no language model: the best path's own sentence."""

from attnio.schema import Ranking, Reply

GENERATOR = "plain"


def plain_reply(ranking: Ranking) -> Reply:
    if not ranking.paths:
        return Reply(text="I don't know anything about that.", facts=[], generator=GENERATOR)
    best = ranking.paths[0]
    lead = "" if ranking.answerable else "I don't know, but I do know this: "
    facts = list(dict.fromkeys(step.fact for step in best.steps))
    return Reply(text=lead + best.text, facts=facts, generator=GENERATOR)
