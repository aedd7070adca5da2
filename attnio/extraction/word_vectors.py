"""Each word of a sentence as a vector, from the lower layers of a frozen encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor

from attnio.model.encoder import Encoder
from attnio.model.quantised import Quantised

BASE = "sentence-transformers/all-MiniLM-L12-v2"
LAYERS = 7
"""The middle of an encoder knows most about syntax. The top is tuned to forget it."""
PIECES = 4
"""A longer word is read by its first pieces and its last, so that any sentence fits."""


class WordVectors:
    """Always on the CPU in 8 bits, as the parser was taught."""

    def __init__(self) -> None:
        self._encoder = Encoder(BASE, torch.device("cpu"), quantise=False)
        model = self._encoder.model
        model.encoder.layer = model.encoder.layer[:LAYERS]
        self._states = Quantised(model, model.get_input_embeddings().weight)
        self._table = self._encoder.pieces
        self._marks = [self._encoder.tokenizer.token_to_id(m) for m in ("[CLS]", "[SEP]", "[UNK]")]

    def __call__(self, words: Sequence[str]) -> Tensor:
        """[words, 2 * width]: the mean state of its pieces, and its last piece out of context."""
        opening, closing, unknown = self._marks
        encodings = self._encoder.tokenizer.encode_batch_fast(words, add_special_tokens=False)
        pieces = [each.ids[:-1][: PIECES - 1] + each.ids[-1:] or [unknown] for each in encodings]
        ids = torch.tensor([opening, *(piece for word in pieces for piece in word), closing])
        lengths = torch.tensor([len(word) for word in pieces])
        [states] = self._states([ids])
        means = torch.segment_reduce(states[1:-1].float(), "mean", lengths=lengths)
        return torch.cat([means, 8 * self._table[[word[-1] for word in pieces]]], dim=1)
