"""One search, told as a ranking and as the attention that made it."""

from attnio.explaining.attention import attended_starts, attended_steps
from attnio.explaining.schema import ExplainQuery, Explanation, WhyNot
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
    return Explanation(
        **dict(ranking(search, revision, query.k)),
        heads=ranker.model.network.config.heads,
        starts=attended_starts(search),
        steps=attended_steps(search, _on_paths(search, query.k), query.max_edges),
        without=without,
        why_not=lost,
    )


def _on_paths(search: Search, k: int) -> list[set[int]]:
    """Each step's arrivals that the first `k` paths pass."""
    if not search.layers:
        return []
    best = best_paths(search.flows, all_paths(search.flows).probabilities, k)
    steps = range(1, len(search.flows))
    return [{path.arrivals[step] for path in best if path.arrivals[step:]} for step in steps]
