import gzip

import pytest

from graph_store.errors import InvalidInputError
from graph_store.records import Term
from loaders.triples import TripleFile

PREFIXES = """@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
FILMS = (
    PREFIXES
    + """
:q1 :p57 :Steven_Spielberg ; a :Film, :c2 ; skos:altLabel "Shark film" .
:q1 rdfs:label "Der weiße Hai"@de, "Jaws"@en-US .
:p57 rdfs:label "director" .
:c2 rdfs:label "thriller" .
"""
)
STATEMENT = "<http://a.org/Jaws> <http://a.org/v#directed_by> <http://a.org/Steven_Spielberg> ."


def facts(file):
    return sorted((head.name, relation, tail.name) for head, relation, tail, _ in file)


def test_labels_become_names_and_aliases_wherever_they_stand(write):
    file = TripleFile(write(FILMS))
    [(head, relation, tail, weight)] = file
    aliases, types = ("Der weiße Hai", "Shark film"), ("Film", "thriller")
    assert head == Term("Jaws", "http://example.org/q1", aliases=aliases, types=types)
    assert tail == Term("Steven Spielberg", "http://example.org/Steven_Spielberg")
    assert (relation, weight, file.skipped) == ("director", 1, {})


def test_a_language_chooses_the_name(write):
    [triple] = file = TripleFile(write(FILMS), languages=["de"])
    assert (triple.head.name, triple.head.aliases) == ("Der weiße Hai", ("Shark film",))
    assert file.skipped == {"other language": 1}


@pytest.mark.parametrize(
    "content",
    [
        STATEMENT,
        f"# a dump\n\n{STATEMENT} # the first\r\n",
        STATEMENT.replace(" ", "\t"),
        STATEMENT.replace("> <", ">\n  <", 1),
        gzip.compress(STATEMENT.encode()),
        STATEMENT.encode("utf-16"),
        "PREFIX a: <http://a.org/>\na:Jaws a:directed_by <#Steven%20Spielberg> .",
    ],
)
def test_forms_of_rdf(write, content):
    assert facts(TripleFile(write(content))) == [("Jaws", "directed_by", "Steven Spielberg")]


def test_a_table_of_bracketed_iris_is_still_a_table(write):
    content = "<a:Jaws>\t<a:by>\t<a:Spielberg>\n"
    assert facts(TripleFile(write(content))) == [("<a:Jaws>", "<a:by>", "<a:Spielberg>")]


def test_literals_are_entities_of_their_language(write):
    values = '1975, "1975-06-20T00:00:00Z"^^xsd:dateTime, "chat"@fr, "chat"@en, "_:b", " "'
    file = TripleFile(write(f'{PREFIXES} :a :r {values}, "{"x" * 1001}" . :b rdfs:label "B" .'))
    assert sorted(triple.tail for triple in file) == [
        Term("1975", "1975"),
        Term("1975-06-20", "1975-06-20"),
        Term("_:b", "_:b"),
        Term("chat", "chat", language="en"),
        Term("chat", "chat", language="fr"),
    ]
    assert sum(file.skipped.values()) == 3
    assert file.skipped["entity with no fact"] == 1


def test_a_list_gives_a_fact_for_each_member(write):
    file = TripleFile(write(f'{PREFIXES} :Jaws :cast (:Roy "Robert" :Richard) ; :sequel () .'))
    assert facts(file) == [("Jaws", "cast", name) for name in ("Richard", "Robert", "Roy")]


def test_blank_nodes_keep_their_identity_and_no_other_files(write):
    def read(content):
        return set(TripleFile(write(PREFIXES + content)))

    home = ":Ann :address [ :city :Oslo ; :geo [ a :Point ; :lat 59 ] ] ."
    assert facts(read(home)) == [
        ("Ann", "address", "unnamed address"),
        ("unnamed Point", "lat", "59"),
        ("unnamed address", "city", "Oslo"),
        ("unnamed address", "geo", "unnamed Point"),
    ]
    assert read(home) == read(home) < read(":Bo :address [ :city :Rome ] . " + home)
    assert read("_:b :city :Oslo .").pop().head != read("_:b :city :Rome .").pop().head
    assert len(read(":Ann :child [], [] .")) == 2


@pytest.mark.parametrize(
    ("content", "line"), [(FILMS + ":a :r .\n", 10), (FILMS + "x:a :r :b .", 10), (FILMS[:-9], 9)]
)
def test_bad_rdf_names_its_line(write, content, line):
    with pytest.raises(InvalidInputError, match=rf"^films\.csv, line {line}: the RDF is not valid"):
        list(TripleFile(write(content)))
