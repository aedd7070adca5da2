"""Check and time training on a GPU host that has no database, base model or network.

    python -m benchmarks.gpu pack FILE    where AttnIO is installed: lessons on the starter graph
    python -m benchmarks.gpu run FILE     with only torch, PyG and transformers

`run` compares the loss on CUDA with the CPU's, then times training by batch size on each device.
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import torch

from attnio.model.checkpoint import Model
from attnio.model.inputs import Hop, Links, Relations
from attnio.model.network import Network
from attnio.registry import SHIPPED_FOLDER
from attnio.training.batches import Lesson, MarkedHop, Tables, batch_loss, batches
from attnio.training.loop import Course, Schedule, Trainer

LESSONS = 1_024


def pack(file: Path) -> None:
    from attnio.model.encoder import Encoder
    from attnio.starter import STARTER
    from attnio.training.lessons import LessonMaker
    from attnio.training.locating import locate
    from attnio.training.made_up import made_up
    from benchmarks.data import loaded_store

    model = Model.load(SHIPPED_FOLDER)
    encoder = Encoder(model.network.config.encoder, torch.device("cpu"))
    maker = LessonMaker(encoder)
    with TemporaryDirectory() as folder:
        store = loaded_store(Path(folder), STARTER)
        lessons = maker.lessons(locate(store, made_up(store, encoder, LESSONS, 0)), model.prior)
        store.close()
    torch.save((lessons, maker.tables()), file)


def shipped(device: str) -> Network:
    network = Model.load(SHIPPED_FOLDER).network
    assert isinstance(network, Network)
    return network.to(device)


def run(file: Path) -> None:
    with torch.serialization.safe_globals([Hop, Lesson, Links, MarkedHop, Relations, Tables]):
        lessons, tables = torch.load(file, weights_only=True)
    for device in ("cpu", "cuda")[: 1 + torch.cuda.is_available()]:
        print(f"{device}: loss {batch_loss(shipped(device), tables, lessons[:64]).item():.5f}")
        for size in (32, 256):
            epoch = batches(lessons, size, Random(0))
            course: Course[Network, list[Lesson]] = Course(
                lambda _, epoch=epoch: epoch,  # type: ignore[misc]
                [lessons[:1]],
                lambda network, batch: batch_loss(network, tables, batch),
            )
            began = perf_counter()
            Trainer(shipped(device), course, Schedule(epochs=2)).fit(lambda line: None)
            rate = 2 * len(lessons) / (perf_counter() - began)
            print(f"{device}: {rate:,.0f} lessons a second in batches of {size}")


if __name__ == "__main__":
    {"pack": pack, "run": run}[sys.argv[1]](Path(sys.argv[2]))
