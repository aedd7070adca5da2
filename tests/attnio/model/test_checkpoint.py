import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from attnio.model.checkpoint import Model
from attnio.model.prior import EDGE, START, Prior, keys
from attnio.registry import SHIPPED_FOLDER
from graph_store.errors import InvalidInputError


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED_FOLDER, tmp_path / "model")


def test_the_shipped_weights_are_small_and_have_a_card():
    assert sum(file.stat().st_size for file in SHIPPED_FOLDER.iterdir()) < 10_000_000
    assert "non-commercial" in (SHIPPED_FOLDER / "README.md").read_text(encoding="utf-8")


def test_a_cut_file_is_called_damaged(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5_000])
    with pytest.raises(InvalidInputError, match="damaged"):
        Model.load(folder)


def test_a_newer_format_is_refused(folder):
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InvalidInputError, match="newer"):
        Model.load(folder)


def test_a_prior_counts_each_kind_apart_and_leaves_a_conversation_out():
    prior = Prior.of([keys(EDGE, [5, 5, 9])]).plus([keys(EDGE, 5), keys(START, 9)])
    assert prior.count(keys(EDGE, [5, 9, 7])).tolist() == [3, 1, 0]
    others = Prior(prior.keys, prior.counts, without=Prior.of([keys(EDGE, [5, 9])]))
    assert others.count(np.r_[keys(EDGE, [5, 9]), keys(START, 9)]).tolist() == [2, 0, 1]


def test_the_model_and_its_loop_import_without_a_database_or_a_web_server():
    absent = ["ladybug", "neo4j", "flask", "simplemma", "rapidfuzz", "cachetools", "clevercsv"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}));"
        "import attnio.model.checkpoint, attnio.model.encoder, attnio.model.decoding;"
        "import attnio.training.batches, attnio.training.loop"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
