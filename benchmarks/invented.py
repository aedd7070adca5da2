"""An invented graph of people, firms and things, for the shipped weights to learn from.

The public graphs have few relations that run both ways between entities of one sort, where only a
question's grammar tells the direction, and few of the names that people give their own relations.
"""

from collections.abc import Iterator
from random import Random

from attnio.training.common_relations import common_relations
from graph_store.records import Term, Triple

_RELATIONS = {
    ("person", "person"): """reports_to manages mentors mentoredBy supervised_by assists hired
        succeeded parent_of child_of hasManager has_assistant deputy_of teaches trained_by coaches
        referred_by replaces advises hasAdvisor treats employs follows""",
    ("firm", "firm"): """owns owned_by acquired supplies hasSupplier subsidiary_of parentCompany
        invests_in funded_by sells_to buys_from audited_by customer_of insures sued""",
    ("thing", "thing"): """depends_on requires part_of hasPart contains replaced_by calls feeds
        blocks derived_from controls powers monitors precedes inhibits successor_of basedOn""",
    ("person", "firm"): "works_for works_at founded leads member_of employer studied_at",
    ("person", "thing"): "designed maintains uses invented operates reviewed bought tested",
    ("person", "place"): "lives_in born_in visited hometown moved_to",
    ("firm", "thing"): "makes sells manufactures licenses distributes",
    ("firm", "place"): "headquartered_in located_in exports_to",
    ("firm", "year"): "founded_in closingYear",
    ("thing", "person"): "approved_by assigned_to owner built_by",
    ("thing", "place"): "stored_in made_in origin",
    ("thing", "year"): "launched_in expiry_date",
}
_GIVEN = """Ada Bruno Carla Dev Elena Farid Grace Hugo Ines Jonas Keiko Liam Mira Noah Olga Pablo
    Ruth Samir Tessa Victor Wendy Yusuf"""
_FAMILY = """Abbott Berger Castillo Dunmore Eriksen Fontaine Gupta Holloway Ivanov Jansen Kowalski
    Lindqvist Moreau Nakamura Osei Petrov Rossi Sandoval Thackeray Underhill"""
_STEMS = "Alder Brightway Corvex Delmar Everline Fenwick Galen Harrow Ionic Juniper Kestrel Lumen"
_FIRMS = "Ltd Group Systems Industries Holdings Partners Logistics Foods"
_THINGS = "pump valve engine gateway sensor module database router compound panel scheduler motor"
# Ordinary words make names too.
_WORDS = "Up Over Now More Next Heat Spark Anchor Bridge Signal Compass Harvest Pilot Orbit Prime"
_PLACES = "Lisbon Nairobi Denver Kyoto Leeds Lyon Porto Quito Austin Bergen Chile Poland Vietnam"
FACTS_PER_RELATION = 45


def _pairs(first: str, second: str, count: int, random: Random) -> list[str]:
    return random.sample([f"{a} {b}" for a in first.split() for b in second.split()], count)


def invented_triples() -> Iterator[Triple]:
    random = Random(0)
    names = {
        "person": _pairs(_GIVEN, _FAMILY, 260, random),
        "firm": _pairs(_STEMS, _FIRMS, 96, random),
        "thing": _pairs(_STEMS, _THINGS, 130, random) + _WORDS.split(),
        "place": _PLACES.split(),
        "year": [str(year) for year in range(1985, 2020)],
    }
    for (head_sort, tail_sort), relations in _RELATIONS.items():
        for relation in relations.split():
            heads = random.sample(names[head_sort], FACTS_PER_RELATION // 2)
            # With both ends drawn from a few entities, many have the relation both ways.
            tails = heads if head_sort == tail_sort else names[tail_sort]
            for _ in range(FACTS_PER_RELATION if head_sort == tail_sort else len(heads) * 2):
                head, tail = random.choice(heads), random.choice(tails)
                if head != tail:
                    yield Triple(Term(head, head), relation, Term(tail, tail))


def _spelt(name: str, random: Random) -> str:
    first, *rest = name.split()
    camel = first + "".join(word.title() for word in rest)
    return random.choice([name, name.replace(" ", "_"), camel])


def common_triples(seed: int) -> Iterator[Triple]:
    """Random facts for the common relations, each of which goes by one of its names."""
    random, taken = Random(seed), set[str]()
    relations = [each for each in common_relations() if each.domain != "commonsense"]
    for common in random.sample(relations, len(relations)):
        if not (free := [name for name in common.names if name.lstrip("~") not in taken]):
            continue
        name = random.choice(free)
        taken.add(name.lstrip("~"))
        relation = _spelt(name.lstrip("~"), random)
        for head in common.head.examples:
            count = random.choice([0, 1, 1, 2, 3] if common.many else [0, 1, 1, 1])
            for tail in random.sample(common.tail.examples, count):
                ends = (Term(each, each) for each in (head, tail)[:: -1 if name[0] == "~" else 1])
                if head != tail:
                    yield Triple(next(ends), relation, next(ends))
