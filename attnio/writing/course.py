"""Lessons as batches of tokens, and the loss that the training loop lowers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from attnio.training.loop import Course, Schedule, Trainer
from attnio.writing.adapter import Adapter
from attnio.writing.base import base_model, base_tokenizer
from attnio.writing.prompts import REPLY_TOKENS, SENTINELS, Prompt, Vocabulary
from attnio.writing.writer import Card, Writer

BATCH = 16
POOL = 40 * BATCH
"""Lessons are sorted by length in pools of this many, so that batches hold little padding."""
_PADDING = -100


@dataclass(frozen=True)
class Lesson:
    prompt: Prompt
    reply: str
    """With slots."""


class _Pair(NamedTuple):
    source: Tensor
    target: Tensor


def teach(
    start: Writer | str,
    lessons: Sequence[Lesson],
    held_out: Sequence[Lesson],
    schedule: Schedule,
    *,
    about: str,
    device: torch.device,
    report: Callable[[str], None],
    checkpoint: Path | None = None,
) -> Writer:
    """Goes on from a writer, in place, or starts from the base model of that name."""
    name = start if isinstance(start, str) else start.card.base
    tokenizer = base_tokenizer(name)
    vocabulary, base = (
        Vocabulary(tokenizer.backend_tokenizer),
        base_model(name, tokenizer).to(device),
    )
    torch.manual_seed(schedule.seed)
    adapter = (Adapter.fresh(base) if isinstance(start, str) else start.adapter).to(device)
    tokens = {*SENTINELS, vocabulary.end, *([] if isinstance(start, str) else start.card.tokens)}
    for lesson in lessons:
        tokens |= set(vocabulary.tokens(lesson.reply)) - set(vocabulary.tokens(lesson.prompt.facts))

    taught, held = ([_pair(vocabulary, each) for each in part] for part in (lessons, held_out))
    loss = _Loss(base, torch.tensor(vocabulary.ids(sorted(tokens))))
    course = Course(lambda random: _batches(taught, random), _batches(held, Random(0)), loss)
    Trainer(adapter, course, schedule).fit(report, checkpoint)
    closings = dict(Counter(lesson.prompt.closing for lesson in lessons).most_common())
    card = Card(base=name, trained_on=about, closings=closings, tokens=sorted(tokens))
    return Writer(card, adapter.cpu())


def _pair(vocabulary: Vocabulary, lesson: Lesson) -> _Pair:
    source = vocabulary.source(lesson.prompt)
    target = [*vocabulary.tokens(lesson.reply), vocabulary.end][:REPLY_TOKENS]
    return _Pair(torch.tensor(vocabulary.ids(source)), torch.tensor(vocabulary.ids(target)))


def _batches(pairs: Sequence[_Pair], random: Random) -> list[list[_Pair]]:
    shuffled = random.sample(pairs, len(pairs))
    batches = []
    for first in range(0, len(shuffled), POOL):
        pool = sorted(
            shuffled[first : first + POOL], key=lambda p: (len(p.source) // 8, len(p.target))
        )
        batches += [pool[index : index + BATCH] for index in range(0, len(pool), BATCH)]
    return random.sample(batches, len(batches))


class _Loss:
    """Cross-entropy over the tokens that the writer may write, which are few, as in serving."""

    def __init__(self, base: Any, allowed: Tensor) -> None:
        self._base, self._allowed = base, allowed

    def __call__(self, adapter: Adapter, batch: list[_Pair]) -> Tensor:
        base = self._base
        sources, targets = (
            pad_sequence(list(part), batch_first=True, padding_value=_PADDING).to(base.device)
            for part in zip(*batch, strict=True)
        )
        mask, written = sources != _PADDING, targets != _PADDING
        with adapter.applied_to(base):
            read = base.encoder(input_ids=sources * mask, attention_mask=mask).last_hidden_state
            states = base.decoder(
                input_ids=base.prepare_decoder_input_ids_from_labels(targets),
                encoder_hidden_states=read,
                encoder_attention_mask=mask,
                use_cache=False,
            ).last_hidden_state[written]  # [tokens, width]
        if base.config.scale_decoder_outputs:
            states = states * base.config.d_model**-0.5
        choices = torch.cat([self._allowed.to(base.device), sources[mask], targets[written]])
        choices = torch.unique(choices)
        logits = states @ base.lm_head.weight[choices].T
        return cross_entropy(logits, torch.searchsorted(choices, targets[written]))
