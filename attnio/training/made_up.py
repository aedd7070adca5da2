"""Questions and dialogues made from a graph's own walks, for training with no labels."""

from collections.abc import Sequence
from random import Random

from attnio.linking.english import FUNCTION_WORDS
from attnio.model.encoder import Encoder
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import named_steps, route_sentence
from attnio.training.locating import Joining, Question, Unanswerable
from attnio.training.phrasing import phrasings
from attnio.training.questions import Asker, also
from attnio.training.routes import Kind
from attnio.training.typist import Typist
from attnio.training.walks import Walks
from graph_store.errors import InvalidInputError
from graph_store.records import Node
from graph_store.store import Store
from loaders.gold import group_of
from loaders.records import Example, Utterance

HOPS = (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3)
_OPENERS = ["I like {}.", "Tell me about {}.", "Do you know {}?", "Let's talk about {}."]
_ASIDES = ["Sure.", "Yes, I do.", "Great choice!", "What would you like to know?", "Me too."]
_SHORT_ANSWERS = ["{}.", "{}", "That would be {}.", "{}, I think."]
_MORE = ["who else", "what else", "any others", "are there more", "and another", "is that all"]
# Things that people ask about, and that a graph often lacks.
_ATTRIBUTES = """phone number,email address,postcode,shoe size,favourite colour,blood type,price
,website,opening hours,height,weight,age,salary,password,budget,warranty,wifi code,star sign
,population,birthday,licence plate,net worth,nickname,running time,tax number,eye colour"""


def made_up(
    store: Store, encoder: Encoder, count: int, seed: int, chatter: Sequence[str] = ()
) -> list[Example]:
    random = Random(seed)
    walks = Walks(store, random)
    if not walks.kinds:
        raise InvalidInputError("The graph has no fact that answers may use. Load or allow some.")
    asker = Asker(phrasings(encoder, walks.ends(), walks.rivals, walks.wordings), random)
    author = _Author(walks, asker, Typist(random, chatter), random)
    return [
        author.example(route)
        for first in range(0, count, 500)
        for start, kind in walks.beginnings(min(500, count - first))
        if (route := walks.walk(start, kind, random.choice(HOPS))).edges
    ]


def _plan(route: Route) -> list[Kind]:
    return [(edge.relation, edge.reverse) for edge in route.edges]


def _group(texts: list[str]) -> str:
    return group_of(_turns(texts[-1:]))


def _turns(texts: list[str]) -> tuple[Utterance, ...]:
    return tuple(Utterance("assistant" if i % 2 else "user", text) for i, text in enumerate(texts))


