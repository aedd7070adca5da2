"""The encoder in 8 bits on ONNX Runtime, exported from the torch model once and then cached."""

import logging
import os
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import onnxruntime
import torch
from platformdirs import user_cache_path
from torch import Tensor, nn


class _FromEmbeddings(nn.Module):
    """Leaves the embedding table, which is most of the model, out of the export."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, embeddings: Tensor) -> Any:
        return self.model(inputs_embeds=embeddings).last_hidden_state


def _export(model: nn.Module, width: int) -> bytes:
    from onnxruntime.quantization import quantize_dynamic

    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            _FromEmbeddings(model).eval(),
            (torch.zeros(1, 5, width),),
            full,
            input_names=["embeddings"],
            dynamic_axes={"embeddings": {1: "tokens"}},
            dynamo=False,
        )
        # The quantiser gives advice through the root logger, which would configure it for good.
        logging.root.addHandler(silence := logging.NullHandler())
        try:
            # Without reduce_range, sums overflow on processors that lack VNNI.
            quantize_dynamic(full, small, ["MatMul"], per_channel=True, reduce_range=True)
        finally:
            logging.root.removeHandler(silence)
        return small.read_bytes()


def _cached_export(model: nn.Module, width: int) -> bytes:
    sums = [float(weight.flatten()[:1_000].double().sum()) for weight in model.parameters()]
    digest = blake2b(repr((sums, onnxruntime.__version__)).encode(), digest_size=12).hexdigest()
    file = user_cache_path("attnio") / "encoders" / f"{digest}.bin"
    with suppress(OSError):
        stored = file.read_bytes()
        if blake2b(stored[64:]).digest() == stored[:64]:
            return stored[64:]
    exported = _export(model, width)
    # It is only a cache: where it can't be written, each start exports again.
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(blake2b(exported).digest() + exported)
        draft.replace(file)
    return exported


class Quantised:
    def __init__(self, model: nn.Module, table: Tensor) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        exported = _cached_export(model, table.size(1))
        self._session = onnxruntime.InferenceSession(exported, options, ["CPUExecutionProvider"])
        self._table = table.numpy()
        self._pool = ThreadPoolExecutor(os.cpu_count())

    def __call__(self, ids: Sequence[Tensor]) -> list[Tensor]:
        """Each text runs alone. Rounding is scaled to a whole batch, so it would mix them."""
        return list((self._pool.map if len(ids) > 1 else map)(self._states, ids))

    def _states(self, ids: Tensor) -> Tensor:
        [states] = self._session.run(None, {"embeddings": self._table[None, ids.numpy()]})
        return torch.from_numpy(states[0]).half()
