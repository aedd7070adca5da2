import pytest
import torch

from attnio.training.loop import Course, Schedule, Trainer, meet_halfway

POINTS = [torch.tensor([[x]]) for x in (1.0, 2.0, 3.0, 4.0)]


def trainer(schedule, held_out_slope=2.0):
    """Learns y = 2x through dropout, so that the random state matters."""
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Dropout(0.1), torch.nn.Linear(1, 1, bias=False))
    torch.nn.init.zeros_(model[1].weight)

    def loss(model, x):
        return (model(x) - (2.0 if model.training else held_out_slope) * x).square().mean()

    return Trainer(model, Course(lambda r: r.sample(POINTS * 5, 20), POINTS, loss), schedule)


def slope(trainer, checkpoint=None, report=lambda line: None):
    trainer.fit(report, checkpoint)
    return trainer.model[1].weight.item()


def test_it_learns_and_a_seed_fixes_the_result():
    first, again, other = (slope(trainer(Schedule(5, 0.1, 0, seed=seed))) for seed in (1, 1, 2))
    assert first == again != other
    assert first == pytest.approx(2, abs=0.3)


def test_a_resumed_run_ends_exactly_as_an_unbroken_one(tmp_path):
    def interrupt(line):
        if line.startswith("Epoch 2"):
            raise KeyboardInterrupt

    schedule, checkpoint, lines = Schedule(5, 0.02, 0), tmp_path / "run.safetensors", []
    with pytest.raises(KeyboardInterrupt):
        slope(trainer(schedule), checkpoint, interrupt)
    assert slope(trainer(schedule), checkpoint, lines.append) == slope(trainer(schedule))
    assert [line[:7] for line in lines] == ["Resumin", "Epoch 3", "Epoch 4", "Epoch 5"]


def test_it_stops_when_validation_worsens_and_keeps_the_best_epoch():
    overshooting = trainer(Schedule(30, 0.02, 0), held_out_slope=0.5)
    assert slope(overshooting) == pytest.approx(0.5, abs=0.2)
    assert len(overshooting.losses) < 10


def test_meeting_halfway_moves_only_the_new_model():
    new, old = (torch.nn.Linear(1, 1, bias=False) for _ in range(2))
    new.weight.data.fill_(3)
    old.weight.data.fill_(1)
    meet_halfway(new, old)
    assert (new.weight.item(), old.weight.item()) == (2, 1)
