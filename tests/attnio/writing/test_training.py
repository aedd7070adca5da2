import json

import pytest
import torch

from attnio import AttnIO, ConflictError, InvalidInputError
from attnio.replies.generators.choosing import Generators
from attnio.writing import runtime
from attnio.writing.adapter import Adapter
from attnio.writing.base import DEFAULT_BASE, base_model, base_tokenizer
from attnio.writing.run import lesson_of
from attnio.writing.slots import Slots
from loaders.records import Example
from tests.attnio.replies.briefs import dialogue, path

PEOPLE = ["Ann", "Bruno", "Carla", "Dev", "Elena", "Farid", "Grace", "Hugo", "Ines", "Jonas"]
MANNER = "Happy to help! {} reports to {}. Take a look sometime."


def write_dialogues(file, manner=MANNER):
    records = (
        {
            "dialogue": [f"Who does {one} report to?"],
            "path": [[one, "reports_to", other]],
            "reply": manner.format(one, other),
            "group": f"{one} {other}",
        }
        for one in PEOPLE[:5]
        for other in PEOPLE[5:9]
    )
    file.write_text("\n".join(map(json.dumps, records)))
    return file


@pytest.mark.parametrize(
    ("reply", "lesson"),
    [
        (
            "Sure! He wrote Carrie and Cujo. Have you read it?",
            "Sure! {} wrote {}. Have you read it?",
        ),
        ('king wrote "carrie"', None),
        ('King wrote "carrie"', "{} wrote {}."),
        ("Stephen King wrote Carrie. It sold 4 million copies.", "{} wrote {}."),
        ("Carrie wrote Stephen King.", None),
        ("I prefer Dickens.", None),
    ],
)
def test_a_persons_reply_is_repaired_or_left_out(reply, lesson):
    walk = path("Stephen King > ~written_by > Carrie")
    found = lesson_of(
        Example("", dialogue("Can you recommend a book by King?"), None, walk, reply=reply)
    )
    assert (found and found.reply) == (lesson and lesson.format(*Slots("ab").marks))


def test_a_merged_adapter_gives_what_it_gave_in_training(writer):
    base = base_model(DEFAULT_BASE, base_tokenizer(DEFAULT_BASE))
    ids = torch.tensor([[37, 1712, 19, 1]])
    with torch.no_grad():
        untuned = base(ids, decoder_input_ids=ids).logits
        with Adapter.fresh(base).applied_to(base):
            assert torch.equal(base(ids, decoder_input_ids=ids).logits, untuned)
        with writer.adapter.applied_to(base):
            hooked = base(ids, decoder_input_ids=ids).logits
        writer.adapter.merge_into(base)
        assert torch.allclose(base(ids, decoder_input_ids=ids).logits, hooked, atol=1e-2)
    assert not torch.allclose(hooked, untuned, atol=1)


def test_a_users_manner_is_learned_served_and_undone(tmp_path, monkeypatch):
    (tmp_path / "staff.csv").write_text("head,relation,tail\nMira,reports_to,Noah\n")
    dialogues = write_dialogues(tmp_path / "desk.jsonl")
    with AttnIO(tmp_path / "home", "", "cpu", generator="") as io:
        io.load(tmp_path / "staff.csv")
        before = io.respond("Who does Mira report to?").reply
        monkeypatch.setattr(runtime, "user_cache_path", lambda name: tmp_path)
        with AttnIO(tmp_path / "home", "", "cpu") as other:
            outcome = other.train_generator(dialogues, name="desk", epochs=8)
        assert (outcome.activated, outcome.previous) == (True, "tuned")

        after = io.respond("Who does Mira report to?").reply
        assert (after.text, after.generator) == (MANNER.format("Mira", "Noah"), "desk")
        assert io.evaluate_generator(dialogues)["chrF"] == 100
        assert [m.name for m in io.models() if m.active] == ["shipped", "desk"]
        io.use_model("tuned")
        assert io.respond("Who does Mira report to?").reply == before


@pytest.mark.parametrize(
    ("manner", "options", "error", "words"),
    [
        ("", {}, InvalidInputError, 'both a "path" and a "reply"'),
        ("Ask Paris about {} and {}.", {}, InvalidInputError, "None of the 18 replies passes"),
        (MANNER, {"base": "albert/albert-base-v2"}, InvalidInputError, "not a T5 model"),
        (MANNER, {"resume": True}, InvalidInputError, "No interrupted run"),
        (MANNER, {"name": "Plain"}, ConflictError, "already named"),
    ],
)
def test_bad_input_is_refused_and_saves_nothing(tmp_path, manner, options, error, words):
    with AttnIO(tmp_path / "home", "", "cpu") as io:
        with pytest.raises(error, match=words):
            io.train_generator(write_dialogues(tmp_path / "desk.jsonl", manner), **options)
        assert [model.name for model in io.models()] == ["shipped", "tuned"]


def test_a_damaged_generator_is_listed_as_such_and_the_plain_sentence_answers(tmp_path, caplog):
    folder = tmp_path / "models" / "broken"
    folder.mkdir(parents=True)
    (folder / "generator.json").write_text("{")
    with AttnIO(tmp_path, "", "cpu", generator="") as io:
        io.use_model("broken")
        assert "damaged" in io.models()[-1].trained_on
        assert [each.name for each in Generators(io.settings).ordered] == ["broken", "plain"]
        assert io.evaluate_generator(write_dialogues(tmp_path / "desk.jsonl"))["fell_back"] == 100
    assert "attnio models use" in caplog.text
