from dataclasses import replace

import pytest
import torch

from attnio.model.loss import ENDS
from attnio.model.prior import BESIDE, Prior, pair_keys
from attnio.ranking.ranker import named_steps
from attnio.schema import Query, Turn
from attnio.training.batches import batch_loss, flows
from attnio.training.commonsense import joining_facts
from attnio.training.counting import count
from attnio.training.lessons import LessonMaker
from attnio.training.locating import Joining, locate
from loaders.records import Example, GoldStep, Utterance

DIRECTED = GoldStep("Jaws", "directed_by", False, "Steven Spielberg")
BORN = GoldStep("Steven Spielberg", "Place of birth", False, "Cincinnati")
SLEEPING = GoldStep("bed", "UsedFor", False, "sleeping")


def example(text, *path):
    return Example(text, (Utterance("user", text),), path[0].start, path, (path[-1].end,))


EXAMPLES = [
    example("Who directed Jaws?", DIRECTED),
    example("I saw Jaws and Inception. Where was the director of Jaws born?", DIRECTED, BORN),
    example("What is a bed for?", SLEEPING),
]


@pytest.fixture(scope="module")
def made(ranker):
    maker = LessonMaker(ranker.encoder)
    lessons = maker.lessons(locate(ranker.store, EXAMPLES), ranker.model.prior)
    return lessons, maker.tables()


@torch.no_grad()
def test_a_batch_in_training_gives_the_attention_that_serving_gives(ranker, made):
    lessons, tables = made
    (_, *steps), marks = flows(ranker.model.network, tables, lessons)
    for index, each in enumerate(EXAMPLES):
        flow, mark = steps[len(each.path) - 1], marks[len(each.path) - 1]
        trained = flow.log_attention[(mark == ENDS) & (flow.dialogue == index)].exp().item()
        query = Query(dialogue=[Turn(role="user", text=each.group)], k=100)
        [served] = [
            path.steps[-1].out_flow
            for path in ranker.rank(query).paths
            if tuple((s.from_.name, s.relation, s.reverse, s.to.name) for s in path.steps)
            == each.path
        ]
        assert trained == pytest.approx(served, abs=2e-3)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_the_loss_reaches_every_weight(ranker, made, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs CUDA")
    network = type(ranker.model.network)(ranker.model.network.config).to(device)
    batch_loss(network, made[1], made[0]).backward()
    assert [name for name, w in network.named_parameters() if w.grad is None] == []


def test_answers_alone_give_the_route_that_explains_them(starter_store):
    asked = Example("q", (Utterance("user", "Jaws, who?"),), None, answers=("Cincinnati",))
    [located] = locate(starter_store, [asked])
    assert named_steps(located.routes[0]) == (DIRECTED, BORN)


def test_a_path_that_the_graph_lacks_teaches_nothing(starter_store):
    assert locate(starter_store, [example("Jaws?", DIRECTED._replace(end="Nobody"))]) == []


def test_a_conversation_is_counted_once_however_often_it_is_taught(starter_store):
    located = locate(starter_store, EXAMPLES)
    once, _ = count(located, Prior())
    twice, _ = count(located, once)
    assert once.counts.max() > 1
    assert twice.counts.tolist() == once.counts.tolist()


def test_unlabelled_talk_gives_the_fact_that_joins_its_turns(ranker):
    talk = (Utterance("user", "I got a new bed."), Utterance("assistant", "Enjoy sleeping!"))
    [found] = joining_facts(ranker.store, ranker.encoder, [talk], 0)
    assert (found.dialogue, found.path) == (talk[:1], (SLEEPING,))


def test_words_that_meet_by_chance_teach_nothing(ranker):
    talk = (
        Utterance("user", "Has the board put the merger with the bank to bed, or will it vote?"),
        Utterance(
            "assistant", "Its auditors and sleeping partners dispute the bank's tax returns."
        ),
    )
    assert joining_facts(ranker.store, ranker.encoder, [talk], 0) == []


def test_a_question_about_two_entities_is_right_from_either(starter_store):
    asked = example("What links Jaws and Cincinnati?", DIRECTED, BORN)
    [located] = locate(starter_store, [Joining(**vars(asked))])
    assert [[node.name for node in route.nodes] for route in located.routes] == [
        ["Jaws", "Steven Spielberg", "Cincinnati"],
        ["Cincinnati", "Steven Spielberg", "Jaws"],
    ]


def test_names_in_a_reply_are_counted_beside_those_before_it(starter_store):
    told = replace(EXAMPLES[0], reply="Spielberg did. You might like Psycho too.")
    prior, _ = count(locate(starter_store, [told]), Prior())
    jaws, psycho, other = (starter_store.named(n)[0].id for n in ("Jaws", "Psycho", "Inception"))
    assert prior.count(pair_keys(BESIDE, [psycho, other], jaws)).tolist() == [1, 0]
