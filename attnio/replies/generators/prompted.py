"""Any Hugging Face causal or sequence-to-sequence model, asked with the shared prompt."""

from collections.abc import Iterator
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

import torch
from jinja2 import TemplateError
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from attnio.model.encoder import choose_device
from attnio.model.pretrained import fetched
from attnio.replies.brief import Brief
from attnio.replies.generators.prompt import Prompt, as_text, prompts, reply_in
from attnio.replies.generators.setting import TIMEOUT, public_name
from graph_store.errors import UnavailableError

PROMPT_TOKENS = 2_048
REPLY_TOKENS = 96


class PromptedGenerator:
    def __init__(self, model: str, device: str = "auto", timeout: float = TIMEOUT) -> None:
        """`model` is a name on the Hub or a folder. `timeout` covers all of a brief's replies."""
        self.name = public_name(model)
        self._timeout = timeout
        self._device = choose_device(device)
        self._tokenizer, self._model = fetched(model, lambda offline: self._load(model, offline))
        self._causal = not self._model.config.is_encoder_decoder
        self._room = self._prompt_room()
        self._writing = Lock()

    def candidates(self, brief: Brief) -> Iterator[str]:
        deadline = monotonic() + self._timeout
        for prompt in prompts(brief):
            # One at a time: a model keeps state while it generates, and so does its tokenizer.
            if not self._writing.acquire(timeout=max(deadline - monotonic(), 0)):
                raise self._too_slow()
            try:
                answer, finished = self._answer(prompt, deadline)
            except (RuntimeError, ValueError, IndexError, TemplateError) as error:
                # The error's own message may quote the dialogue.
                raise UnavailableError(f"{self.name} raised {type(error).__name__}.") from error
            finally:
                self._writing.release()
            if reply := reply_in(answer, brief, finished=finished):
                yield reply

    def _load(self, model: str, offline: bool) -> tuple[Any, Any]:
        source = str(Path(model).expanduser()) if model.startswith("~") else model
        safely: dict[str, Any] = {"local_files_only": offline, "trust_remote_code": False}
        config = AutoConfig.from_pretrained(source, **safely)
        kind: Any = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        network, found = kind.from_pretrained(
            source,
            use_safetensors=True,
            dtype="auto" if self._device.type == "cuda" else torch.float32,
            output_loading_info=True,
            **safely,
        )
        if found["missing_keys"]:
            raise ValueError("it lacks the weights that a model needs to write text")
        return AutoTokenizer.from_pretrained(source, **safely), network.to(self._device).eval()

    def _prompt_room(self) -> int:
        config = self._model.config.get_text_config()
        positions = getattr(config, "max_position_embeddings", None) or PROMPT_TOKENS
        window: int = min(PROMPT_TOKENS, self._tokenizer.model_max_length, positions)
        return window - REPLY_TOKENS if self._causal else window

    def _encoded(self, prompt: Prompt) -> list[int]:
        if self._tokenizer.chat_template:
            encoding = self._tokenizer.apply_chat_template(
                prompt,
                add_generation_prompt=True,
                sanitize_control_tokens=True,
                enable_thinking=False,
            )
        else:
            encoding = self._tokenizer(as_text(prompt), split_special_tokens=True)
        return list(encoding["input_ids"])

    def _answer(self, prompt: Prompt, deadline: float) -> tuple[str, bool]:
        """What the model writes, and whether it came to an end by itself."""
        ids = torch.tensor([self._encoded(prompt)], device=self._device)
        if ids.shape[1] > self._room:
            return "", False
        one_line = self._causal and not self._tokenizer.chat_template
        (output,) = self._model.generate(
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            do_sample=False,
            num_beams=1,
            num_return_sequences=1,
            min_length=0,
            max_new_tokens=REPLY_TOKENS,
            max_time=deadline - monotonic(),
            stop_strings=["\n"] if one_line else None,
            tokenizer=self._tokenizer,
        )
        if monotonic() > deadline:
            raise self._too_slow()
        written = output[ids.shape[1] if self._causal else 1 :]
        answer: str = self._tokenizer.decode(written, skip_special_tokens=True)
        return answer.partition("\n")[0] if one_line else answer, len(written) < REPLY_TOKENS

    def _too_slow(self) -> UnavailableError:
        return UnavailableError(
            f"{self.name} didn't finish in {self._timeout:g} s. "
            "Raise ATTNIO_GENERATOR_TIMEOUT, or choose a smaller model."
        )
