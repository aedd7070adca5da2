"""A run's losses, kept beside the model that it made."""

import json
from collections.abc import Callable
from pathlib import Path

from safetensors import safe_open


def save_curves(checkpoint: Path, folder: Path, report: Callable[[str], None]) -> None:
    """The checkpoint has every epoch, those before a `--resume` too."""
    from attnio.drawing.charts import draw_curves

    with safe_open(checkpoint, "numpy") as state:
        losses = {n: state.get_tensor(f"losses/{n}").tolist() for n in ("trained", "held_out")}
    (folder / "curves.json").write_text(json.dumps(losses), encoding="utf-8")
    with (folder / "curves.svg").open("wb") as file:
        draw_curves(file, folder.name, **losses)
    report(f"The training curves are in {folder / 'curves.svg'}")
