"""Filling a home, and seeing all that is in it."""

from graph_store.tables import TABLES


def add_model(io, name, stem, weights):
    """A backup never opens a model's files, so any bytes do."""
    folder = io.settings.models / name
    folder.mkdir(parents=True)
    (folder / f"{stem}.json").write_text("{}")
    (folder / f"{stem}.safetensors").write_bytes(weights)
    io.use_model(name)


def add_other_data(io):
    """Some of it shares an entity, a source and change ids with the curated graph."""
    file = io.settings.home.with_name("other.tsv")
    file.write_text("Gull Point\tsold_to\tNobody\nOak\tis_a\ttree\n")
    io.load(file, source="coast")
    io.load(file, source="other")
    io.curation.word("is_a", "is one kind of")
    [fact] = io.curation.add("Oak", "grows_in", "Sherwood").facts
    io.feedback.add("Where do oaks grow?", [fact], "bad")


def rows(io):
    """Each table's rows, but for the blank ones."""
    with io._store().scan() as scan:
        return {
            label: {
                tuple(row)
                for page in scan.rows(table)
                for row in page
                if any(value is not None for value in row[len(table.fixed) :])
            }
            for label, table in TABLES.items()
        }


def everything(io):
    files = {file: file.is_file() and file.read_bytes() for file in io.settings.models.rglob("*")}
    return io.stats(), rows(io), files
