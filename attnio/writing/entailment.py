"""Replies graded by a model of natural language inference, which shares nothing with the check."""

import re
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from attnio.model.encoder import choose_device
from attnio.model.pretrained import fetched
from attnio.replies.briefing import facts_of
from attnio.replies.sentences import path_sentence
from attnio.writing.prompts import sentences
from attnio.writing.slots import SLOT, Slots
from attnio.writing.written import Written, percent
from graph_store.errors import InvalidInputError
from loaders.records import GoldStep

ENTAILS, CONTRADICTS = "entailment", "contradiction"
_TELLING = re.compile(r"Did you know (?:that )?(.*)\?")
_OPENER = re.compile(r"^(?:(?:Sure|Yes|Oh|Well|Of course),|I know(?: that)?) ")


class Judge:
    def __init__(self, model: str, device: str = "auto") -> None:
        self._tokenizer, self._model = fetched(model, lambda offline: _load(model, offline))
        self._model.to(choose_device(device)).eval()
        self._labels = {i: name.lower() for i, name in self._model.config.id2label.items()}
        if not {ENTAILS, CONTRADICTS} <= set(self._labels.values()):
            raise InvalidInputError(
                f"{model} has no labels for entailment and contradiction. "
                "Choose a judge such as cross-encoder/nli-deberta-v3-xsmall."
            )

    def grade(self, written: Sequence[Written]) -> dict[str, float]:
        """Percentages of the replies that state a fact."""
        verdicts = [self.verdicts(each) for each in written if each.brief.paths]
        names = ("entails_its_facts", "follows_from_them", "contradicts_them")
        return {n: round(percent(v[i] for v in verdicts), 2) for i, n in enumerate(names)}

    def verdicts(self, reply: Written) -> tuple[bool, bool, bool]:
        facts = [path_sentence([GoldStep(h, r, False, t)]) for h, r, t in facts_of(reply.brief)]
        said = statement(reply)
        back = self._label(" ".join(facts), said)
        entails = all(self._label(said, fact) == ENTAILS for fact in facts)
        return entails, back == ENTAILS, back == CONTRADICTS

    @torch.no_grad()
    def _label(self, premise: str, hypothesis: str) -> str:
        pair = self._tokenizer(premise, hypothesis, truncation=True, return_tensors="pt")
        label: str = self._labels[int(self._model(**pair.to(self._model.device)).logits.argmax())]
        return label


def statement(reply: Written) -> str:
    """The reply without the questions and the `Sure!` that no fact could entail."""
    slots = Slots.of(reply.brief)
    parts = [_TELLING.sub(r"\1.", part) for part in sentences(slots.in_facts(reply.text))]
    kept = [p for p in parts if not p.endswith("?") and (re.search(SLOT, p) or len(p.split()) > 2)]
    return slots.fill(" ".join(_OPENER.sub("", part) for part in kept)) or reply.text


def _load(model: str, offline: bool) -> tuple[Any, Any]:
    return (
        AutoTokenizer.from_pretrained(model, local_files_only=offline),
        AutoModelForSequenceClassification.from_pretrained(
            model, local_files_only=offline, use_safetensors=True
        ),
    )
