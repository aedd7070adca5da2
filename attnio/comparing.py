"""Several models on the same examples, and the picture of that."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attnio.destination import written
from attnio.registry import RANKER, Registry
from attnio.validation import OneOrMore
from graph_store.errors import InvalidInputError, NotFoundError

Figures = dict[str, float]
_FORMATS = ("svg", "png", "pdf")


def rankers(registry: Registry, models: OneOrMore) -> dict[str, Path]:
    """Each model's folder, by its name. No names means the active one."""
    names = [models] if isinstance(models, str) else models
    known = [model.name for model in registry.list() if model.kind == RANKER.name]
    if unknown := [name for name in names if name not in known]:
        raise NotFoundError(f"No ranker is named {unknown[0]!r}. Choose {', '.join(known)}.")
    return {name: registry.folder_of(name, RANKER) for name in names or [registry.active_name()]}


def compare(
    measure: Callable[[str], Figures],
    names: Sequence[str],
    protocol: str,
    plot: str | Path | None,
    overwrite: bool,
) -> dict[str, Figures]:
    """A `plot` that can't be written is refused before anything is measured."""
    if plot is None:
        return {name: measure(name) for name in names}
    format = Path(plot).suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InvalidInputError(f"{plot}: a plot's name ends in .svg, .png or .pdf.")

    from attnio.drawing.charts import draw_comparison

    with written(plot, overwrite) as file:
        figures = {name: measure(name) for name in names}
        draw_comparison(file, format, figures, protocol)
    return figures
