"""The frozen pretrained transformer: turns, relation names and entity names to vectors."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from attnio.model.inputs import Relations
from attnio.model.pretrained import fetched
from graph_store.errors import InvalidInputError

TURN_TOKENS = 64
"""A longer turn is read by its end, where the question usually is."""
BATCH_TOKENS = 2_048


class EncodedTurn(NamedTuple):
    states: Tensor  # [tokens, state_width], in half precision
    ids: Tensor  # [tokens]
    offsets: list[tuple[int, int]]


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        raise InvalidInputError("torch sees no CUDA device here. Use --device cpu or auto.")
    return torch.device(name)


def _load(name: str, offline: bool) -> tuple[Any, Any]:
    return (
        AutoTokenizer.from_pretrained(name, local_files_only=offline),
        AutoModel.from_pretrained(name, local_files_only=offline, use_safetensors=True),
    )


class Encoder:
    def __init__(self, name: str, device: torch.device, quantise: bool = True) -> None:
        tokenizer, model = fetched(name, partial(_load, name))
        self.name, self.device = name, device
        self.tokenizer = tokenizer.backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.model = model.to(device).eval().requires_grad_(False)
        table = self.model.get_input_embeddings().weight
        self.pieces: Tensor = table - table.mean(dim=0)
        self.state_width: int = model.config.hidden_size
        self._states: Callable[[Sequence[Tensor]], list[Tensor]] = self._in_batches
        if quantise and device.type == "cpu" and model.config.model_type == "bert":
            from attnio.model.quantised import Quantised

            self._states = Quantised(self.model, table)

    def turns(self, texts: Sequence[str], limit: int = TURN_TOKENS) -> list[EncodedTurn]:
        """Each text is read alone, so a turn is encoded once however long the dialogue grows."""
        encodings = self.tokenizer.encode_batch(list(texts))
        ids = [torch.tensor(_ending(encoding.ids, limit)) for encoding in encodings]
        offsets = [_ending(encoding.offsets, limit) for encoding in encodings]
        return list(map(EncodedTurn, self._states(ids), ids, offsets))

    @torch.no_grad()
    def _in_batches(self, ids: Sequence[Tensor]) -> list[Tensor]:
        order = sorted(range(len(ids)), key=lambda index: -len(ids[index]))
        states: dict[int, Tensor] = {}
        while len(states) < len(order):
            size = BATCH_TOKENS // len(ids[order[len(states)]])
            batch = order[len(states) : len(states) + size]
            rows = pad_sequence([ids[index] for index in batch], True, -1).to(self.device)
            output = self.model(input_ids=rows.clamp(min=0), attention_mask=rows >= 0)
            for index, row in zip(batch, output.last_hidden_state.half().cpu(), strict=True):
                states[index] = row[: len(ids[index])].clone()
        return [states[index] for index in range(len(ids))]

    def names(self, texts: Sequence[str]) -> Tensor:
        """The mean word-piece embedding of each text. It needs no pass through the transformer."""
        encodings = self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        ids = [encoding.ids for encoding in encodings]
        flat = [piece for row in ids for piece in row]
        offsets = list(accumulate(map(len, ids), initial=0))[:-1]
        bags = embedding_bag(self._long(flat), self.pieces, self._long(offsets))
        return normalize(bags, dim=-1)

    def phrases(self, texts: Sequence[str]) -> Tensor:
        """The mean token state of each text, at unit length."""
        means = [turn.states.float().mean(dim=0) for turn in self.turns(texts)]
        return normalize(torch.stack(means), dim=-1).to(self.device)

    def summaries(self, texts: Sequence[str]) -> list[Tensor]:
        """The CLS state of each text."""
        chunks = (texts[first : first + 2_000] for first in range(0, len(texts), 2_000))
        return [t.states[0].clone() for chunk in chunks for t in self.turns(chunk, 2 * TURN_TOKENS)]

    def relations(self, texts: Sequence[str]) -> Relations:
        return Relations(self.phrases(texts), self.names(texts))

    def _long(self, values: list[int]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)


def _ending(tokens: list[Any], limit: int) -> list[Any]:
    return tokens if len(tokens) <= limit else tokens[:1] + tokens[1 - limit :]
