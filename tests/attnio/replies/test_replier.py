import logging
from dataclasses import dataclass, field

import pytest

from attnio.replies.replier import reply_to, respond
from attnio.schema import Query, Ranking
from graph_store.errors import UnavailableError
from tests.attnio.replies.briefs import dialogue, path

CAST = [f"Jaws > starred_actors > {name}" for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
DIRECTOR = "Jaws > directed_by > Steven Spielberg"
CHAIN = f"{DIRECTOR} > ~directed_by > Duel"


def ranking(*walks, answerable=True):
    """A fact's id is its far end's name."""
    paths = [
        {"rank": rank, "probability": 0.1, "text": "", "steps": list(map(step, path(walk)))}
        for rank, walk in enumerate(walks, 1)
    ]
    return Ranking(revision=1, spread=0, answerable=answerable, entities=[], paths=paths, cuts=[])


def step(gold):
    start, end = ({"id": name, "name": name} for name in (gold.start, gold.end))
    flows = {"out_flow": 1, "in_flow": 1, "source": "films", "weight": 1}
    edge = {"fact": gold.end, "relation": gold.relation, "reverse": gold.reverse}
    return {"from": start, "to": end} | edge | flows


def reply(turns, ranked, k=10, generators=()):
    return reply_to(dialogue(*turns.split(" | ")), ranked, k, generators)


@dataclass
class Scripted:
    name: str
    texts: list[str]
    asked: list[str] = field(default_factory=list)

    def candidates(self, brief):
        for text in self.texts:
            self.asked.append(text)
            if not text:
                raise UnavailableError("The server is down.")
            yield text


def test_a_question_gets_all_its_answers_and_no_other_fact():
    said = reply("Who starred in Jaws?", ranking(CAST[0], DIRECTOR, CAST[1]))
    assert (said.text, said.facts) == ("Jaws stars Ann and Bo.", ["Ann", "Bo"])


@pytest.mark.parametrize(("k", "names"), [(10, "Ann, Bo, Cy and Di"), (1, "Ann")])
def test_a_list_that_is_cut_short_says_so(k, names):
    said = reply("Who starred in Jaws?", ranking(*CAST), k)
    assert said.text == f"Jaws stars {names}, among others."
    assert len(said.facts) == min(k, 4)


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ("Ann and Bo starred in Jaws.", "Ann and Bo, among others, starred in Jaws."),
        (
            "Jaws is an Ann and Bo film. Have you seen it?",
            "Jaws is an Ann and Bo film. There are others too. Have you seen it?",
        ),
    ],
)
def test_a_list_in_mid_sentence_is_marked_where_that_reads_well(written, marked):
    writer = Scripted("own", [written])
    assert reply("Who starred in Jaws?", ranking(*CAST), 2, [writer]).text == marked


def test_who_else_gives_new_answers_until_there_are_none():
    turns = "Who starred in Jaws? | Jaws stars Ann, Bo, Cy and Di, among others. | Who else?"
    ranked = ranking(DIRECTOR, *CAST)
    assert reply(turns, ranked).text == "Jaws stars Ed and Flo."
    last = reply(f"{turns} | Jaws stars Ed and Flo. | Who else?", ranked)
    assert "don't know of any" in last.text
    assert last.facts == []


def test_who_else_goes_on_with_a_long_list_whose_start_is_no_longer_ranked():
    turns = "Who starred in Jaws? | Jaws stars Gus and Hal, among others. | Who else?"
    assert reply(turns, ranking(DIRECTOR, *CAST[:2])).text == "Jaws stars Ann and Bo."
    turns = "Who works at Mill? | Gus works at Mill, among others. | Who else?"
    ranked = ranking("Mill > ~works_at > Ann", "Mill > ~works_at > Bo", answerable=False)
    assert reply(turns, ranked, 1).text == "Ann, among others, works at Mill."


def test_namesakes_facts_that_read_the_same_are_listed_once():
    ranked = ranking("Sam (HR) #1 > reports_to > Bo > ~reports_to > Sam (HR) #2")
    said = reply("Tell me about Sam.", ranked)
    assert (said.text, said.facts) == ("Sam (HR) reports to Bo.", ["Bo"])


