import pytest

from attnio.extraction.extractor import Extractor
from graph_store.opening import open_store
from graph_store.records import Term, Triple

FACTS = [
    ("Jaws", "directed_by", "Steven Spielberg"),
    ("Jaws", "release_year", "1975"),
    ("Saving Private Ryan", "starred_actors", "Tom Hanks"),
    ("Romeo and Juliet", "written_by", "William Shakespeare"),
    ("Tom Hanks", "place of birth", "Concord"),
    ("Tom Hanks", "birthDate", "1956-07-09"),
    ("Hamlet", "written_by", "William Shakespeare"),
    ("Macbeth", "written_by", "William Shakespeare"),
    ("Shakespeare: A Life", "release_year", "1998"),
    ("Tom Hanks", "spouse", "Rita Wilson"),
    ("Paris", "capital_of", "France"),
    ("Acme", "hasSupplier", "Bolt Ltd"),
    ("Riverside Rovers", "coach", "Ann Lee"),
    ("The Birds", "directed_by", "Alfred Hitchcock"),
    ("cat", "NotDesires", "bath"),
]


@pytest.fixture(scope="session")
def extractor():
    return Extractor("cpu")


@pytest.fixture(scope="session")
def known_triples():
    return [Triple(Term(head, head), relation, Term(tail, tail)) for head, relation, tail in FACTS]


@pytest.fixture(scope="session")
def known(tmp_path_factory, known_triples):
    store = open_store(tmp_path_factory.mktemp("known"))
    store.load("known", known_triples)
    yield store
    store.close()


@pytest.fixture(scope="session")
def stated(extractor, known):
    return lambda text: {(p.head, p.relation, p.tail) for p in extractor.propose(known, text)}
