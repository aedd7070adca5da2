"""Common relations that people and graphs word in many ways."""

from attnio.extraction.tree import lemma

# The wordings from head to tail, then after `<` those from tail to head. A noun is the tail's
# role, and `NOUN of` is understood as its reverse. `:when` and `:where` say what the tail must be.
_SENSES = """
directed by, director, film by, movie by < directed
written by, author, writer, authored by, penned by, novel by, book by < wrote, authored, penned
starring, starred actor, cast member, actor, actress, has actor, stars < starred in, acted in, appeared in, star of
produced by, producer < produced
composed by, composer, music by, music composer, scored by < composed, scored, composed music for, wrote music for
performed by, performer, artist, sung by, singer, song by, album by, recorded by < performed, sang, recorded
created by, creator < created
founded by, founder, established by, co founder, cofounded by, started by < founded, established, cofounded, set up
designed by, designer, architect < designed
made by, manufacturer, manufactured by, maker, built by, builder < makes, manufactures, built
developed by, developer < developed
published by, publisher < published
owned by, owner, belongs to, owning company < owns
operated by, operator, run by, operating organisation < operates, runs
led by, leader, leader name, headed by, head, governed by < leads, heads, governs
managed by, manager < manages
reports to, supervisor, boss, supervised by < supervises
coached by, coach, trained by < coaches
supplied by, supplier, vendor < supplies
invented by, inventor < invented
discovered by, discoverer < discovered
painted by, painter, painting by < painted
edited by, editor, editing < edited
spouse, married, married to, wife, husband, wed < spouse, married, married to, wife, husband, wed
sibling, brother, sister < sibling, brother, sister
child, children, son, daughter < parent, father, mother, born to
works for, works at, employer, employed by, employed at, employee of < employs
plays for, team, club, plays in, sports team, member of sports team < player
member of, belongs to < member
educated at, alma mater, studied at, graduated from, attended, graduate of, education, student at < alumnus
born in:where, born at:where, birth place, place of birth, birthplace, native of
born in:when, born on, birth date, date of birth, birth year, birthday
died in:where, died at:where, death place, place of death, passed away in:where
died in:when, died on, death date, date of death, death year, passed away on
released in:when, released on:when, release year, release date, came out in:when, premiered in:when, published in:when, publication date
founded in:when, founded on, established in:when, formed in:when, founding date, founding year, inception, established
located in, location, situated in, lies in, is in, found in:where, at location, located at, stands in, based in
headquartered in, headquarters, based in, headquarter, head office
lives in, residence, resides in, resident of
part of, component of, division of < has part, includes, consists of, comprises
is a, type, instance of, kind of, type of, category, subclass of
genre, has genre
language, in language, speaks, language spoken, official language, written in < spoken in
won, award, awarded, award won, award received < won by, awarded to, winner
followed by, successor, succeeded by, sequel, subsequent work < follows, preceded by, predecessor, succeeded, sequel to, previous work
known as, alternative name, called, alias, also known as, nickname, nicknamed
made of, made from, material, made with, ingredient, contains < used in, ingredient in
causes, leads to, results in < caused by, cause, results from
treats, used to treat, treatment for, cures < treated by, treated with, treatment
requires, needs, depends on, prerequisite, dependency < required by, needed for
borders, next to, adjacent to, neighbour < borders, next to, adjacent to, neighbour
acquired, bought, purchased, took over < acquired by, bought by, purchased by
comes from, origin, originates from, originated in, is from, country of origin
occupation, profession, works as, job
"""
_SILENT = {"is", "was", "are", "were", "has", "have", "a", "an", "the"}


def key(words: str) -> str:
    """What `has director` and `directors`, or `wrote` and `writes`, have in common."""
    parts = words.split()
    return " ".join(lemma(part) for part in parts if part not in _SILENT) or words


def _table() -> dict[str, set[tuple[int, bool]]]:
    table: dict[str, set[tuple[int, bool]]] = {}
    for sense, line in enumerate(_SENSES.strip().splitlines()):
        for reverse, side in enumerate(line.split(" < ")):
            for wording in side.split(", "):
                words, colon, need = wording.partition(":")
                table.setdefault(key(words) + colon + need, set()).add((sense, bool(reverse)))
    return table


_TABLE = _table()


def senses(words: str, tail: str = "") -> set[tuple[str | int, bool]]:
    """Each sense that the words can have, and whether they run against it.

    `tail` is `when` or `where` if that is known. Any words have at least a sense of their own.
    """
    whole = key(words)
    base, _, last = whole.rpartition(" ")
    needs = [tail] if tail else ["when", "where"]
    found: set[tuple[str | int, bool]] = {(whole, False)}
    found.update(*(_TABLE.get(each, ()) for each in (whole, *(f"{whole}:{n}" for n in needs))))
    if base and last in ("of", "by"):
        found.add((base, True))
        if len(found) == 2:
            found.update((sense, not reverse) for sense, reverse in _TABLE.get(base, ()))
    return found
