"""A curator's fact leads the other facts of its relation.

The model prefers entities that are well connected and often talked of, and a new one is neither.
Only shares within the relation change, so this never changes which relation answers.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from attnio.model import prior as counted
from attnio.model.out_flow import Flow
from attnio.model.prior import Prior, keys
from attnio.ranking.blocks import Block
from attnio.ranking.scene import Scene

LEAD = 0.2
"""In logs."""


def with_added_first(flow: Flow, blocks: list[Block], scene: Scene, prior: Prior) -> Flow:
    """`flow` is of a first step, over the edges of `blocks`."""
    groups = list(_contested(blocks, scene, prior))
    if not groups:
        return flow
    attention, stop, fit = flow.log_attention.clone(), flow.stop.clone(), flow.fit.clone()
    for rows, added in groups:
        added = added.to(stop.device)
        ending, going = flow.log_stopping[rows], flow.log_going[rows]
        best = (ending + logsigmoid(fit[rows])).masked_fill(added, -torch.inf).argmax()
        fit[rows] = torch.where(added, fit[rows].maximum(fit[rows][best]), fit[rows])
        lifted = torch.where(added, ending.maximum(ending[best] + LEAD), ending)
        lifted += ending.logsumexp(0) - lifted.logsumexp(0)
        attention[rows], stop[rows] = torch.logaddexp(lifted, going), lifted - going
    return flow._replace(log_attention=attention, stop=stop, fit=fit)


def _contested(blocks: list[Block], scene: Scene, prior: Prior) -> Iterator[tuple[slice, Tensor]]:
    """Each relation that has both added facts and others: its rows, and which were added."""
    first = 0
    for block in blocks:
        stops = block.sizes.cumsum().tolist() if block.added.any() else []
        for start, stop in zip([0, *stops], stops, strict=False):
            added = block.added[start:stop]
            if added.any() and not added.all() and not _is_chosen(block, start, stop, scene, prior):
                yield slice(first + start, first + stop), torch.from_numpy(added)
        first += len(block.edges)


def _is_chosen(block: Block, start: int, stop: int, scene: Scene, prior: Prior) -> bool:
    """Whether the dialogue names one of these ends, or feedback has taught the model of one."""
    named = (scene.by_id.get(target) for target in block.targets[start:stop].tolist())
    marked = prior.count(keys(counted.MARKED, block.keys[start:stop])).any()
    return bool(marked) or any(candidate and candidate.sure for candidate in named)
