"""A writer in 8 bits on CTranslate2, converted from its base and adapter once and then cached."""

import logging
import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

import ctranslate2
from platformdirs import user_cache_path
from safetensors.torch import save
from tokenizers import Tokenizer

from attnio.writing.base import base_model, base_tokenizer
from attnio.writing.prompts import REPLY_TOKENS, Prompt, Vocabulary
from attnio.writing.writer import Writer
from graph_store.errors import InvalidInputError

TOKENIZER = "tokenizer.json"

log = logging.getLogger("attnio")


class Runtime:
    """Safe to share between threads. Each prompt runs alone, so no other can change its reply."""

    def __init__(self, writer: Writer, device: str) -> None:
        files = _cached_conversion(writer)
        self._vocabulary = Vocabulary(Tokenizer.from_str(files.pop(TOKENIZER).decode()))
        self._translator = (device == "cuda" and self._on_cuda(files)) or _translator(files, "cpu")

    def write(self, prompt: Prompt, count: int = 1) -> list[str]:
        """The likeliest replies, with slots. One that runs on without an end is left out."""
        [result] = self._translator.translate_batch(
            [self._vocabulary.source(prompt)],
            beam_size=count,
            num_hypotheses=count,
            max_decoding_length=REPLY_TOKENS,
            return_end_token=True,
            use_vmap=True,
        )
        whole = (tokens for tokens in result.hypotheses if tokens[-1:] == [self._vocabulary.end])
        return [self._vocabulary.text(tokens) for tokens in whole]

    def _on_cuda(self, files: dict[str, bytes]) -> Any:
        """None where CTranslate2 needs other CUDA libraries than those that torch brought."""
        try:
            translator = _translator(files, "cuda")
            translator.translate_batch([[self._vocabulary.end]], max_decoding_length=1)
        except (RuntimeError, ValueError) as error:
            log.warning("Replies are written on the CPU, since CTranslate2 says: %s", error)
            return None
        return translator


def _translator(files: dict[str, bytes], device: str) -> Any:
    workers = (os.cpu_count() or 1) if device == "cpu" else 1
    # T5 overflows in half precision.
    kinds = ctranslate2.get_supported_compute_types(device)
    return ctranslate2.Translator(
        "writer",
        device,
        compute_type="int8_float32" if "int8_float32" in kinds else "float32",
        inter_threads=workers,
        intra_threads=1,
        files=dict(files),
    )


def _cached_conversion(writer: Writer) -> dict[str, bytes]:
    about = f"{writer.card.base} {writer.card.tokens} {ctranslate2.__version__}"
    digest = blake2b(about.encode() + save(writer.adapter.tensors()), digest_size=12).hexdigest()
    file = user_cache_path("attnio") / "generators" / f"{digest}.zip"
    with suppress(OSError, BadZipFile), ZipFile(file) as archive:  # Its sums show any damage.
        return {name: archive.read(name) for name in archive.namelist()}
    files = _convert(writer)
    # It is only a cache: where it can't be written, each start converts again.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(draft := file.with_suffix(f".{uuid4().hex}"), "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        draft.replace(file)
    return files


def _convert(writer: Writer) -> dict[str, bytes]:
    from ctranslate2.converters.transformers import T5Loader

    tokenizer = base_tokenizer(writer.card.base)
    model = base_model(writer.card.base, tokenizer)
    try:
        writer.adapter.merge_into(model)
    except (AttributeError, RuntimeError) as error:
        raise InvalidInputError(
            f"The generator's adapter doesn't fit {writer.card.base}. "
            "Choose another with `attnio models use`."
        ) from error
    spec = T5Loader()(model, tokenizer)
    spec.validate()
    spec.optimize(quantization="int8")
    with TemporaryDirectory() as folder:
        spec.save(folder)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    # Only the card's tokens and the prompt's are scored, which halves the time of each step.
    lines = ["\t" + " ".join(writer.card.tokens), *(f"{t}\t{t}" for t in tokenizer.get_vocab())]
    vocabulary_map = "\n".join(lines).encode()
    return files | {
        "vmap.txt": vocabulary_map,
        TOKENIZER: tokenizer.backend_tokenizer.to_str().encode(),
    }
