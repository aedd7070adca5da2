import pytest

from attnio.training.common_relations import common_relations, namesakes
from attnio.training.locating import Unanswerable
from attnio.training.made_up import made_up
from graph_store.opening import open_store
from graph_store.records import Term, Triple


def test_every_common_wording_has_one_place_for_a_name():
    for relation in common_relations():
        for end in (relation.head, relation.tail):
            assert all(text.format("@").count("@") == 1 for text in end.questions + end.phrases)


def test_a_relation_borrows_wordings_in_its_own_direction_however_it_is_spelt():
    [upwards, *_], [downwards, *_] = namesakes("REPORTS_TO"), namesakes("birthplaceOf")
    assert any("boss" in question for question in upwards.tail.questions)
    assert "who was born in {}" in downwards.tail.questions
    assert namesakes("grafted_onto") == []


@pytest.fixture(scope="module")
def shop_examples(ranker, tmp_path_factory):
    facts = [(f"Kettle {n}", "price", f"${n}") for n in range(20, 40)]
    facts += [(f"Kettle {n}", "brand", "Zorvex") for n in range(20, 40)]
    store = open_store(tmp_path_factory.mktemp("shop"))
    store.load("shop", (Triple(Term(h, h), relation, Term(t, t)) for h, relation, t in facts))
    yield made_up(store, ranker.encoder, 3_000, seed=0)
    store.close()


def test_questions_use_words_that_the_relation_s_name_lacks(shop_examples):
    priced = [e for e in shop_examples if [step.relation for step in e.path] == ["price"]]
    assert any("how much" in example.dialogue[-1].text.lower() for example in priced)


def test_what_an_entity_has_is_never_taught_as_unanswerable(shop_examples):
    refused = [
        example.dialogue[-1].text
        for example in shop_examples
        if isinstance(example, Unanswerable) and (example.start or "").startswith("Kettle")
        if not example.path
    ]
    assert len(refused) > 50
    assert [text for text in refused if "price" in text] == []
