"""Training's curves and evaluation's comparison. Only this module imports matplotlib."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import IO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from attnio.drawing.marks import INK, MUTED, RULE, TOP_PATH

Compared = Mapping[str, Mapping[str, float]]
"""Each model's figures, by its name."""

# Each series has a marker too, so none is told by colour alone.
_COLOURS = (TOP_PATH, "#d98200", INK, "#4fb3d9", "#b0569e", "#8a93a3")
_MARKERS = "osD^vPX"
_LOST = "lost_to_"


def draw_curves(
    file: IO[bytes], name: str, trained: Sequence[float], held_out: Sequence[float]
) -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes, epochs = _plain(figure.subplots(), f"Training {name}"), range(1, len(held_out) + 1)
    axes.plot(epochs, trained, color=MUTED, marker="s", linestyle="--", label="training")
    axes.plot(epochs, held_out, color=TOP_PATH, marker="o", label="held out")
    best = min(held_out)
    epoch = held_out.index(best) + 1
    ring = {"s": 170, "facecolors": "none", "edgecolors": INK}
    axes.scatter([epoch], [best], label=f"kept: epoch {epoch}, {best:.3f}", **ring)  # type: ignore[arg-type]
    axes.set(xlabel="Epoch", ylabel="Loss", xlim=(0.5, len(epochs) + 0.5))
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(frameon=False)
    _save(figure, file, "svg")


def draw_comparison(file: IO[bytes], format: str, models: Compared, protocol: str) -> None:
    """Examples with no gold path have only tgt@k, and then that is the one panel."""
    first = next(iter(models.values()))
    with_paths = "path@1" in first
    figure = Figure(figsize=(12.5 if with_paths else 6.4, 4.4), layout="constrained")
    panels = figure.subplots(1, 3 if with_paths else 1, squeeze=False)[0]
    _recall(_plain(panels[0], "The right entity (tgt@k)"), "tgt@", models)
    if with_paths:
        _recall(_plain(panels[1], "The right path (path@k)"), "path@", models)
        _losses(_plain(panels[2], "Where the right path was lost"), models)
    figure.suptitle(f"{first['examples']:,.0f} examples, {protocol}", x=0.01, ha="left")
    entries = panels[0].get_legend_handles_labels()
    across = max(int(figure.get_figwidth() * 11 / (max(map(len, models)) + 8)), 1)
    figure.legend(*entries, loc="outside lower center", ncols=across, frameon=False)
    _save(figure, file, format)


def _recall(axes: Axes, prefix: str, models: Compared) -> None:
    looks = zip(models.items(), cycle(_COLOURS), cycle(_MARKERS), strict=False)
    for (name, figures), colour, marker in looks:
        by_k = _starting(figures, prefix)
        axes.plot(
            *zip(*by_k.items(), strict=True), color=colour, marker=marker, label=name, clip_on=False
        )
    axes.set(xlabel="Among the first k", ylim=(0, 100))
    axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))


def _losses(axes: Axes, models: Compared) -> None:
    thick = 0.8 / len(models)
    for place, (figures, colour) in enumerate(zip(models.values(), cycle(_COLOURS), strict=False)):
        lost = _starting(figures, _LOST)
        rows = [row - 0.4 + thick * (place + 0.5) for row in range(len(lost))]
        bars = axes.barh(rows, list(lost.values()), thick * 0.9, color=colour)
        axes.bar_label(bars, fmt="%.1f", padding=3, fontsize=min(9, 30 / len(models)))
    axes.set_yticks(range(len(lost)), [cause.replace("_", " ") for cause in lost])
    axes.set(xlabel="% of examples", xlim=(0, max(axes.get_xlim()[1] * 1.1, 1)))
    axes.invert_yaxis()
    axes.grid(visible=False)


def _starting(figures: Mapping[str, float], prefix: str) -> dict[str, float]:
    return {key.removeprefix(prefix): v for key, v in figures.items() if key.startswith(prefix)}


def _plain(axes: Axes, title: str) -> Axes:
    axes.set_title(title, loc="left", fontsize=11, fontweight="bold", color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(RULE)
    axes.tick_params(length=0, labelcolor=MUTED, pad=5)
    axes.grid(axis="y", color=RULE)
    axes.set_axisbelow(True)
    return axes


def _save(figure: Figure, file: IO[bytes], format: str) -> None:
    with rc_context({"svg.fonttype": "none"}):  # Text stays text, to be searched and edited.
        figure.savefig(file, format=format, dpi=160)
