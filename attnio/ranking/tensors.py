"""Names, links and turns as the network's tensors. Serving and training share them."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from attnio.model.encoder import EncodedTurn, Encoder
from attnio.model.inputs import TURNS, Links, Relations
from attnio.ranking.blocks import Block
from attnio.ranking.scene import Candidate, Scene
from attnio.replies.wording import Wordings, relation_texts, spoken
from graph_store.records import SAMPLE, Link, Node


class Vocabulary:
    """Gives each entity name and relation a row, in the order met. Relations are as spoken."""

    def __init__(self, wordings: Wordings) -> None:
        self.wordings = wordings
        self.names: dict[str, int] = {}
        self.relations: dict[str, int] = {}

    def relation_row(self, relation: str, reverse: bool) -> int:
        name = spoken(relation, self.wordings) if self.wordings else relation
        return 2 * self.relations.setdefault(name, len(self.relations)) + reverse

    def links(self, parts: Sequence[Block | Node]) -> Links:
        """A row for each edge of a block, and one for each start."""
        arrivals: list[tuple[Node, Link | None]] = []
        for part in parts:
            if isinstance(part, Block):
                name = part.node.name
                arrivals += [(e.target, Link(e.relation, not e.reverse, name)) for e in part.edges]
            else:
                arrivals.append((part, None))
        rows = torch.tensor([self._row(*arrival) for arrival in arrivals])
        return Links(rows[:, 0], rows[:, 1::2], rows[:, 2::2])

    def _row(self, node: Node, walked: Link | None) -> list[int]:
        names = self.names
        row = [names.setdefault(node.name, len(names))]
        for link in (walked, *inflowing_links(node, walked)):
            if link is None:
                row += (-1, -1)
            else:
                # A link leaves its entity, and in-flow runs along it the other way.
                relation = self.relation_row(link.relation, not link.reverse)
                row += (names.setdefault(link.name, len(names)), relation)
        return row + [-1] * (2 * SAMPLE + 3 - len(row))


def inflowing_links(node: Node, walked: Link | None) -> list[Link]:
    """What flows into an entity beside the edge that was walked."""
    return [link for link in node.sample if link != walked]


def encode_relations(encoder: Encoder, relations: Sequence[str]) -> Relations:
    """One that has both a name and a wording lies halfway between them."""
    texts = [relation_texts(relation) for relation in relations]
    encoded = encoder.relations([each[0] for each in texts])
    if both := [row for row, each in enumerate(texts) if each[1:]]:
        names = encoder.relations([texts[row][1] for row in both])
        for part, other in zip(encoded, names, strict=True):
            part[both] = normalize(part[both] + other, dim=-1)
    return encoded


def read_texts(scene: Scene) -> list[str]:
    """The turns that the encoder reads."""
    return [turn.text for turn in scene.dialogue[-TURNS:]]


Offsets = Sequence[tuple[int, int]]


def tags_and_spans(
    scene: Scene, starts: Sequence[Candidate], encoded: Sequence[EncodedTurn]
) -> tuple[Tensor, Tensor]:
    """Each token's tag, and the tokens that mention each start."""
    tags: list[int] = []
    offsets: dict[int, tuple[int, Offsets]] = {}
    for turn, tokens in enumerate(encoded, len(scene.dialogue) - len(encoded)):
        offsets[turn] = len(tags), tokens.offsets
        assistant = scene.dialogue[turn].role == "assistant"
        tags += [1 + 4 * (scene.last - turn) + 2 * assistant] * len(tokens.offsets)

    def tokens_of(turn: int, span: tuple[int, int]) -> list[int]:
        first, places = offsets.get(turn, (0, ()))
        return [i for i, (a, b) in enumerate(places, first) if a < span[1] and b > span[0]]

    for candidate in scene.candidates:
        for mention in candidate.sure:
            if mention.turn in offsets and scene.is_name(mention):
                for index in tokens_of(mention.turn, mention.span):
                    tags[index] += tags[index] % 2
    found = [tokens_of(m.turn, m.span) if (m := start.mention) else [] for start in starts]
    spans = [(tokens[0], tokens[-1] + 1) if tokens else (0, 0) for tokens in found]
    return torch.tensor(tags), torch.tensor(spans)
