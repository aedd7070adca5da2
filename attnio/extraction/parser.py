"""Tokens to a dependency tree, by the shipped network."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file

from attnio.extraction.network import Network, shapes_of
from attnio.extraction.repairs import repair
from attnio.extraction.tree import Token, Word
from attnio.extraction.word_vectors import WordVectors

WEIGHTS = Path(__file__).parent / "weights"
_MAYBE_VERB = 0.003


class Parser:
    def __init__(self) -> None:
        file = WEIGHTS / "parser.safetensors"
        with safe_open(file, "pt") as opened:
            self._labels: dict[str, list[str]] = json.loads(opened.metadata()["labels"])
        weights = load_file(file)
        self._network = Network(weights["read.weight"].size(1), *map(len, self._labels.values()))
        self._network.load_state_dict(weights)
        self._network.eval()
        self._vectors = WordVectors()

    def parse(self, sentence: str, tokens: Sequence[Token]) -> list[Word]:
        """`Acme supplies Globex` can pass for one noun. Then a plain verb stands in for its own."""
        words, verbal = self._parse(sentence, tokens)
        inner = [w for w in words[1:-1] if w.text.isalpha() and w.text.islower()]
        if not inner or any(word.is_verb and word.role == "ROOT" for word in words):
            return words
        verb = max(inner, key=lambda word: verbal[word.index])
        if verbal[verb.index] < _MAYBE_VERB:
            return words
        plain = "owns" if verb.text.endswith("s") else "owned" if verb.text.endswith("d") else "eat"
        again = [t._replace(read_as=plain) if t is verb.token else t for t in tokens]
        reparsed = self._parse(sentence, again)[0]
        return reparsed if reparsed[verb.index].role == "ROOT" else words

    @torch.inference_mode()
    def _parse(self, sentence: str, tokens: Sequence[Token]) -> tuple[list[Word], list[float]]:
        """Also gives each word's probability of being a verb."""
        texts = [token.read_as for token in tokens]
        scores = self._network(self._vectors(texts)[None], shapes_of(texts)[None])
        arcs = scores.arcs[0].log_softmax(dim=1).numpy()
        heads = best_tree(arcs)
        roles = self._network.roles(scores.states, torch.tensor([heads]))
        tags, kinds, names = (
            [labels[best] for best in found[0].argmax(dim=1).tolist()]
            for labels, found in zip(
                self._labels.values(), (scores.tags, scores.kinds, roles), strict=True
            )
        )
        words = []
        for index, (token, head) in enumerate(zip(tokens, heads, strict=True)):
            tag = "NNP" if token.whole else tags[index]
            kind = "DATE" if token.whole == "date" else kinds[index]
            role = "ROOT" if head == index else names[index].replace("ROOT", "conj")
            sure = float(np.exp(arcs[index, head]))
            words.append(Word(sentence, token, index, tag, kind, role, sure))
        for word, head in zip(words, heads, strict=True):
            word.head = words[head]
            if head != word.index:
                word.head.children.append(word)
        repair(words)
        finite = [self._labels["tags"].index(tag) for tag in ("VBZ", "VBD", "VBP", "VB")]
        return words, scores.tags[0].softmax(dim=1)[:, finite].sum(dim=1).tolist()


def best_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Each word's head in the best projective tree (Eisner, 1996). `arcs` is [word, head]."""
    size = len(arcs)
    # [head, far end] of a span that is closed, or that is open for its far end's children.
    closed, opened = np.zeros((2, size, size))
    closed_at, opened_at = np.zeros((2, size, size), dtype=int)
    for width in range(1, size):
        left = np.arange(size - width)[:, None]
        right, cuts = left + width, left + np.arange(width)
        joined = closed[left, cuts] + closed[right, cuts + 1]
        for head, end, middle in ((left, right, cuts + 1), (right, left, cuts)):
            opened[head, end] = joined.max(axis=1, keepdims=True) + arcs[end, head]
            opened_at[head, end] = left + joined.argmax(axis=1, keepdims=True)
            finished = opened[head, middle] + closed[middle, end]
            closed[head, end] = finished.max(axis=1, keepdims=True)
            closed_at[head, end] = middle[:, :1] + finished.argmax(axis=1, keepdims=True)
    root = int((closed[:, 0] + closed[:, -1] + arcs.diagonal()).argmax())
    heads, spans = [root] * size, [(root, 0), (root, size - 1)]
    while spans:
        parent, far = spans.pop()
        if parent != far:
            child = int(closed_at[parent, far])
            cut, heads[child] = int(opened_at[parent, child]), parent
            first, last = sorted((parent, child))
            spans += [(child, far), (first, cut), (last, cut + 1)]
    return heads
