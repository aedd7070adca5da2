"""Working the queue, on a real store."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from attnio import AttnIO, ConflictError, InvalidInputError, NotFoundError
from attnio.extraction.proposals import Proposal
from attnio.review import analysis, analyst, proposals
from attnio.review.items import Passage
from tests.attnio.review.films import (
    ACTORS,
    DIRECTORS,
    FACTS,
    FAULTS,
    FILMS,
    MISFIT,
    OFFENSIVE,
    SECOND_YEAR,
    TOWNS,
    TWIN,
    about,
    items,
    load,
    pairs,
    said,
)


def ids(io):
    return {item.id for item in items(io)}


def propose(io, head, relation, tail):
    known = [next((int(e.id, 16) for e in io.search(n).entities[:1]), None) for n in (head, tail)]
    found = Proposal(head, relation, tail, *known, True, "Someone said so.", 0.9)
    return proposals.keep(io._store(), [found], Passage(text=found.sentence)).proposals[0]


def test_an_empty_graph_has_an_empty_queue(empty):
    page = empty.review.list()
    assert (page.items, page.next, set(page.counts.values())) == ([], None, {0})


def test_pages_give_each_item_once_in_order_even_while_it_is_worked(io):
    whole = io.review.list()
    assert [item.score for item in whole.items] == sorted(i.score for i in whole.items)[::-1]
    assert sum(whole.counts.values()) == len(whole.items) > 3
    first = io.review.list(limit=2)
    io.review.reject(first.items[1].id)
    rest = io.review.list(after=first.next)
    assert rest.next is None
    assert [i.id for i in rest.items] == [i.id for i in whole.items[2:] if i.id in ids(io)] != []


@pytest.mark.parametrize(
    ("kind", "fact", "statuses"),
    [
        ("misfit", MISFIT, ("live", "live")),
        ("contradiction", SECOND_YEAR, ("live", "live")),
        ("offensive", OFFENSIVE, ("withheld", "live")),
    ],
)
def test_accept_keeps_a_fact_and_reject_retracts_it_until_undone(io, kind, fact, statuses):
    item = about(io, kind, fact)
    for verdict, status in ((io.review.accept, statuses[1]), (io.review.reject, "retracted")):
        assert not verdict(item.id, dry_run=True).change
        made = verdict(item.id, who="ann", why="checked")
        assert (io.fact(item.facts[0].id).status, about(io, kind, fact)) == (status, None)
        assert io.curation.change(made.change).who == "ann"
        io.curation.undo(made.change)
        assert (io.fact(item.facts[0].id).status, about(io, kind, fact)) == (statuses[0], item)


def test_a_verdict_can_choose_the_fact_that_goes_and_the_entity_that_stays(io):
    clash, [pair] = about(io, "contradiction", SECOND_YEAR), items(io, "duplicate")
    assert pair.accept == f"Merge “{TWIN}” into “{DIRECTORS[2]}”."
    with pytest.raises(InvalidInputError, match="one of this item's facts"):
        io.review.reject(clash.id, fact=pair.entities[0].id)
    io.review.reject(clash.id, fact=clash.facts[1].id)
    io.review.accept(pair.id, into=pair.entities[0].id)
    assert [io.fact(fact.id).status for fact in clash.facts] == ["live", "retracted"]
    assert io.entity(pair.entities[1].id).name == TWIN


def test_a_repeated_verdict_changes_nothing_and_the_opposite_one_conflicts(io):
    item = about(io, "misfit", MISFIT).id
    made = io.review.reject(item, key="once")
    again = io.review.reject(item, key="once")
    assert (again.changed, again.change, again.revision) == (False, made.change, made.revision)
    with pytest.raises(ConflictError) as refused:
        io.review.accept(item)
    assert refused.value.change == made.change


def test_of_two_verdicts_at_once_only_one_is_made(io):
    item, before = about(io, "misfit", MISFIT).id, io.stats().revision
    with ThreadPoolExecutor() as pool:
        tried = [pool.submit(verdict, item) for verdict in (io.review.accept, io.review.reject)]
    assert {type(each.exception()) for each in tried} == {type(None), ConflictError}
    assert io.stats().revision == before + 1


def test_an_item_that_an_edit_settled_is_gone_and_names_that_edit(io):
    item, before = about(io, "misfit", MISFIT).id, io.review.list().counts["misfit"]
    made = io.curation.retract(MISFIT)
    assert (item in ids(io), io.review.list().counts["misfit"]) == (False, before - 1)
    with pytest.raises(ConflictError, match=f"change {made.change} "):
        io.review.accept(item)
    for unknown in ("", "misfit", f"misfit-{'0' * 16}", f"{item}-{'0' * 16}", f"x{item}"):
        with pytest.raises(NotFoundError):
            io.review.reject(unknown)


def test_decisions_outlive_reloads_restarts_and_merges(io):
    for item in items(io, "misfit"):
        io.review.accept(item.id)
    io.review.accept(about(io, "contradiction", SECOND_YEAR).id)
    io.review.reject(items(io, "duplicate")[0].id)
    io.unload("films")
    load(io, FACTS + FAULTS)
    for old in (FILMS[0], FILMS[1], TWIN):
        io.curation.create(old.upper())
        io.curation.merge(old, old.upper())
    io.close()
    with AttnIO(io.settings.home, "") as again:
        counts = again.review.list().counts
        assert (counts["misfit"], counts["duplicate"]) == (0, 0)
        assert [said(item)[0][1] for item in items(again, "contradiction")] == ["directed_by"]


def test_marks_put_a_fact_on_the_queue_and_good_ones_lower_it(io):
    first, second = (fact.id for fact in io.facts(FILMS[9]).facts[:2])
    for fact in (first, second):
        io.feedback.add("Tell me more.", fact, "bad", wrong=fact)
    io.feedback.add("And what else?", first, "good")
    listed = items(io, "marked")
    assert [item.facts[0].id for item in listed] == [second, first]
    io.review.reject(listed[0].id)
    io.review.accept(listed[1].id)
    assert [io.fact(fact).status for fact in (first, second)] == ["live", "retracted"]
    assert io.review.list().counts["marked"] == 0


def test_a_proposal_enters_the_graph_only_when_it_is_accepted(io):
    facts = io.stats().facts
    wanted, unwanted = (propose(io, FILMS[5], "stars", name) for name in ("Quixl", ACTORS[9]))
    assert (wanted.outcome, io.stats().facts) == ("queued", facts)
    assert propose(io, FILMS[5], "stars", "Quixl").outcome == "waiting"
    assert propose(io, *FACTS[0]).outcome == "known"
    io.review.reject(unwanted.id)
    io.curation.merge(FILMS[5], FILMS[6])
    assert propose(io, FILMS[6], "stars", ACTORS[9]).outcome == "decided"
    [item] = items(io, "proposal")
    assert item.accept == "Add the fact, and create the entity “Quixl”."
    made = io.review.accept(item.id)
    assert [fact.head.name for fact in io.facts("Quixl").facts] == [FILMS[6]]
    assert items(io, "proposal") == []
    io.curation.undo(made.change)
    assert items(io, "proposal") == [item]


def test_a_large_graph_is_scanned_once_a_load_and_follows_edits(io, monkeypatch):
    small, scans, scan = ids(io), [], analyst._scan
    monkeypatch.setattr(analysis, "SMALL", 0)
    monkeypatch.setattr(analyst, "_scan", lambda store: scans.append(1) or scan(store))
    load(io, [(FILMS[0], "stars", ACTORS[5])], "more")
    assert ids(io) == small

    added = (FILMS[7], "stars", TOWNS[3])
    io.curation.add(*added)
    io.curation.add(FILMS[3], "stars", ACTORS[3].lower())
    io.curation.rename(TWIN, "Someone Else")
    allowed = io.review.accept(about(io, "offensive", OFFENSIVE).id)
    io.review.reject(about(io, "contradiction", SECOND_YEAR).id)
    assert about(io, "misfit", added)
    assert pairs(io) == [{ACTORS[3], ACTORS[3].lower()}]
    io.review.accept(items(io, "duplicate")[0].id)
    assert pairs(io) == []
    io.curation.undo(allowed.change)
    assert about(io, "offensive", OFFENSIVE)
    followed = ids(io)
    io.close()
    with AttnIO(io.settings.home, "") as again:
        assert (ids(again), len(scans)) == (followed, 1)
    (io.settings.home / "review" / "facts.parquet").write_text("damaged")
    with AttnIO(io.settings.home, "") as again:
        assert (ids(again), len(scans)) == (followed, 2)


def test_random_verdicts_stay_decided_and_undoing_them_all_restores_the_queue(io):
    chance, before, made, decided = random.Random(1), items(io), [], set()
    while waiting := ids(io):
        assert not waiting & decided
        decided.add(item := chance.choice(sorted(waiting)))
        made.append(chance.choice([io.review.accept, io.review.reject])(item).change)
    for change in reversed(made):
        io.curation.undo(change)
    assert items(io) == before


def test_workers_on_one_neo4j_share_the_queue(tmp_path, neo4j_url):
    with AttnIO(tmp_path / "a", neo4j_url) as one, AttnIO(tmp_path / "b", neo4j_url) as other:
        load(one, FACTS + FAULTS)
        made = other.review.accept(items(one, "duplicate")[0].id)
        other.review.reject(about(one, "misfit", MISFIT).id)
        proposal = propose(other, FILMS[5], "stars", "Quixl")
        assert {item.kind for item in items(one)} == {"contradiction", "offensive", "proposal"}
        one.review.accept(proposal.id)
        one.curation.undo(made.change)
        assert pairs(other) == [{TWIN, DIRECTORS[2]}]
        assert items(other) == items(one)
