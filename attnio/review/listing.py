"""A page of the queue: the findings that are undecided, checked against the store as it is."""

from collections import Counter

from attnio.browsing import entity_info, fact_info
from attnio.review.analysis import Analysis
from attnio.review.cases import Case, cases
from attnio.review.decisions import Decisions
from attnio.review.findings import KINDS, Finding, ItemId
from attnio.review.items import ReviewItem, ReviewPage, ReviewQuery
from attnio.review.marks import marked
from attnio.review.proposals import proposed
from graph_store.errors import InvalidInputError, NotFoundError
from graph_store.store import Store

Place = tuple[float, ItemId]


def page(store: Store, analysis: Analysis, query: ReviewQuery) -> ReviewPage:
    decisions = Decisions(store)
    waiting = _waiting(store, analysis, decisions)
    counts = Counter(each.kind for each in waiting)
    rest = sorted((each for each in waiting if query.kind in (None, each.kind)), key=_place)
    if query.after is not None:
        start = _parse_place(query.after)
        rest = [each for each in rest if _place(each) > start]
    shown: list[tuple[Finding, Case]] = []
    while rest and len(shown) <= query.limit:  # One more shows if a page follows.
        batch, rest = rest[: query.limit + 1], rest[query.limit + 1 :]
        standing = cases(store, [each.id for each in batch])
        decided = decisions.among({item: case.subjects for item, case in standing.items()})
        for each in batch:
            if each.id in standing and each.id not in decided:
                shown.append((each, standing[each.id]))
            else:
                counts[each.kind] -= 1
    last = shown[query.limit - 1][0] if len(shown) > query.limit else None
    return ReviewPage(
        revision=analysis.revision,
        counts={kind: counts[kind] for kind in KINDS},
        items=[_item(*each) for each in shown[: query.limit]],
        next=f"{last.score:f}_{last.id}" if last else None,
    )


def _waiting(store: Store, analysis: Analysis, decisions: Decisions) -> list[Finding]:
    marks, proposals = list(marked(store)), list(proposed(store, decisions))
    present = analysis.present([each.subjects[0] for each in marks + proposals])
    found = analysis.findings + [each for each in marks if each.subjects[0] in present]
    found += [each for each in proposals if each.subjects[0] not in present]
    return [each for each in found if each.id not in decisions]


def _place(finding: Finding) -> Place:
    return -finding.score, finding.id


def _parse_place(after: str) -> Place:
    score, _, item = after.partition("_")
    try:
        return -float(score), ItemId.parse(item)
    except (ValueError, NotFoundError):
        raise InvalidInputError("after: expected the `next` of the page before.") from None


def _item(finding: Finding, case: Case) -> ReviewItem:
    return ReviewItem(
        id=str(finding.id),
        kind=finding.kind,
        score=finding.score,
        likelihood=round(finding.likelihood, 4),
        title=case.title,
        reason=finding.reason,
        facts=list(map(fact_info, case.facts)),
        entities=list(map(entity_info, case.entities)),
        proposal=case.proposal,
        accept=case.accept().words,
        reject=case.reject().words,
    )
