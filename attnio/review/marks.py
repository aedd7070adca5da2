"""Facts that users marked. They have been in answers, so each is as exposed as can be."""

from collections.abc import Iterator

from attnio.feedback import Marks, fact_marks
from attnio.review.findings import Finding
from graph_store.store import Store

_BAD_PATH = 0.1
"""A bad path is more often beside the point than untrue."""
_DOUBT = 0.25


def marked(store: Store) -> Iterator[Finding]:
    for fact, marks in fact_marks(store).items():
        if marks.wrong or marks.bad > marks.good:
            against = marks.wrong + _BAD_PATH * max(marks.bad - marks.wrong, 0)
            likelihood = against / (against + _DOUBT * (1 + marks.good))
            yield Finding("marked", (fact,), (), likelihood, 1.0, _reason(marks))


def _reason(marks: Marks) -> str:
    counts = {
        "called it untrue": marks.wrong,
        "marked a path over it bad": marks.bad,
        "marked one good": marks.good,
    }
    times = {1: "once", 2: "twice"}
    said = [f"{what} {times.get(n, f'{n:,} times')}" for what, n in counts.items() if n]
    return f"Users {', and '.join(said)}."
