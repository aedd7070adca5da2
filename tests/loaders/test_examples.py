import csv
import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graph_store.errors import InvalidInputError
from loaders.examples import read_conversations, read_examples
from loaders.records import GoldStep, Utterance
from loaders.triples import TripleFile


def chat(sender, message):
    return {"type": "chat", "sender": sender, "message": message}


def walk(sender, *steps):
    return {"type": "action", "sender": sender, "metadata": {"path": [0.5, steps, "text"]}}


def opendialkg(*dialogues, separator=","):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(["Messages", "User Rating", "Assistant Rating"])
    writer.writerows([json.dumps(messages), "{}", "{}"] for messages in dialogues)
    return out.getvalue()


TALK = [
    walk("user", ["Jaws", "has_genre", "Thriller"]),
    chat("user", "I like Jaws."),
    {"type": "action", "sender": "assistant", "metadata": {"text": "no path"}},
    walk("assistant", ["Jaws", "directed_by", "Spielberg"], ["Spielberg", "~directed_by", "Duel"]),
    chat("assistant", "Try Duel."),
    walk("user", ["Duel", "release_year", "1971"]),
]


@pytest.mark.parametrize("separator", ",;\t")
def test_opendialkg_gives_one_example_for_each_gold_path(write, separator):
    content = opendialkg(TALK, [chat("user", "Hi"), TALK[0]], separator=separator)
    first, second, third, other = read_examples(write(gzip.compress(content.encode())))
    assert (first.dialogue, first.reply) == ((), "I like Jaws.")
    assert second.dialogue == (Utterance("user", "I like Jaws."),)
    assert second.path == (
        GoldStep("Jaws", "directed_by", False, "Spielberg"),
        GoldStep("Spielberg", "directed_by", True, "Duel"),
    )
    assert (second.start, second.answers, second.reply) == ("Jaws", ("Duel",), "Try Duel.")
    assert (len(third.dialogue), third.reply) == (2, None)
    assert first.group == second.group == third.group != other.group


QUESTIONS = {
    "table": "question,answer,start\nWho is in Amélie?,Tautou|Kassovitz,Amélie\n",
    "marked topic": "Question,Answers\nWho is in [Amélie]?,Tautou | Kassovitz\n",
    "spreadsheet": "Quiz\r\n\r\nTopic;Note;Answer(s);QUESTION\r\n"
    'Amélie;;Tautou|Kassovitz;"Who is in Amélie?"\r\n'.encode("utf-16"),
    "no header": "Who is in [Amélie]?\tTautou|Kassovitz\n",
    "json": '{"dialogue": [{"role": "user", "text": "Who is in Amélie?"}], '
    '"answers": ["Tautou", "Kassovitz"], "start": "Am\\u00e9lie"}\n',
    "commented json": '# Quiz\n{"dialogue": [{"role": "User", "text": "Who is in Amélie?"}], '
    '"answers": ["Tautou", "Kassovitz"], "start": "Amélie"}\n',
    "json list": '[\n{\n"question": "Who is in Amélie?", "start": "Amélie",\n'
    '"answers": ["Tautou", "Kassovitz"]\n}\n]',
}


@pytest.mark.parametrize("form", QUESTIONS)
def test_questions_read_the_same_in_every_form(write, form):
    (example,) = read_examples(write(QUESTIONS[form]))
    assert example.dialogue == (Utterance("user", "Who is in Amélie?"),)
    assert (example.start, example.answers) == ("Amélie", ("Tautou", "Kassovitz"))
    assert example.path == ()


def test_a_topic_may_have_brackets_of_its_own(write):
    (example,) = read_examples(write("tell me of [[REC]] now\t2007\n"))
    assert (example.start, example.dialogue[0].text) == ("[REC]", "tell me of [REC] now")


def test_a_json_path_may_run_against_a_fact_and_name_a_number(write):
    line = {"dialogue": ["By Orwell?"], "path": [["Orwell", "~written_by", 1984]], "reply": "1984."}
    (example,) = read_examples(write(json.dumps(line)))
    assert example.path == (GoldStep("Orwell", "written_by", True, "1984"),)
    assert (example.start, example.answers, example.reply) == ("Orwell", ("1984",), "1984.")


@pytest.mark.parametrize(
    "content",
    [
        opendialkg(TALK),
        '{"id": 1, "turns": ["I like Jaws.", "Try Duel."]}\n',
        '{"dialogue": ["I like Jaws.", {"role": "assistant", "text": "Try Duel."}]}\n',
    ],
)
def test_conversations_need_no_labels(write, content):
    expected = (Utterance("user", "I like Jaws."), Utterance("assistant", "Try Duel."))
    assert read_conversations(write(content)) == [expected]


GOOD = '{"dialogue": ["Hi"], "answers": ["a"]}\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD + '{"dialogue": [{"role": "bot", "text": ""}]}', r"line 2: in dialogue\[0\].role"),
        (GOOD + '\n{"dialogue": ["Hi"]}', "line 3: the dialogue has no label"),
        (GOOD + '{"dialogue": [\n' + GOOD, "line 2: the JSON that starts here is not valid"),
        ('{"dialogue": [], "path": [["a","r","b"], ["c","r","b"]]}', "line 1: step 2 .* at 'c'"),
        (opendialkg(TALK, [chat("nobody", "Hi")]), r"line 3: in Messages, \[0\].sender"),
        (opendialkg([chat("user", "Hi")]), "no gold path"),
        ("question,answer\nWho?,\n", "line 2: the answer is empty"),
        ("question,answer\nWho?,Me\nSo, who?,Me\n", "line 3: expected 2 columns, found 3"),
        ("see [a]\tb\nsee [c]\n", "line 2: expected 2 columns"),
        ("Jaws,directed_by,Spielberg\n", "give it to `attnio load`"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_its_place(write, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_examples(write(content))


def test_dialogues_given_as_facts_say_so(write):
    with pytest.raises(InvalidInputError, match="holds OpenDialKG's dialogues, not facts"):
        list(TripleFile(write(opendialkg(TALK))))


@settings(
    max_examples=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(st.builds(Utterance, st.sampled_from(["user", "assistant"]), st.text()), min_size=1)
)
def test_any_dialogue_comes_back_from_both_formats(write, turns):
    as_json = json.dumps({"dialogue": [turn._asdict() for turn in turns]}, ensure_ascii=False)
    for content in (as_json, opendialkg([chat(*turn) for turn in turns])):
        assert read_conversations(write(content)) == [tuple(turns)]
