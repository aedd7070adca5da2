"""The one training loop: seeded, resumable, and stopped early by validation data."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from math import cos, pi
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, Generic, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

M = TypeVar("M", bound=nn.Module)
B = TypeVar("B")


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    learning_rate: float = 2e-3
    weight_decay: float = 0.2
    patience: int = 2
    """Stop after this many epochs without a better validation loss."""
    seed: int = 0


@dataclass(frozen=True)
class Course(Generic[M, B]):
    """What to learn: an epoch's batches, the held-out ones, and a batch's loss."""

    batches: Callable[[Random], Sequence[B]]
    held_out: Sequence[B]
    loss: Callable[[M, B], Tensor]


class Trainer(Generic[M, B]):
    """Trains `model` in place, and leaves it with the best running average of its weights."""

    def __init__(self, model: M, course: Course[M, B], schedule: Schedule) -> None:
        self.model, self.course, self.schedule = model, course, schedule
        self.average, self.best = deepcopy(model).eval(), deepcopy(model)
        self.losses: list[float] = []
        self.training_losses: list[float] = []
        trained = [weight for weight in model.parameters() if weight.requires_grad]
        groups: list[dict[str, Any]] = [
            {"params": [weight for weight in trained if weight.dim() > 1]},
            {"params": [weight for weight in trained if weight.dim() < 2], "weight_decay": 0},
        ]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)

    def fit(self, report: Callable[[str], None], checkpoint: Path | None = None) -> None:
        """Goes on from `checkpoint` if it exists, and writes it after every epoch."""
        if checkpoint and checkpoint.exists():
            self._restore(checkpoint)
            report(f"Resuming after epoch {len(self.losses)}.")
        while len(self.losses) < self.schedule.epochs and not self._stalled():
            began = perf_counter()
            trained = self._epoch(len(self.losses))
            self.training_losses.append(trained)
            with torch.no_grad():
                held = [float(self.course.loss(self.average, b)) for b in self.course.held_out]
            self.losses.append(sum(held) / len(held))
            if self.losses[-1] == min(self.losses):
                self.best.load_state_dict(self.average.state_dict())
            if checkpoint:
                self._save(checkpoint)
            report(
                f"Epoch {len(self.losses)}: loss {trained:.3f}, held out {self.losses[-1]:.3f}, "
                f"{perf_counter() - began:.0f} s"
            )
        self.model.load_state_dict(self.best.state_dict())
        self.model.eval()

    def _stalled(self) -> bool:
        patience = self.schedule.patience
        return len(self.losses) > patience and min(self.losses) not in self.losses[-patience:]

    def _epoch(self, epoch: int) -> float:
        # Each epoch has its own seed, so a resumed run goes on exactly as an unbroken one would.
        random = Random(f"{self.schedule.seed}/{epoch}")
        torch.manual_seed(random.getrandbits(63))
        batches = self.course.batches(random)
        weights, averages = list(self.model.parameters()), list(self.average.parameters())
        self.model.train()
        losses = []
        for index, batch in enumerate(batches):
            step = epoch * len(batches) + index
            done = step / (self.schedule.epochs * len(batches))
            rate = min(1, (done + 1e-3) / 0.04) * (0.55 + 0.45 * cos(pi * done))
            for group in self.optimiser.param_groups:
                group["lr"] = self.schedule.learning_rate * rate
            loss = self.course.loss(self.model, batch)
            self.optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(weights, 1.0)
            self.optimiser.step()
            with torch.no_grad():
                for average, weight in zip(averages, weights, strict=True):
                    average.lerp_(weight, max(9 / (step + 10), 0.003))
            losses.append(loss.detach())
        return float(torch.stack(losses).mean())

    def _modules(self) -> nn.ModuleDict:
        return nn.ModuleDict({"model": self.model, "average": self.average, "best": self.best})

    def _save(self, path: Path) -> None:
        tensors = {f"weights/{name}": value for name, value in self._modules().state_dict().items()}
        for index, state in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": value for name, value in state.items()}
        tensors["losses/held_out"] = torch.tensor(self.losses, dtype=torch.double)
        tensors["losses/trained"] = torch.tensor(self.training_losses, dtype=torch.double)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        save_file(tensors, draft)
        draft.replace(path)

    def _restore(self, path: Path) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        for key, value in load_file(path).items():
            owner, name = key.split("/")
            parts.setdefault(owner, {})[name] = value
        self._modules().load_state_dict(parts.pop("weights"))
        self.training_losses = parts["losses"]["trained"].tolist()
        self.losses = parts.pop("losses")["held_out"].tolist()
        state = {int(index): values for index, values in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})


@torch.no_grad()
def meet_halfway(model: nn.Module, earlier: nn.Module) -> None:
    """Average a model's weights with those that it was trained from, which keeps both skills."""
    for weight, before in zip(model.parameters(), earlier.parameters(), strict=True):
        weight.lerp_(before, 0.5)
