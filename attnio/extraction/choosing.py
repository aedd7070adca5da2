"""Which known relation a reading means, if any, and which way round."""

from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from attnio.extraction.evidence import Candidates
from attnio.extraction.parser import WEIGHTS

LIKELY = 0.5
"""How probable it must be that some known relation is meant."""
_FLOORS = torch.tensor([-torch.inf, -torch.inf, 0.05, 1.0, 2.5])
"""The least logit for each degree of `Candidates.agrees`."""
_ALREADY_KNOWN = 2.0


class Choice(NamedTuple):
    relation: str
    reverse: bool
    probability: float


class Scorer(nn.Module):
    """A logit for each candidate, against 0 for `none of them`."""

    def __init__(self, features: int, width: int = 384, rank: int = 24) -> None:
        super().__init__()
        self.drop = nn.Dropout(0.3)
        self.words, self.ends = nn.Linear(width, 2 * rank), nn.Linear(width, rank)
        self.relations = nn.Linear(width, 3 * rank)
        self.layers = nn.Sequential(
            nn.Linear(features + 3, 96), nn.GELU(), nn.Linear(96, 48), nn.GELU(), nn.Linear(48, 1)
        )

    def forward(self, features: Tensor, said: Tensor, vectors: Tensor) -> Tensor:
        """The tensors of `Candidates`, each with a batch dimension. Gives [batch, rows]."""
        said = self.drop(said * 4)
        words = self.words(said[:, 0]).unflatten(1, (2, -1))  # [batch, direction, rank]
        ends = self.ends(said[:, 1:])
        asked = torch.stack([words, ends, ends.flip(1)], dim=2)  # [batch, direction, 3, rank]
        offered = self.relations(self.drop(vectors * 4)).unflatten(2, (3, -1))
        fits = torch.einsum("bdkr,bnkr->bndk", asked, offered).flatten(1, 2)
        logits: Tensor = self.layers(torch.cat([features, fits], dim=2))[..., 0]
        return logits


def shipped_scorer() -> Scorer:
    weights = load_file(WEIGHTS / "relations.safetensors")
    scorer = Scorer(weights["layers.0.weight"].size(1) - 3)
    scorer.load_state_dict(weights)
    return scorer.eval()


@torch.inference_mode()
def choose(scorer: Scorer, found: Candidates) -> Choice | None:
    """A relation of the same sense is always reused, and one of a clashing sense never."""
    [logits] = scorer(found.features[None], found.said[None], found.vectors[None])
    agrees = torch.tensor(found.agrees)
    logits = logits + _ALREADY_KNOWN * torch.tensor(found.present)
    # What holds both ways, as `spouse` does, is kept the way round that it was written.
    both = (agrees.view(-1, 2) > 0).all(dim=1)
    agrees[1::2][both] = -1
    logits = torch.logaddexp(logits, _FLOORS[agrees + 1]).masked_fill(agrees < 0, -torch.inf)
    *shares, none = torch.cat([logits, torch.zeros(1)]).softmax(dim=0).tolist()
    row = int(logits.argmax())
    if 1 - none < LIKELY or shares[row] < 0.6 * none:
        return None
    return Choice(found.names[row // 2], bool(row % 2), (shares[row] * (1 - none)) ** 0.5)
