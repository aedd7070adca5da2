import gzip

import pytest

from graph_store.errors import InvalidInputError
from graph_store.records import Term, Triple
from loaders.triples import TripleFile


def row(relation, start, end, details='{"dataset": "/d/test", "weight": 1.0}'):
    return f"/a/[{relation}/,{start}/,{end}/]\t{relation}\t{start}\t{end}\t{details}\n"


def concept(name, language="en"):
    return Term(name, name, "conceptnet", language)


ASSERTIONS = (
    row("/r/IsA", "/c/en/ice_cream/n/wn/food", "/c/en/dessert/n", '{"weight": 2.5}')
    + row("/r/dbpedia/genre", "/c/en/queen", "/c/en/rock", '{"weight": 0.5}')
    + row("/r/Synonym", "/c/de/die", "/c/en/the")
    + row("/r/ExternalURL", "/c/en/cat", "http://example.org/cat")
)


def test_senses_are_folded_and_urls_skipped(write):
    file = TripleFile(write(gzip.compress(ASSERTIONS.encode()), "assertions.csv.gz"))
    assert list(file) == [
        Triple(concept("ice cream"), "IsA", concept("dessert"), 2.5),
        Triple(concept("queen"), "dbpedia/genre", concept("rock"), 0.5),
        Triple(concept("die", "de"), "Synonym", concept("the"), 1.0),
    ]
    assert (file.source, file.skipped) == ("assertions", {"URL": 1})


def test_filters_need_both_languages_and_keep_the_least_weight(write):
    file = TripleFile(write(ASSERTIONS), languages=["EN"], min_weight=2.5)
    assert [triple.head.name for triple in file] == ["ice cream"]
    assert file.skipped == {"URL": 1, "other language": 1, "weight below 2.5": 1}


def test_a_spreadsheets_quotes_around_the_json(write):
    (triple,) = TripleFile(write(row("/r/IsA", "/c/en/a", "/c/en/b", '"{""weight"": 3}"')))
    assert triple.weight == 3


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("/a/[x]\t/r/IsA\t/c/en/a\n", "expected 5 columns"),
        (row("/r/IsA", "cat", "/c/en/b"), "expected a concept"),
        (row("IsA", "/c/en/a", "/c/en/b"), "expected a relation"),
        (row("/r/IsA", "/c/en/a", "/c/en/b", '{"weight": 1'), "expected JSON"),
        (row("/r/IsA", "/c/en/a", "/c/en/b", '{"weight": NaN}'), "the weight nan is not a finite"),
    ],
)
def test_a_bad_row_names_its_line(write, bad, message):
    with pytest.raises(InvalidInputError, match=f"line 5: {message}"):
        list(TripleFile(write(ASSERTIONS + bad)))