class _Author:
    def __init__(self, walks: Walks, asker: Asker, typist: Typist, random: Random) -> None:
        self._walks, self._asker, self._typist, self._random = walks, asker, typist, random

    def example(self, route: Route) -> Example:
        draw, plan = self._random.random(), _plan(route)
        if draw < 0.15:
            return self._unanswerable(route)
        if draw < {1: 0.2, 2: 0.3, 3: 0}[len(plan)]:
            one, other = map(self._typist.name, (route.start, route.end))
            texts = [self._typist.turn(self._asker.joining(one, plan, other))]
            steps = named_steps(route)
            return Joining(_group(texts), _turns(texts), steps[0].start, steps, (steps[-1].end,))
        if draw > 0.62 and len(plan) == 1:
            return self._follow_up(route)
        return self._question(route, self._dialogue(route.start, plan))

    def _question(self, route: Route, texts: list[str], told: Sequence[Node] = ()) -> Example:
        edges = self._walks.groups(route.nodes[-2])[_plan(route)[-1]]
        seen = {node.name for node in (*route.nodes, *told)}
        answers = (route.end.name, *(e.target.name for e in edges if e.target.name not in seen))
        return Question(_group(texts), _turns(texts), route.start.name, named_steps(route), answers)

    def _elsewhere(self) -> Route:
        return self._walks.walk(*self._walks.beginnings(1)[0], 1)

    def _dialogue(self, start: Node, plan: list[Kind]) -> list[str]:
        draw, pick, name = self._random.random(), self._random.choice, self._typist.name(start)
        if draw < 0.1:
            question = self._typist.turn(self._about_pronoun(plan))
            return [pick(_OPENERS).format(name), pick([*_ASIDES, self._typist.remark()]), question]
        dropped = pick([1, 2, 5]) * (draw > 0.92)
        others = [node for node, _ in self._walks.beginnings(dropped)]
        question = self._asker.question(self._asker.introduced(name, plan[0]), plan)
        # An exchange about something else may come first, so that a change of topic is learned.
        often = 0.7 if FUNCTION_WORDS.issuperset(name.lower().split()) else 0.25
        earlier = self._exchange(self._elsewhere()) if draw < often else []
        return [*earlier, self._typist.turn(question, others)]

    def _exchange(self, route: Route) -> list[str]:
        """A question and its answer, or an opener and a fact."""
        if not route.edges:
            return []
        name, sentence = self._typist.name(route.start), route_sentence(route, self._walks.wordings)
        draw, pick = self._random.random(), self._random.choice
        if draw < 0.25:
            return [
                pick(_OPENERS).format(name),
                sentence.replace(route.start.name, pick([name, "it"])),
            ]
        answer = pick(_SHORT_ANSWERS).format(route.end.name) if draw < 0.55 else sentence
        return [self._typist.turn(self._asker.question(name, _plan(route))), answer]

    def _follow_up(self, told: Route) -> Example:
        """A fact has been told, and then either of its ends is asked about by a pronoun."""
        [kind], draw = _plan(told), self._random.random()
        back = kind[0], not kind[1]
        subject = told.start if draw < 0.45 else told.end
        kinds = list(self._walks.groups(subject))
        wanted = kind if draw < 0.12 else back if draw > 0.7 else self._random.choice(kinds)
        edges = self._walks.groups(subject).get(wanted, [])
        if not (edges := [edge for edge in edges if edge.target not in told.nodes]):
            return self._question(told, self._dialogue(told.start, [kind]))
        question = self._about_pronoun([wanted])
        if wanted == (kind if subject is told.start else back):
            question = also(question, self._random)
            if draw < 0.08:
                question = self._random.choice(_MORE)
        texts = [*self._exchange(told), self._typist.turn(question)]
        return self._question(Route(subject, (self._random.choice(edges),)), texts, told=told.nodes)

    def _about_pronoun(self, plan: list[Kind]) -> str:
        sort = self._asker.sort_of_start(plan[0])
        person = sort.nouns[0] == "person"
        pronouns = ["he", "she", "he", "him", "her"] if person else ["it"] * 4 + ["that one"]
        pronoun = self._random.choice([*pronouns, f"that {self._random.choice(sort.nouns)}"])
        question = self._asker.question(pronoun, plan)
        for plain, possessive in (("she", "her"), ("he", "his"), ("him", "his"), ("it", "its")):
            question = question.replace(f" {plain}'s ", f" {possessive} ")
        return question

    def _unanswerable(self, walked: Route) -> Example:
        """Asks for what similar entities have, for what none has, or about an unknown name."""
        route, plan = Route(walked.start, walked.edges[:-1]), _plan(walked)
        draw, pick = self._random.random(), self._random.choice
        if draw < 0.15:
            question = self._asker.question(self._typist.unknown_name(), plan[:1])
            earlier = self._exchange(Route(walked.start, walked.edges[:1])) * (draw < 0.1)
            texts = [*earlier, self._typist.turn(question)]
            return Unanswerable(_group(texts), _turns(texts), None)
        if draw > 0.3 and (lacking := self._walks.lacking(route.end, plan[-1])):
            texts = self._dialogue(route.start, [*plan[:-1], pick(lacking)])
        else:
            route, name = Route(route.start), self._typist.name(route.start)
            has = self._asker.words_for(self._walks.groups(route.start))
            things = [thing.strip() for thing in _ATTRIBUTES.split(",")]
            thing = pick([each for each in things if has.isdisjoint(each.split())] or things)
            forms = [f"what is {name}'s {thing}", f"what is the {thing} of {name}"]
            texts = [self._typist.turn(pick([*forms, f"what {thing} does {name} have"]))]
        return Unanswerable(_group(texts), _turns(texts), route.start.name, named_steps(route))
