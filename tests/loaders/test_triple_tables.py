import csv
import gzip
import io
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graph_store.errors import InvalidInputError
from graph_store.records import Term
from loaders import text, triple_tables
from loaders.triples import TripleFile

FACTS = [
    ("Jaws", "directed_by", "Steven Spielberg"),
    ("Amélie", "directed_by", "Jean-Pierre Jeunet"),
    ("I, Robot", "written_by", "Isaac Asimov"),
]
HEADER = ("head", "relation", "tail")
quick = settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def table(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **{"lineterminator": "\n", **options}).writerows(rows)
    return out.getvalue()


def facts(file):
    triples = file if isinstance(file, TripleFile) else TripleFile(file)
    return [(head.name, relation, tail.name) for head, relation, tail, _ in triples]


CLEAN = table([HEADER, *FACTS])
ORDINARY = {
    "clean": CLEAN,
    "no header": table(FACTS),
    "semicolons": table([HEADER, *FACTS], ";"),
    "tabs": table(FACTS, "\t"),
    "pipes": table(FACTS, "|"),
    "gzipped": gzip.compress(CLEAN.encode()),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows code page": CLEAN.encode("cp1252"),
    "excel unicode text": table([HEADER, *FACTS], "\t", lineterminator="\r\n")
    .replace("I, Robot", '"I, Robot"')
    .encode("utf-16"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "all quoted": table([HEADER, *FACTS], quoting=csv.QUOTE_ALL),
    "all quoted tabs": table(FACTS, "\t", quoting=csv.QUOTE_ALL),
    "spaces": CLEAN.replace("by,", "by , "),
    "title": "Films, books, and more\nExported today,,\n\n" + CLEAN,
    "title and no header": "My films\n" + table(FACTS),
    "separator hint": "sep=;\n" + table([HEADER, *FACTS], ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "empty margins": table([("", *fact, "") for fact in FACTS]),
    "comments": CLEAN + "# the end\n",
    "two files joined": table([HEADER, FACTS[0], HEADER, *FACTS[1:]]),
    "other labels": table([("Object", "SUBJECT", "Predicate"), *((t, h, r) for h, r, t in FACTS)]),
    "gephi": table([("Source", "Target", "Type"), *((h, t, r) for h, r, t in FACTS)]),
    "own labels": table([("film", "relation", "person"), *FACTS]),
    "extra columns": table([("", "source", *HEADER, "note"), *((1, "me", *f, "") for f in FACTS)]),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "no-break space": CLEAN.replace("Steven ", "Steven\xa0"),
    "markdown": "```\n|head|relation|tail|\n|---|---|---|\n"
    + "".join(f"| {' | '.join(fact)} |\n" for fact in FACTS)
    + "```\n",
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_files_give_the_same_facts(write, form):
    assert facts(write(ORDINARY[form])) == FACTS


@pytest.mark.parametrize("separator", ",;\t|")
def test_odd_names_stay_names(write, separator):
    names = [
        "None",
        "NA",
        "007",
        "1984",
        "AC/DC",
        "C++",
        "`x`",
        "🦈",
        "#1",
        "a\\b",
        "Rock 'n' Roll",
    ]
    rows = [(name, "is", name) for name in names]
    assert facts(write(table(rows, separator))) == rows


def test_decomposed_hangul_is_the_same_entity(write):
    (triple,) = TripleFile(write(f"{unicodedata.normalize('NFD', '한국')},is,한국\n"))
    assert triple.head == triple.tail == Term("한국", "한국")


def test_a_fact_about_heads_and_tails_is_not_a_header(write):
    rows = [*FACTS, ("head", "Antonym", "tail"), ("question", "Antonym", "answer")]
    assert facts(write(table(rows))) == rows


def test_ids_aliases_types_and_weights(write):
    content = (
        "Head ID;Head;Relation;Tail;tail_id;aliases;tail_types;Weight\n"
        "f1;Jaws;directed_by;Spielberg;;Les Dents de la mer|Der weiße Hai;person|director;0,5\n"
        "f2;;directed_by;Scott;p2\n"
    )
    first, second = TripleFile(write(content))
    assert first.head == Term("Jaws", "f1", aliases=("Les Dents de la mer", "Der weiße Hai"))
    assert first.tail == Term("Spielberg", "Spielberg", types=("person", "director"))
    assert (first.weight, second.weight) == (0.5, 1.0)
    assert (second.head, second.tail) == (Term("f2", "f2"), Term("Scott", "p2"))


def test_a_fourth_column_of_numbers_is_the_weight(write):
    file = TripleFile(write("a,r,b,0.2\nc,r,d,3\n"), min_weight=1)
    assert [triple.weight for triple in file] == [3]
    assert file.skipped == {"weight below 1": 1}


OPENDIALKG = (
    '"M" is for Malice\twritten_by\tSue Grafton\n'
    'Sue Grafton\t~written_by\t"M" is for Malice\n'
    '"true"\t~Still running\tSome Show\n'
    "\twritten_by\tJane Austen\n"
    "Jane Austen\t~written_by\t\n"
    "Oslo\tPlace\tOslo\n"
    "Oslo\t~Place\tOslo\n"
)


def test_opendialkg_gives_each_fact_once_with_its_quotes(write):
    file = TripleFile(write(OPENDIALKG, "opendialkg_triples.txt"))
    for _ in range(2):
        assert facts(file) == [
            ('"M" is for Malice', "written_by", "Sue Grafton"),
            ("Some Show", "Still running", '"true"'),
            ("Oslo", "Place", "Oslo"),
        ]
        assert file.skipped == {"empty name": 1}
    assert file.source == "opendialkg"


def test_no_fact_is_lost_when_too_many_await_their_reversed_row(write, monkeypatch):
    expected = set(facts(write(OPENDIALKG)))
    monkeypatch.setattr(triple_tables, "MAX_UNPAIRED", 0)
    assert set(facts(write(OPENDIALKG))) == expected


@pytest.mark.parametrize(
    ("cell", "name"),
    [('"M" is for Malice', '"M" is for Malice'), ('"I, Robot"', "I, Robot"), ("Léon", "Léon")],
)
def test_a_first_quote_or_accent_far_into_a_file(write, monkeypatch, cell, name):
    monkeypatch.setattr(text, "SAMPLE_SIZE", 100)
    assert facts(write("a\tr\tb\n" * 100 + f"{cell}\tr\tb\n"))[-1] == (name, "r", "b")


def test_stray_quotes_in_two_rows_do_not_join_them(write):
    rows = [('"Heroes', "is", "song"), ("record", "size", '12"')]
    assert facts(write("".join("\t".join(row) + "\n" for row in rows))) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Alien,1979\n", r"line 5: expected 3 columns \(head, relation, tail\), found 2"),
        (CLEAN + "I, Tonya,is,film\n", "line 5: expected 3 .* found 4. Put quotes"),
        (table(FACTS) + "a,population,1,000\n", "line 4: expected 3 .* found 4"),
        (CLEAN + '"Alien,is,film\na,b,c\n', "line 5: a quoted cell"),
        (CLEAN + "x" * 1001 + ",is,long\n", "line 5: .* 1,001 characters"),
        (CLEAN * 9 + "a\0,b,c\n", "line 37: found a NUL"),
        (CLEAN + "x" * (text.MAX_LINE + 1), "line 5: the line is over"),
        ("head,relation,tail,weight\na,r,b,inf\n", "line 2: the weight 'inf' is not a finite"),
        ("head;relation;tail;weight\na;r;b;1,234\n", "line 2: .* could be 1.234 or 1234"),
        ("a,r,b,note\nc,r,d,more\n", "line 1: found 4 columns and no header"),
        ("head,relation,tail,tail\na,r,b,c\n", "line 1: several columns are named 'tail'"),
        ("head,relation,x,y\na,r,b,c\n", "line 1: can't tell which column holds the tail"),
        ("Soho, London, England;is in;Europe\n", "the separator could be"),
        ("just some words\n", "line 1: expected 3 columns"),
        ("", "holds no facts"),
        ("head,relation,tail\na,r,\n", r"holds no facts \(1 skipped: empty name\)"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (b"PK\x03\x04" + bytes(range(256)), "workbook is cut short or damaged"),
        (b"%PDF-1.7\n" + bytes(range(256)), "not text"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        ("question,answer\nWho?,Me\n", "holds questions and answers, not facts"),
        ('{"dialogue": []}\n', "holds dialogues, not facts"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_is_refused_with_its_place(write, content, message):
    with pytest.raises(InvalidInputError, match=rf"^films\.csv.*{message}.*Nothing was loaded\.$"):
        facts(write(content))


def test_a_bad_byte_far_into_a_file_names_its_line(write, monkeypatch):
    monkeypatch.setattr(text, "SAMPLE_SIZE", 100)
    with pytest.raises(InvalidInputError, match="line 101: the text is not valid utf-8"):
        facts(write(b"a,r,b\n" * 100 + b"L\xe9on,r,b\n"))


names = (
    st.text(st.characters(exclude_categories=["C", "Z"], include_characters=" ,;|\"'"), max_size=12)
    .map(lambda name: unicodedata.normalize("NFC", name.strip()))
    .filter(bool)
)


@quick
@given(
    rows=st.lists(st.tuples(names, st.sampled_from(["is", "part of"]), names), min_size=1),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_a_csv_writer_writes_comes_back(write, rows, separator, quoting, encoding):
    content = table([HEADER, *rows], separator, quoting=quoting).encode(encoding)
    assert facts(write(content)) == rows


@quick
@given(st.binary(max_size=60) | st.text(',;|\t\n" ~#{[a1', max_size=60).map(str.encode))
def test_any_bytes_give_whole_facts_or_a_refusal(write, content):
    try:
        found = facts(write(content))
    except InvalidInputError as error:
        found = [(str(error),)]
    assert all(all(fact) for fact in found)
