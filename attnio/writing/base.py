"""The public T5 model that an adapter changes. It stays in the Hugging Face cache."""

from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from attnio.model.pretrained import fetched
from attnio.writing.prompts import SENTINELS
from graph_store.errors import InvalidInputError

DEFAULT_BASE = "google/flan-t5-small"
_STAND_INS = "Jordan Morgan Austin Victoria Lincoln Madison Dakota Phoenix Chelsea Florence"
"""Each slot starts as a name that may be a person's, a place's or a title."""


def base_tokenizer(name: str) -> Any:
    tokenizer = fetched(
        name, lambda offline: AutoTokenizer.from_pretrained(name, local_files_only=offline)
    )
    if any(tokenizer.backend_tokenizer.token_to_id(token) is None for token in SENTINELS):
        raise InvalidInputError(f"{name} is not a T5 model. Choose one such as {DEFAULT_BASE}.")
    return tokenizer


def base_model(name: str, tokenizer: Any) -> Any:
    """Frozen, with a name's vectors in place of each slot's."""
    model = fetched(
        name,
        lambda offline: AutoModelForSeq2SeqLM.from_pretrained(
            name, local_files_only=offline, use_safetensors=True, dtype=torch.float32
        ),
    )
    model.eval().requires_grad_(False)
    slots = tokenizer.convert_tokens_to_ids(SENTINELS)
    names = [tokenizer(word, add_special_tokens=False).input_ids for word in _STAND_INS.split()]
    for table in (model.get_input_embeddings().weight, model.get_output_embeddings().weight):
        table[slots] = torch.stack([table[ids].mean(dim=0) for ids in names])
    return model
