import pytest
import torch

from attnio.model.encoder import TURN_TOKENS, Encoder
from graph_store.errors import UnavailableError

TEXTS = ["Who directed Jaws?", "", "I saw it twice, and then I read the novel by Peter Benchley."]


def test_the_quantised_encoder_agrees_with_torch(ranker):
    exact = Encoder(ranker.encoder.name, torch.device("cpu"), quantise=False)
    for ours, theirs in zip(ranker.encoder.turns(TEXTS), exact.turns(TEXTS), strict=True):
        assert torch.cosine_similarity(ours.states.float(), theirs.states.float()).min() > 0.96


def test_a_turn_is_encoded_the_same_alone_and_among_others(ranker):
    assert ranker.encoder.turns(TEXTS)[0].states.equal(ranker.encoder.turns(TEXTS[:1])[0].states)


def test_a_long_turn_is_read_by_its_end(ranker):
    text = "word " * 500 + "Jaws"
    [turn] = ranker.encoder.turns([text])
    assert len(turn.states) == TURN_TOKENS
    assert text[slice(*turn.offsets[-2])] == "Jaws"


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    with pytest.raises(UnavailableError, match="Can't load"):
        Encoder(str(tmp_path), torch.device("cpu"))
