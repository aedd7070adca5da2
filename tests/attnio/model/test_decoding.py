from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.model.decoding import Paths, all_paths, beam, best_paths
from attnio.model.out_flow import Flow, out_flow, shares_of


def random_tree(seed, hops):
    """Flows over a random tree, and every path's probability, multiplied out one by one."""
    random = Random(seed)
    shares = torch.tensor([random.random() + 0.01 for _ in range(random.randint(1, 3))])
    shares /= shares.sum()
    index, never = torch.arange(len(shares)), torch.full_like(shares, -1e4)
    flows = [Flow(index * 0, index, shares.log(), never, -never)]
    walking, expected = [((i,), share) for i, share in enumerate(shares.tolist())], {}
    for hop in range(1, hops + 1):
        onward, rows = [], []
        for parent, (path, mass) in enumerate(walking):
            odds = [random.random() + 0.01 for _ in range(random.randint(1, 4))]
            for odd in odds:
                stop, fit = random.uniform(0.05, 0.95), random.uniform(0.05, 0.95)
                longer, arrived = (*path, len(rows)), mass * odd / sum(odds) * fit
                expected[longer] = arrived * (1 if hop == hops else stop)
                onward.append((longer, arrived * (1 - stop)))
                rows.append((parent, odd, stop, fit))
        parent, odds, stop, fit = map(torch.tensor, zip(*rows, strict=True))
        shares = shares_of(odds.log()[:, None], parent, len(walking))
        moved = out_flow(flows[-1], torch.arange(len(walking)), parent, shares)
        flows.append(Flow(parent * 0, parent, moved, stop.logit(), fit.logit()))
        walking = onward
    return flows, expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 3), st.integers(1, 30))
def test_the_k_best_are_those_of_a_brute_force_enumeration(seed, hops, k):
    flows, expected = random_tree(seed, hops)
    paths = all_paths(flows)
    best = best_paths(flows, paths.probabilities, k)
    assert [p.probability for p in best] == pytest.approx(sorted(expected.values())[::-1][:k], 1e-4)
    assert [p.probability for p in best] == pytest.approx(
        [expected[p.arrivals] for p in best], 1e-4
    )
    assert 1 - 1e-5 < paths.attention.sum() <= 1


def test_the_beam_follows_what_goes_on_and_never_nothing():
    index = torch.arange(3)
    stop = torch.tensor([0.99, 0.5, 0.1]).logit()
    flow = Flow(index * 0, index, torch.tensor([0.7, 0.1, 0.2]).log(), stop, stop)
    assert beam(flow, 2, 0.001).tolist() == [2, 1]
    assert beam(flow, 3, 0.9).tolist() == [2]


def test_spread_runs_from_one_sure_path_to_all_alike():
    fit = torch.ones(4)
    assert Paths(torch.tensor([1.0, 0, 0, 0]), fit).spread == 0
    assert Paths(torch.full((4,), 0.1), fit).spread == pytest.approx(1)
    assert Paths(torch.tensor([0.5, 0.5, 0, 0]), fit).spread == pytest.approx(0.5)
