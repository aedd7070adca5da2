"""Named ways to train a model from nothing."""

from dataclasses import dataclass, field, replace

from attnio.model.config import Config
from attnio.training.loop import Schedule


@dataclass(frozen=True)
class Preset:
    config: Config = field(default_factory=Config)
    schedule: Schedule = field(default_factory=Schedule)
    ends_only: bool = False
    """AttnIO-TS: learn from each gold path's start and end, and not from what lies between."""


_PAPER = Preset(
    Config(encoder="albert/albert-base-v2", width=80, heads=5, paper=True),
    Schedule(epochs=7, learning_rate=5e-4, weight_decay=0),
)

PRESETS = {
    "default": Preset(),
    "ts": Preset(ends_only=True),
    "no-in-flow": Preset(Config(in_flow=False)),
    "no-dialogue": Preset(Config(dialogue=False)),
    "no-alignment": Preset(Config(alignment=False)),
    "paper": _PAPER,
    "paper-ts": replace(_PAPER, ends_only=True),
}

FINE_TUNING = Schedule(epochs=3, learning_rate=1e-3, weight_decay=0)
"""For going on from a trained model. Decay would wear away what the new examples don't use."""
