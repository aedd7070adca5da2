"""What the model is told about each candidate start, beside its name and neighbours."""

import re
from collections.abc import Sequence
from math import log1p

import numpy as np
from numpy.typing import NDArray

from attnio.linking.english import FUNCTION_WORDS, is_ordinary
from attnio.linking.mentions import Mention
from attnio.linking.phrases import Form
from attnio.model import prior as counted
from attnio.model.config import START_FEATURES
from attnio.model.prior import Prior, keys
from attnio.ranking.blocks import is_foreign
from attnio.ranking.scene import Candidate, Scene, among
from graph_store.aliases import Kind

_IN_QUESTION = re.compile(r"[^.!?]*\?")
_GRAPH_FEATURES = 9


def start_features(scene: Scene, starts: Sequence[Candidate], prior: Prior) -> NDArray[np.float32]:
    rows = np.zeros((len(starts), START_FEATURES), np.float32)
    rivals: dict[tuple[int, tuple[int, int]], list[int]] = {}
    for candidate in scene.candidates:
        if mention := candidate.mention:
            rivals.setdefault((mention.turn, mention.span), []).append(candidate.node.degree)
    for row, start in zip(rows, starts, strict=True):
        if mention := start.mention:
            degrees = rivals[mention.turn, mention.span]
            row[_GRAPH_FEATURES:] = [
                *_wording(scene, mention),
                *_timing(scene, start, mention),
                log1p(len(degrees) - 1),
                start.node.degree == max(degrees),
            ]

    ids = np.array([start.node.id for start in starts], np.int64)
    began = np.log1p(prior.count(keys(counted.START, ids)))
    named = np.log1p(prior.count(keys(counted.MENTIONED, ids)))
    rows[:, 0], rows[:, 1], rows[:, 2] = began / 2, named / 2, (began - named) / 2
    rows[:, 3] = [log1p(start.node.degree) / 3 for start in starts]
    rows[:, 4] = [start.node.name != start.node.name.lower() for start in starts]
    rows[:, 5] = [is_foreign(start.node) for start in starts]
    rows[:, 6] = [start.mention is None for start in starts]
    for anchor in scene.anchors:
        other = ids != anchor.block.node.id
        rows[:, 7] += other * among(ids, anchor.block.neighbours) / 2
        rows[:, 8] += other * prior.count(keys(counted.TOGETHER, anchor.block.node.id, ids))
    rows[:, 8] = np.log1p(rows[:, 8])
    return rows


def _wording(scene: Scene, mention: Mention) -> list[float]:
    parsed = scene.turns[mention.turn]
    first, stop = mention.words
    texts = [word.text for word in parsed.words[first:stop]]
    written = parsed.text[slice(*mention.span)]
    return [
        *(mention.kind == kind for kind in Kind),
        mention.form == Form.INFLECTED,
        mention.form == Form.MISSPELT,
        mention.coverage,
        mention.nested,
        written == mention.node.name,
        parsed.marked_as_name(first, stop),
        all(map(is_ordinary, texts)),
        FUNCTION_WORDS.issuperset(texts),
        log1p(stop - first - 1),
        log1p(len(written)) / 2,
        stop / len(parsed.words),
        bool(_IN_QUESTION.match(parsed.text, mention.span[1])),
    ]


def _timing(scene: Scene, start: Candidate, mention: Mention) -> list[float]:
    ago = scene.last - mention.turn
    return [
        *(min(ago, 3) == turns for turns in range(4)),
        log1p(min(ago, 10)),
        log1p(min(scene.last - start.mentions[0].turn, 10)),
        log1p(min(len(start.mentions), 10) - 1),
        start.mentions[0].turn == 0,
        scene.dialogue[mention.turn].role == scene.dialogue[-1].role,
        bool(start.sure),
        max(m.coverage for m in start.mentions),
    ]
