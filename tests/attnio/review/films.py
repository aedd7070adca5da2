"""A made-up graph of films with nothing wrong in it, for tests to add faults to."""

import csv
import random
from itertools import count

_FILES = count()


def name(chance):
    def word():
        letters = (chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4))
        return "".join(letters).title()

    return f"{word()} {word()}"


_chance = random.Random(0)
FILMS, DIRECTORS, ACTORS, TOWNS = ([name(_chance) for _ in range(n)] for n in (60, 15, 30, 9))
FACTS = [
    *((film, "directed_by", DIRECTORS[n % 15]) for n, film in enumerate(FILMS)),
    *((film, "released_in", str(1990 + n % 7)) for n, film in enumerate(FILMS)),
    *((film, "stars", ACTORS[(n + k) % 30]) for n, film in enumerate(FILMS) for k in (0, 11)),
    *((person, "born_in", TOWNS[n % 9]) for n, person in enumerate(DIRECTORS + ACTORS)),
    *((town, "part_of", "Ruritania") for town in TOWNS),
]

MISFIT = (FILMS[0], "stars", TOWNS[0])
SECOND_YEAR = (FILMS[1], "released_in", "1994")
OFFENSIVE = (ACTORS[0], "called", "fucking idiot")
TWIN = DIRECTORS[2][:-2] + DIRECTORS[2][-1]
FAULTS = [MISFIT, SECOND_YEAR, OFFENSIVE, (FILMS[2], "directed_by", TWIN)]


def load(io, facts, source="films", **options):
    file = io.settings.home.parent / f"facts-{next(_FILES)}.csv"
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("head", "relation", "tail"), *facts])
    io.load(file, source=source, **options)


def said(item):
    return [(fact.head.name, fact.relation, fact.tail.name) for fact in item.facts]


def items(io, kind=None):
    return io.review.list(kind, limit=500).items


def about(io, kind, fact):
    return next((item for item in items(io, kind) if fact in said(item)), None)


def pairs(io):
    return [{each.name for each in item.entities} for item in items(io, "duplicate")]
