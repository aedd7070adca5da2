"""Open-ended chats, labelled by the model itself, so that learning questions doesn't cost it those.

Each label is drawn from the model's own probabilities. On average, learning them changes nothing.
"""

from random import Random

import numpy as np

from attnio.model import prior as counted
from attnio.ranking.ranker import Ranker, gold_steps
from attnio.schema import MAX_K, Query, Turn
from attnio.training.typist import Typist
from graph_store.aliases import bare_name
from loaders.gold import group_of
from loaders.records import Example, Utterance

TOPICS = 100_000
TURNS = 4
_OPENERS = """I really like {}.|Do you like {}?|What can you tell me about {}?|Do you know {}?
|Could you recommend something like {}?|I'm a fan of {}. Any suggestions?|What do you think of {}?
|Have you heard of {}?|I like {}, do you know anything similar?|Do you have anything on {}?"""
_REACTIONS = """Tell me more.|Can you recommend another?|I like {}. What else is there?
|I haven't heard of {}. What is it about?|I didn't know that. Anything else?|Oh, I love {}!
|That sounds interesting. Do you know more about {}?|Yes, I know {}. Any others like that?"""


def rehearsals(ranker: Ranker, count: int, seed: int) -> list[Example]:
    random = Random(seed)
    typist = Typist(random)
    ids = ranker.store.entity_ids(TOPICS)
    began = ranker.model.prior.count(counted.keys(counted.START, ids))
    # Three in four are topics that the model's training dialogues began from, if there are any.
    weights = np.sqrt(began) + (np.sqrt(began).sum() or 1) / len(ids) / 3
    topics = ranker.store.pull(random.choices(ids, weights.tolist(), k=count // TURNS + 1))

    examples = []
    for topic in (around for around in topics if around.edges):
        opener = random.choice(_OPENERS.split("|")).strip().format(typist.name(topic.node))
        dialogue = [Utterance("user", opener)]
        for _ in range(TURNS):
            turns = [Turn(role=turn.role, text=turn.text) for turn in dialogue]
            if not (paths := ranker.rank(Query(dialogue=turns, k=MAX_K)).paths):
                break
            [path] = random.choices(paths, [path.probability + 1e-12 for path in paths])
            steps, group = gold_steps(path), group_of(dialogue[:1])
            examples.append(
                Example(group, tuple(dialogue), steps[0].start, steps, (steps[-1].end,))
            )
            if dialogue[-1].role == "user":
                dialogue.append(Utterance("assistant", path.text))
            else:
                named = bare_name(examples[-2].answers[0])
                reaction = random.choice(_REACTIONS.split("|")).strip().format(named)
                dialogue.append(Utterance("user", random.choice([reaction, reaction, path.text])))
    return examples
