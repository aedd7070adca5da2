"""One search, told as a ranking and as the attention that made it."""

from collections import Counter

from attnio.drawing.picture import of_explanation
from attnio.explaining.attention import attended_starts, attended_steps
from attnio.explaining.schema import EXPANDED, ExplainQuery, Explanation, Picture, WhyNot
from attnio.explaining.why_not import why_not
from attnio.model.decoding import all_paths, best_paths
from attnio.ranking.ranker import Ranker, ranking
from attnio.ranking.search import Search
from graph_store.errors import InvalidInputError, NotFoundError


def explain(ranker: Ranker, query: ExplainQuery) -> Explanation:
    def job() -> tuple[Search, WhyNot | None]:
        search = ranker.search(query)
        return search, why_not(search, query.why_not) if query.why_not else None

    without = list(dict.fromkeys(query.without))
    try:
        (search, lost), revision = ranker.store.read_without([int(f, 16) for f in without], job)
    except NotFoundError as error:
        raise InvalidInputError(f"without: {error}") from None
    wanted = _on_paths(search, query.k, lost.rank if lost else None)
    explanation = Explanation(
        **dict(ranking(search, revision, query.k)),
        dialogue=query.dialogue,
        heads=ranker.model.network.config.heads,
        starts=attended_starts(search),
        steps=attended_steps(search, wanted, query.max_edges, _expanded(query.picture)),
        without=without,
        why_not=lost,
    )
    if query.picture is None:
        return explanation
    return explanation.model_copy(update={"picture": of_explanation(explanation, query.picture)})


def _expanded(picture: Picture | None) -> dict[int, int]:
    """How many of each expanded hub's edges the picture could draw."""
    if picture is None:
        return {}
    return {int(hub, 16): picture.rows + n * EXPANDED for hub, n in Counter(picture.expand).items()}


def _on_paths(search: Search, k: int, asked: int | None) -> list[set[int]]:
    """Each step's arrivals that the first `k` paths pass, and the one whose rank is `asked`."""
    if not search.layers:
        return []
    best = best_paths(search.flows, all_paths(search.flows).probabilities, max(k, asked or 0))
    best = [*best[:k], *best[k:][-1:]]
    steps = range(1, len(search.flows))
    return [{path.arrivals[step] for path in best if path.arrivals[step:]} for step in steps]