def test_a_question_asked_again_is_answered_again():
    turns = "Who directed Jaws? | Steven Spielberg directed Jaws. | Who directed Jaws?"
    assert reply(turns, ranking(DIRECTOR, *CAST)).facts == ["Steven Spielberg"]


def test_a_remark_gets_one_fact_that_is_new():
    assert reply("I loved Ann in Jaws.", ranking(*CAST)).facts == ["Bo"]


def test_a_name_does_not_count_as_a_mention_of_its_namesake():
    ranked = ranking("Jaws > adapted_from > Jaws (novel)", *CAST)
    assert reply("I loved Jaws.", ranked).facts == ["Jaws (novel)"]


def test_a_wish_for_something_similar_gets_a_chain_to_it():
    said = reply("Can you recommend a film like Jaws?", ranking(DIRECTOR, CHAIN))
    assert said.text == "Jaws was directed by Steven Spielberg, who also directed Duel."
    assert said.facts == ["Steven Spielberg", "Duel"]


def test_a_courtesy_gets_no_fact_and_is_not_repeated():
    first = reply("I loved Jaws. | Jaws stars Ann. | Thanks!", ranking(*CAST))
    assert (first.facts, first.generator) == ([], "phrase")
    assert reply(f"Thanks! | {first.text} | Thanks!", ranking(*CAST)).text != first.text


def test_an_unanswerable_turn_is_told_so_before_a_fact():
    writer = Scripted(
        "own", ["Sure! Jaws stars Ann.", "Do you know Jaws stars Ann?", "Ann is in Jaws."]
    )
    said = reply("What did Jaws cost?", ranking(*CAST, answerable=False), 10, [writer])
    assert "don't know" in said.text
    assert "Sure" not in said.text
    assert said.text.endswith("Ann is in Jaws.")
    assert said.facts == ["Ann"]


def test_what_is_offered_in_doubt_is_the_fact_nearest_the_question():
    ranked = ranking("Bo > reports_to > Cy", "Bo > works_in > Sales", "Bo > ~reports_to > Ann")
    assert reply("Does Bo report to Ann?", ranked).text.endswith("Ann reports to Bo.")
    unsure = ranking("Bo > works_in > Sales", "Bo > reports_to > Cy", answerable=False)
    assert reply("Who is Bo's boss?", unsure).facts == ["Cy"]


def test_no_paths_give_no_facts():
    said = reply("Who directed Jaws?", ranking(answerable=False))
    assert "don't know" in said.text
    assert said.facts == []


def test_yes_is_said_only_of_a_fact():
    ranked = ranking(*CAST, DIRECTOR)
    assert reply("Did Bo star in Jaws?", ranked).text == "Yes. Jaws stars Bo."
    writer = Scripted("own", ["Yes, Jaws stars Ann, Bo, Cy and Di."])
    for question in ("Did Bo direct Jaws?", "Did Gus star in Jaws?", "Did Jaws star in Bo?"):
        assert "Yes" not in reply(question, ranked, 10, [writer]).text


