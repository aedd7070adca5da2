"""Low-rank changes to a frozen T5 (LoRA: Hu et al., 2021).

The adapter holds none of the base's weights, so the training loop copies and saves only a few MB.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import torch
from torch import Tensor, nn

RANK = 24


class Change(nn.Module):
    """Adds `up @ down` to a linear layer's weight."""

    def __init__(self, down: Tensor, up: Tensor) -> None:
        super().__init__()
        self.down = nn.Parameter(down)  # [rank, in]
        self.up = nn.Parameter(up)  # [out, rank]

    def forward(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + inputs[0] @ self.down.T @ self.up.T


class Adapter(nn.Module):
    def __init__(self, changes: Mapping[str, Change]) -> None:
        super().__init__()
        self.layers = list(changes)
        self.changes = nn.ModuleList(changes.values())

    @classmethod
    def fresh(cls, base: Any) -> Self:
        """For the decoder and the encoder's upper half. The lower half then needs no gradient."""
        blocks = [*base.encoder.block[len(base.encoder.block) // 2 :], *base.decoder.block]
        chosen = {layer for block in blocks for layer in block.modules()}
        return cls(
            {
                name: Change(
                    torch.randn(RANK, layer.in_features) / layer.in_features**0.5,
                    torch.zeros(layer.out_features, RANK),
                )
                for name, layer in base.named_modules()
                if layer in chosen and isinstance(layer, nn.Linear)
            }
        )

    @classmethod
    def from_tensors(cls, tensors: Mapping[str, Tensor]) -> Self:
        layers = sorted({key.rpartition(".")[0] for key in tensors})
        return cls(
            {n: Change(tensors[f"{n}.down"].float(), tensors[f"{n}.up"].float()) for n in layers}
        )

    def tensors(self) -> dict[str, Tensor]:
        return {
            f"{layer}.{name}": weight.detach().half().cpu()
            for layer, change in zip(self.layers, self.changes, strict=True)
            for name, weight in change.named_parameters()
        }

    @contextmanager
    def applied_to(self, base: nn.Module) -> Iterator[None]:
        with ExitStack() as hooks:
            for layer, change in zip(self.layers, self.changes, strict=True):
                hooks.enter_context(base.get_submodule(layer).register_forward_hook(change))
            yield

    @torch.no_grad()
    def merge_into(self, base: nn.Module) -> None:
        for layer, change in zip(self.layers, self.changes, strict=True):
            down, up = change.parameters()
            base.get_parameter(f"{layer}.weight").add_(up @ down)
