from attnio.replies.plain import plain_reply
from attnio.schema import Ranking, Reply

TEXT = "Jaws was directed by Steven Spielberg."


def ranking(*facts, answerable=True):
    end = {"id": "1", "name": "Jaws"}
    step = {"from": end, "to": end, "relation": "directed_by", "reverse": False}
    step |= {"out_flow": 1, "in_flow": 1, "source": "films", "weight": 1}
    paths = [
        {"rank": rank, "probability": 0.4, "text": TEXT, "steps": [step | {"fact": fact}]}
        for rank, fact in enumerate(facts, 1)
    ]
    return Ranking(revision=1, spread=0, answerable=answerable, entities=[], paths=paths, cuts=[])


def test_the_reply_is_the_best_path():
    assert plain_reply(ranking("a", "b")) == Reply(text=TEXT, facts=["a"], generator="plain")


def test_an_unanswerable_turn_is_told_so_before_the_fact():
    reply = plain_reply(ranking("a", answerable=False))
    assert reply.text.startswith("I don't know")
    assert reply.text.endswith(TEXT)
    assert reply.facts == ["a"]


def test_no_paths_give_no_facts():
    reply = plain_reply(ranking())
    assert (reply.text, reply.facts) == ("I don't know anything about that.", [])