@pytest.mark.parametrize(
    ("walk", "question", "yes"),
    [
        ("Ann > lives_in > New Mexico", "Does Ann live in Mexico?", False),
        ("Bo > occupation > Vice President", "Is Bo the President?", False),
        (DIRECTOR, "Did Spielberg direct the movie Jaws?", True),
        (DIRECTOR, "Hi, is Jaws directed by Spielberg?", True),
        (DIRECTOR, "Did Spielberg direct another Jaws?", False),
        ("Jaws (novel) > written_by > Bo", "Did Bo write the film Jaws?", False),
        ("Jaws (novel) > written_by > Bo", "Did Bo write the novel Jaws?", True),
        ("Jaws > has_genre > Thriller", "Is Jaws a good thriller?", False),
        ("Jaws > has_genre > Thriller", "Is Jaws a thriller?", True),
        ("Hal > likes > Zed", "Is Hal like Zed?", False),
        ("Hal > likes > Zed", "Is Zed liked by Hal?", True),
        ("Ann > reports_to > Bo", "Was Ann reported to Bo?", False),
        ("Ann > reports_to > Bo", "Is Ann reporting to Bo?", True),
        ("Acme > sold_to > Zed", "Did Acme sell to Zed?", False),
        ("Acme > sold_to > Zed", "Was Acme sold to Zed?", True),
        ("Ann > worked_at > Zed", "Does Ann still work at Zed?", False),
        ("Ann > worked_at > Zed", "Did Ann work at Zed?", True),
        ("Ann > was_married_to > Bo", "Is Ann married to Bo?", False),
        ("Ann > married_to > Bo", "Is Bo married to Ann?", True),
        ("dog > IsA > animal", "Is a dog an animal?", True),
        ("dog > IsA > animal", "Is an animal a dog?", False),
    ],
)
def test_yes_vouches_for_every_word_of_the_question(walk, question, yes):
    assert reply(question, ranking(walk)).text.startswith("Yes.") is yes


def test_besides_asks_for_the_rest_of_the_list_that_the_name_is_in():
    ranked = ranking("Ann > ~starred_actors > Jaws", *CAST[:3])
    assert reply("Who starred in Jaws besides Ann?", ranked).facts == ["Bo", "Cy"]
    ranked = ranking(
        "Bo > ~directed_by > Jaws", "Bo > ~directed_by > Duel", "Jaws > directed_by > Bo"
    )
    assert reply("Who directed Jaws other than Bo?", ranked).facts == []


def test_an_entity_can_be_one_of_its_own_answers():
    ranked = ranking("Di > ~reports_to > Bo", "Di > ~reports_to > Di")
    assert reply("Who reports to Di?", ranked).text == "Bo reports to Di, as does Di."


def test_doubt_gets_the_fact_that_was_doubted():
    turns = "Who directed Jaws? | Steven Spielberg directed Jaws. | Are you sure?"
    assert reply(turns, ranking(*CAST, DIRECTOR)).facts == ["Steven Spielberg"]


def test_an_acknowledgement_is_not_a_question_left_unanswered():
    turns = "Who directed Jaws? | Steven Spielberg directed Jaws. | Oh, ok."
    assert "don't know" not in reply(turns, ranking(*CAST, answerable=False)).text
    assert reply(turns, ranking(*CAST)).facts == ["Ann"]


def test_the_first_candidate_to_pass_is_used_and_no_more_are_written():
    texts = ["Jaws directed Steven Spielberg.", "Steven Spielberg directed Jaws.", "Unasked."]
    writer = Scripted("own", texts)
    said = reply("Who directed Jaws?", ranking(DIRECTOR), 10, [writer])
    assert (said.text, said.generator, writer.asked) == (texts[1], "own", texts[:2])


def test_generators_that_are_down_or_wrong_leave_the_plain_sentence(caplog):
    writers = [Scripted("down", ["Jaws.", ""]), Scripted("wrong", ["Nolan directed Jaws."])]
    with caplog.at_level(logging.INFO, "attnio"):
        said = reply("Who directed Jaws?", ranking(DIRECTOR), 10, writers)
    assert (said.text, said.generator) == ("Jaws was directed by Steven Spielberg.", "plain")
    assert caplog.messages == ["down wrote no reply: The server is down."]


@pytest.mark.parametrize("k", [1, 2, 10])
def test_facts_are_steps_of_the_paths_that_ranking_alone_returns(ranker, k):
    query = Query(dialogue=[{"role": "user", "text": "Who starred in Jaws?"}], k=k)
    response = respond(query, ranker, [])
    assert response.paths == ranker.rank(query).paths
    told = {s.fact: s.to.name for p in response.paths for s in p.steps if len(p.steps) == 1}
    assert len(response.reply.facts) == min(k, 3)
    assert all(told[fact] in response.reply.text for fact in response.reply.facts)
