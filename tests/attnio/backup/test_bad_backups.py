import hashlib
import json
import random
from io import BytesIO
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from attnio import AttnIO, InvalidInputError
from tests.attnio.backup.homes import add_model, add_other_data, everything

FACTS, ENTITIES = "tables/facts.parquet", "tables/entities.parquet"


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    """Checks that a home with data refuses some bytes, and that nothing in or near it changes."""
    folder = tmp_path_factory.mktemp("refusing")
    with AttnIO(folder / "home", "") as io:
        add_other_data(io)
        add_model(io, "mine", "model", b"weights")
        before = everything(io), set(folder.rglob("*"))

        def check(content, message):
            with pytest.raises(InvalidInputError, match=f"{message}.*Nothing was changed"):
                io.restore(BytesIO(content), force=True)
            assert (everything(io), set(folder.rglob("*"))) == before

        yield check


def repacked(saved, members=(), *, listed=True, **fields):
    """With other members, which get true checksums if they are `listed`. None drops one."""
    with ZipFile(saved) as old:
        contents = {name: old.read(name) for name in old.namelist()} | dict(members)
    manifest = json.loads(contents.pop("manifest.json")) | fields
    contents = {name: content for name, content in contents.items() if content is not None}
    if listed:
        manifest["files"] = {
            name: {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
            for name, content in contents.items()
        }
    with ZipFile(file := BytesIO(), "w") as new:
        for name, content in (contents | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return file.getvalue()


def with_rows(saved, name, change):
    table = pq.read_table(BytesIO(ZipFile(saved).read(name)))
    pq.write_table(change(table), file := BytesIO())
    return repacked(saved, {name: file.getvalue()})


def test_a_foreign_file(saved, refused):
    with ZipFile(other := BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "hello")
    for content in (b"", b"a\tb\tc\n", other.getvalue(), repacked(saved, format="other")):
        refused(content, "not an AttnIO backup")


@pytest.mark.parametrize("field", ["version", "store_format"])
def test_a_newer_backup(saved, refused, field):
    refused(repacked(saved, **{field: 99, "sources": "in some later shape"}), "Upgrade AttnIO")


def test_a_backup_cut_anywhere(saved, refused):
    whole = saved.read_bytes()
    for length in (len(whole) - 1, *random.Random(0).sample(range(2, len(whole)), 5)):
        refused(whole[:length], "cut short")


def test_a_flipped_bit_in_any_member(saved, refused):
    whole = saved.read_bytes()
    with ZipFile(saved) as archive:
        for content in map(archive.read, archive.namelist()):
            if len(content) > 10:
                place = whole.index(content) + len(content) // 2
                refused(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :], "damaged")


def test_a_member_that_is_missing_or_swapped(saved, refused):
    weights = "models/ours/model.safetensors"
    refused(repacked(saved, {weights: b"RANKER'S WEIGHTS"}, listed=False), "checksum")
    refused(repacked(saved, {weights: None}, listed=False), "missing")
    refused(repacked(saved, {FACTS: None}), "lacks tables/facts")
    refused(repacked(saved, active={"ranker": "absent"}), "active model")


def test_tables_that_are_no_graph(saved, refused):
    refused(repacked(saved, {FACTS: b"no table"}), "Parquet")
    refused(with_rows(saved, FACTS, lambda table: table.drop_columns("live")), "columns")
    refused(with_rows(saved, FACTS, lambda table: pa.concat_tables([table, table])), "repeated")
    refused(with_rows(saved, ENTITIES, lambda table: table[:1]), "names entities")


@pytest.mark.parametrize(
    "name",
    ["../../stray.json", "models/../stray.json", "models/ours/..\\stray.json", "models/a/b.pkl"],
)
def test_a_member_outside_the_format(saved, refused, name):
    refused(repacked(saved, {name: b"{}"}), "manifest.json")
