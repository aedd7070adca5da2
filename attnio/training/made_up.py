"""Questions and dialogues made from a graph's own walks, for training with no labels."""

from dataclasses import replace
from random import Random

from attnio.model.encoder import Encoder
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import named_steps
from attnio.replies.sentences import path_sentence
from attnio.training.lessons import Question, Unanswerable
from attnio.training.phrasing import phrasings
from attnio.training.questions import Asker, also
from attnio.training.routes import Kind
from attnio.training.walks import Walks
from graph_store.aliases import bare_name
from graph_store.records import Node
from graph_store.store import Store
from loaders.records import Example, Utterance

HOPS = (1, 1, 1, 1, 1, 2, 2, 2, 2, 3)
_OPENERS = ["I like {}.", "Tell me about {}.", "Do you know {}?", "Let's talk about {}."]
_ASIDES = ["Sure.", "Yes, I do.", "Great choice!", "What would you like to know?", "Me too."]
_LEAD_INS = ["ok,", "hey,", "and", "so", "thanks!", "I wonder,", "quick question:", "do you know"]
# Things that people ask about, and that a graph often lacks.
_ATTRIBUTES = """phone number,email address,postcode,shoe size,favourite colour,blood type,price
,website,opening hours,height,weight,age,salary,password,budget,warranty,wifi code,star sign
,population,birthday,licence plate,net worth,nickname,running time,tax number,eye colour"""


def made_up(store: Store, encoder: Encoder, count: int, seed: int) -> list[Example]:
    random = Random(seed)
    walks = Walks(store, random)
    asker = Asker(phrasings(encoder, walks.ends(), walks.rivals), random)
    author = _Author(walks, asker, random)
    examples: list[Example] = []
    for first in range(0, count, 500):
        for start, kind in walks.beginnings(min(500, count - first)):
            route = walks.walk(start, kind, random.choice(HOPS))
            if route.edges:
                examples.append(author.example(route))
    return examples


def _plan(route: Route) -> list[Kind]:
    return [(edge.relation, edge.reverse) for edge in route.edges]


class _Author:
    def __init__(self, walks: Walks, asker: Asker, random: Random) -> None:
        self._walks, self._asker, self._random = walks, asker, random

    def example(self, route: Route) -> Example:
        draw, plan = self._random.random(), _plan(route)
        name = self._name(route.start)
        if draw < 0.16:
            return self._unanswerable(Route(route.start, route.edges[:-1]), plan)
        if draw < 0.28 and len(plan) == 2:
            question = self._asker.joining(name, plan[0], plan[1], self._name(route.end))
            return self._example(route, [self._typed(question)], siblings=False)
        if draw < 0.40 and len(plan) == 2:
            return self._follow_up(route)
        return self._example(route, self._dialogue(route.start, plan))

    def _example(self, route: Route, texts: list[str], siblings: bool = True) -> Example:
        edges = self._walks.groups(route.nodes[-2])[_plan(route)[-1]] if siblings else []
        seen = {node.name for node in route.nodes}
        answers = (route.end.name, *(e.target.name for e in edges if e.target.name not in seen))
        group = f"made up {route.start.id}"
        return Question(group, _turns(texts), route.start.name, named_steps(route), answers)

    def _dialogue(self, start: Node, plan: list[Kind]) -> list[str]:
        draw, pick, name = self._random.random(), self._random.choice, self._name(start)
        if draw < 0.12:
            question = self._about_pronoun(plan)
            return [pick(_OPENERS).format(name), pick(_ASIDES), self._typed(question)]
        question = self._typed(self._asker.question(self._asker.introduced(name, plan[0]), plan))
        if draw < 0.27:
            # An exchange about something else comes first, so that a change of topic is learned.
            other, kind = self._walks.beginnings(1)[0]
            if (earlier := self._walks.walk(other, kind, 1)).edges:
                return [*self._exchange(earlier), question]
        return [question]

    def _exchange(self, route: Route) -> list[str]:
        question = self._asker.question(self._name(route.start), _plan(route))
        return [self._typed(question), path_sentence(named_steps(route))]

    def _follow_up(self, route: Route) -> Example:
        """A question and its answer, then a question about either by a pronoun."""
        told, onward = Route(route.start, route.edges[:1]), Route(route.nodes[1], route.edges[1:])
        if self._random.random() < 0.4:
            kind = self._random.choice(list(self._walks.groups(route.start)))
            if kind != _plan(told)[0] and (again := self._walks.walk(route.start, kind, 1)).edges:
                onward = again
        question = self._about_pronoun(_plan(onward))
        if onward.edges[0].relation == told.edges[0].relation:
            question = also(question, self._random)
        example = self._example(onward, [*self._exchange(told), self._typed(question)])
        answers = tuple(name for name in example.answers if name != route.start.name)
        return replace(example, answers=answers)

    def _about_pronoun(self, plan: list[Kind]) -> str:
        sort = self._asker.sort_of_start(plan[0])
        person = sort.question_word == "who"
        pronouns = ["he", "she", "him", "her", "they"] if person else ["it", "it", "that one"]
        pronoun = self._random.choice([*pronouns, f"that {self._random.choice(sort.nouns)}"])
        question = self._asker.question(pronoun, plan)
        for plain, possessive in (("she", "her"), ("he", "his"), ("him", "his"), ("it", "its")):
            question = question.replace(f" {plain}'s ", f" {possessive} ")
        return question

    def _unanswerable(self, route: Route, plan: list[Kind]) -> Example:
        """Asks the end of `route` for something that entities like it may have, and it hasn't."""
        has = {relation for relation, _ in self._walks.groups(route.end)}
        similar = self._walks.rivals[plan[-1][0]] - has
        kinds = [kind for kind in self._walks.kinds if kind[0] in similar]
        if kinds and self._random.random() < 0.75:
            texts = self._dialogue(route.start, [*plan[:-1], self._random.choice(kinds)])
        else:
            route, name = Route(route.start), self._name(route.start)
            thing = self._random.choice(_ATTRIBUTES.split(",")).strip()
            forms = [f"what is {name}'s {thing}", f"what is the {thing} of {name}"]
            texts = [self._typed(self._random.choice([*forms, f"what {thing} does {name} have"]))]
        group = f"made up {route.start.id}"
        return Unanswerable(group, _turns(texts), route.start.name, named_steps(route))

    def _name(self, node: Node) -> str:
        """A name as someone might type it."""
        name, draw = bare_name(node.name), self._random.random()
        if draw < 0.03 and len(name) > 7:
            at = self._random.randrange(2, len(name) - 2)
            return name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        if draw < 0.08 and len(name.split()) == 2 and name.istitle():
            return name.split()[1]
        return name

    def _typed(self, question: str) -> str:
        random = self._random
        if random.random() < 0.12:
            question = f"{random.choice(_LEAD_INS)} {question}"
        if random.random() < 0.2:
            question = question.lower()
        elif random.random() < 0.6:
            question = question[0].upper() + question[1:]
        return question + "?" * (random.random() < 0.6)


def _turns(texts: list[str]) -> tuple[Utterance, ...]:
    return tuple(Utterance("assistant" if i % 2 else "user", text) for i, text in enumerate(texts))
