"""The equations, against sums worked out on paper."""

from math import exp, log

import pytest
import torch

from attnio.model.in_flow import Fusion, InFlow
from attnio.model.loss import DOUBLES_BACK, ENDS, MISFIT, PASSES, STRAYS, attention_loss, fit_loss
from attnio.model.out_flow import Flow, Transition, out_flow, shares_of

NEVER = -1e4


def flow(attention, parent, stop, fit=None):
    attention = torch.tensor(attention)
    stop = torch.tensor(stop).logit().clamp(min=NEVER)
    fit = torch.tensor(fit or [0.5] * len(attention)).logit()
    return Flow(
        torch.zeros(len(attention), dtype=int), torch.tensor(parent), attention.log(), stop, fit
    )


@torch.no_grad()
def test_in_flow_weighs_messages_by_the_softmax_of_their_scores():
    layer = InFlow(width=2, heads=2)
    layer.query.weight.copy_(torch.eye(2))
    layer.key_and_message.weight.copy_(torch.cat([torch.eye(2), 2 * torch.eye(2)]))
    receiver = torch.tensor([[1.0, 1.0]])
    senders = torch.tensor([[1.0, 0.0], [0.0, -6.0]])
    relations = torch.tensor([[1.0, 1.0], [0.0, 1.0]])
    edges = torch.tensor([0, 1]), torch.tensor([0, 1]), torch.tensor([0, 0])

    flowed, weights = layer(receiver, senders, relations, edges)

    # h + r is (2, 1) and (0, -5). LeakyReLU turns -5 into -1.
    first, second = exp(2) / (exp(2) + 1), exp(1) / (exp(1) + exp(-1))
    assert weights.flatten().tolist() == pytest.approx([first, second, 1 - first, 1 - second])
    assert flowed[0].tolist() == pytest.approx([4 * first, 2 * second - 10 * (1 - second)], 1e-5)


@torch.no_grad()
def test_fusion_joins_each_entity_to_its_own_dialogue():
    fusion = Fusion(width=1, context_width=1)
    fusion.entity.weight.fill_(2), fusion.entity.bias.fill_(0), fusion.context.weight.fill_(10)
    fused = fusion(torch.tensor([[1.0], [3.0]]), torch.tensor([[5.0], [7.0]]), torch.tensor([1, 0]))
    assert fused.flatten().tolist() == [72, 56]


@torch.no_grad()
def test_transition_scores_each_edge_against_the_entity_it_leaves():
    layer = Transition(2, 2, heads=1)
    layer.query.weight.copy_(torch.eye(2)), layer.key.weight.copy_(torch.eye(2))
    sources, targets = (
        torch.tensor([[1.0, 2.0], [0.0, 1.0]]),
        torch.tensor([[3.0, 1.0], [9.0, -5.0]]),
    )
    assert layer(sources, torch.tensor([0, 1]), targets).flatten().tolist() == [5, -1]


def test_out_flow_shares_what_goes_on_by_the_mean_of_the_heads():
    before = flow([0.8, 0.2], [0, 1], stop=[0.25, 0.0])
    scores = torch.tensor([[log(3), 0.0], [0.0, 0.0], [7.0, -2.0]])
    walker = torch.tensor([0, 0, 1])
    moved = out_flow(before, torch.tensor([0, 1]), walker, shares_of(scores, walker, 2)).exp()
    # The heads give 3/4 and 1/2 to the first edge, and 0.8 * 0.75 goes on.
    assert moved.tolist() == pytest.approx([0.6 * 0.625, 0.6 * 0.375, 0.2])


STEPS = [flow([0.6, 0.4], [0, 0], [0.5, 0.25]), flow([0.2, 0.1, 0.3], [0, 0, 1], [0.9, 0.5, 0.5])]


@pytest.mark.parametrize(
    ("marks", "weights", "expected"),
    [
        ([[PASSES, 0], [ENDS, 0, 0]], [1, 1, 1], -log(0.6) - log(0.2) - log(0.18)),
        ([[0, ENDS], [0, 0, 0]], [1, 1, 1], -log(0.4) - 2 * log(0.1)),
        ([[PASSES, ENDS], [0, ENDS, 0]], [0, 0, 1], -log(0.1 + 0.05)),
    ],
    ids=["AS", "AS padded by the self-loop", "TS over two routes"],
)
def test_the_loss_is_minus_the_log_of_the_gold_attention(marks, weights, expected):
    loss = attention_loss(STEPS, list(map(torch.tensor, marks)), torch.tensor([weights]).float())
    assert loss.item() == pytest.approx(expected, 1e-5)


def test_strays_are_charged_by_their_attention_and_doubling_back_in_full():
    step = flow([0.5, 0.3, 0.1, 0.1], [0] * 4, [0.5] * 4, fit=[0.8, 0.5, 0.9, 0.2])
    loss = fit_loss([step], [torch.tensor([ENDS, STRAYS, STRAYS, DOUBLES_BACK])], 1)
    strays = -0.75 * log(0.5) - 0.25 * log(0.1)
    assert loss.item() == pytest.approx(-log(0.8) + strays / 2 - log(0.8), 1e-5)


def test_a_misfit_is_charged_where_the_attention_went():
    step = flow([0.75, 0.25], [0, 0], [0.5, 0.5], fit=[0.9, 0.5])
    loss = fit_loss([step], [torch.tensor([MISFIT, MISFIT])], 1)
    assert loss.item() == pytest.approx(-0.75 * log(0.1) - 0.25 * log(0.5), 1e-5)
