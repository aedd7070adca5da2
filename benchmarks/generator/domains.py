"""Made-up turns about paths in any graph, so that the model learns to word any relation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from attnio.replies.brief import Brief
from attnio.replies.briefing import Fact, brief_of
from attnio.replies.wording import relation_words, wording
from benchmarks.generator.turns import Want
from loaders.records import GoldStep, Utterance

_TURNS = {
    Want.ANSWER: "What is the {words} of {x}?|Who is {x}'s {words}?|Who {said} {x}?"
    "|What {said} {x}?|Which ones {said} {x}?"
    "|Who does {x} {words}?|What does {x} {words}?|Where is {x} {words}?"
    "|When was {x} {words}?|And who {said} it?|What else {said} {x}?|Do you know who {said} {x}?"
    "|Can you tell me what {x} {said}?|list the {words} of {x}|How is {x} related to {y}?"
    "|who {said} {x}|What is {x}?|Where can I find {x}?|Which {words} does {x} have?",
    Want.TRUTH: "Is {x} {words} {y}?|Does {y} {words} {x}?|Did {x} {words} Marlow?|Is it {words}?"
    "|{x} {said} Kestrel, right?|Do you know if {y} {said} {x}?|Can {x} {words} anything?"
    "|Was {x} {words} Lisbon?|Has {x} got a {words}?",
    Want.INFORMATION: "Tell me about {x}.|What do you know about {x}?|Can you tell me about {x}?"
    "|Do you have any information on {x}?|Tell me more.|What about {x}?|Do you know {x}?",
    Want.SUGGESTION: "Can you suggest something like {x}?|I'm looking for {x}.",
    Want.OPINION: "Do you like {x}?|Have you heard of {x}?|What do you think of {x}?",
    Want.NOTHING: "I was just thinking about {x}.|We talked about {x} yesterday.|I love {x}!"
    "|I have a problem with {x}.|I need {x}.|I saw {x} today.|{x} came up in a meeting."
    "|I'm worried about {x}.|I read about {x}.|{x}|My sister mentioned {x}.|I hate {x}.",
    Want.THANKS: "Thanks, I'll look into {x}.|Thank you!",
}
_WEIGHTS = (12, 2, 3, 0.5, 1, 4, 0.3)
WITHOUT_TURNS = 0.07
LENGTHS = (1, 1, 1, 1, 1, 2, 2, 2, 2, 3)
SIBLINGS = (1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5)


def dialogue_for(
    brief: Brief, chatter: Sequence[str], random: Random, want: Want | None = None
) -> tuple[Utterance, ...]:
    """The turn's grammar is rough, since the reply must follow the facts and not the turn."""
    step = brief.paths[0][-1]
    want = want or random.choices(list(_TURNS), _WEIGHTS)[0]
    text = random.choice(_TURNS[want].split("|")).format(
        x=brief.paths[0][0].start,
        y=step.end,
        words=relation_words(step.relation),
        said=wording(step.relation).predicate,
    )
    if random.random() < 0.2:
        text = f"{random.choice(chatter)} {text}"
    earlier = [Utterance("assistant", random.choice(chatter))] * (random.random() < 0.4)
    return (*earlier, Utterance("user", text))


class Graph:
    """Facts in memory, to draw paths from. Rare relations are drawn as often as common ones."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._ends: dict[tuple[str, bool], list[GoldStep]] = defaultdict(list)
        self._steps: dict[str, dict[tuple[str, bool], GoldStep]] = defaultdict(dict)
        for head, relation, tail in facts:
            for step in (
                GoldStep(head, relation, False, tail),
                GoldStep(tail, relation, True, head),
            ):
                if head != tail:
                    self._ends[relation, step.reverse].append(step)
                    self._steps[step.start][relation, step.reverse] = step
        self._kinds = list(self._ends)

    def brief(self, chatter: Sequence[str], random: Random) -> Brief:
        path = [random.choice(self._ends[random.choice(self._kinds)])]
        for _ in range(random.choice(LENGTHS) - 1):
            step = random.choice(list(self._steps[path[-1].end].values()))
            if step.end in (each.start for each in path):
                step = self._sibling(step, random)
            if step.end not in (each.start for each in (*path, step)):
                path.append(step)
        brief = self.with_siblings(brief_of([], [path]), random.choice(SIBLINGS), random)
        if random.random() < WITHOUT_TURNS:
            return brief
        return replace(brief, dialogue=dialogue_for(brief, chatter, random))

    def with_siblings(self, brief: Brief, count: int, random: Random) -> Brief:
        """Up to `count` paths. The added ones needn't be true, as names are slots."""
        *before, last = path = brief.paths[0]
        if (last.relation, last.reverse) not in self._ends:
            return brief
        others = [self._sibling(last, random) for _ in range(count - 1)]
        named = {step.start for step in path}
        return brief_of(
            brief.dialogue, [path, *([*before, s] for s in others if s.end not in named)]
        )

    def _sibling(self, step: GoldStep, random: Random) -> GoldStep:
        return step._replace(end=random.choice(self._ends[step.relation, step.reverse]).end)
