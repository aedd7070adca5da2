"""Ways of saying the same thing, with X and Y for a fact's two ends."""

from typing import NamedTuple


class Family(NamedTuple):
    same: list[str]
    """A relation that can be said in one of these ways can be said in all of them."""
    implied: list[str]
    """And in these, which say less."""
    words: list[str]
    """What may be mentioned in passing when such a fact is told."""


def as_noun(noun: str, owner: str = "X", holder: str = "Y") -> list[str]:
    """The ways to say that `holder` is the `noun` of `owner`."""
    return [
        *(f"{owner} has the {noun} {link} {holder}" for link in ("", "of")),
        *(f"{holder} is the {noun} {to} {owner}" for to in ("of", "for", "in", "to", "behind")),
        *(f"the {noun} {to} {owner} is {holder}" for to in ("of", "for", "in")),
        *(f"{owner}'s {noun} {verb} {holder}" for verb in ("is", "includes")),
        *(f"{holder} {verb} as the {noun} of {owner}" for verb in ("serves", "works")),
        f"the {noun} of {owner} includes {holder}",
        f"{holder} is {owner}'s {noun}",
        f"{owner} has {holder} as {noun}",
        f"{owner} with the {noun} {holder}",
        f"{owner} where the {noun} is {holder}",
        f"{owner} where {holder} is the {noun}",
        f"{owner} of which {holder} is the {noun}",
        f"{owner}, the {noun} of which is {holder}",
        f"{holder} is the {owner} {noun}",
    ]


def as_class(noun: str) -> list[str]:
    """For a noun that sorts things, as `genre` and `region` do, unlike `manager`."""
    leads = ("is in", "is from", "is of", "is under", "falls under", "belongs to", "comes from")
    ends = (f"the {noun} Y", f"the {noun} of Y", f"the Y {noun}")
    return [f"X {lead} {end}" for lead in leads for end in ends] + [f"X has a Y {noun}"]


def _family(same: str, implied: str = "", nouns: str = "", words: str = "") -> Family:
    named = [way for noun in nouns.split(", ") if noun for way in as_noun(noun)]
    return Family(same.split("|") + named, implied.split("|") if implied else [], words.split())


_WORKS = "|".join(
    f"X is a Y {work}|X is Y's {work}|Y's {work} is X|Y's {work} includes X"
    for work in ("book", "film", "movie", "novel", "song")
)
_BY = f"X is by Y|Y's X|X is from Y|Y is behind X|by Y is X|by Y include X|{_WORKS}"
_IS = (
    "X is a Y|Y X|Y such as X|another Y is X|other Y include X|X is considered Y|X is known as Y"
    "|X is classified as Y"
)
_IN = "X is in Y|X is from Y|X comes from Y"

FAMILIES = [
    _family("Y wrote X|Y authored X|Y penned X", _BY, "author, writer", "novelist"),
    _family("Y directed X|Y helmed X", f"{_BY}|Y made X", "director", "filmmaker"),
    _family("Y composed X", f"{_BY}|Y wrote X", "composer", "music musician"),
    _family("X has music by Y|Y scored X|Y composed the music for X|Y wrote the music for X"
            "|Y did the music for X|the music for X is by Y|the music for X was composed by Y"
            "|X's music is by Y|X's music was composed by Y", "", "", "composer soundtrack"),
    _family("Y produced X", "", "producer"),
    _family("Y created X", f"{_BY}|Y made X", "creator"),
    _family("Y manufactures X|Y makes X", "Y built X|Y produces X|X is by Y", "maker"),
    _family("Y designed X", "X is by Y", "architect, designer"),
    _family("Y founded X|Y established X", "Y started X", "founder"),
    _family("Y recorded X|Y performed X", f"{_BY}|Y sang X", "artist", "music singer"),
    _family(
        "X stars Y|Y starred in X|Y acted in X|Y had a starring role in X",
        "Y is in X|X features Y|X with Y|X has Y|X has Y in it|Y appears in X|Y played in X"
        "|Y is featured in X|Y has a role in X|Y was cast in X|Y is in the cast of X|X is a Y movie"
        "|X is a Y film"
        "|Y is part of the cast of X|Y is known for X|Y performed in X|with Y is X"
        "|starring Y is X|X includes Y",
        "star, actor, actress, cast",
        "member performance role",
    ),
    _family(
        "X is in the Y genre",
        f"{_IS}|X is in Y|X is under Y|X falls under Y|X falls into Y|X falls in Y|X belongs to Y"
        "|X belongs in Y|X is part of Y|X is of Y|X is from Y|X is listed as Y|X is listed under Y"
        "|Y includes X|X is categorized as Y",
        "genre",
        "category",
    ),
    _family("X is a Y|X is a kind of Y|X is a type of Y|X is a sort of Y", _IS, "type, category"),
    _family("X works as Y", _IS, "occupation, profession, job"),
    _family("X plays as Y", f"{_IS}|X plays Y|X plays the position of Y", "position"),
    _family("X is a national of Y|X is a citizen of Y", f"X is a Y|{_IN}", "nationality"),
    _family(
        "X was released in Y|X came out in Y|X was released Y|X was released back in Y"
        "|X came out back in Y|X was released in the year Y",
        "X is from Y|X was published in Y|X premiered in Y|Y X|X is a Y movie|X dates from Y",
        "release year, release date",
    ),
    _family("X was founded in Y|X was established in Y", "X dates from Y|X started in Y"),
    _family("X was born in Y", "X is from Y|X comes from Y", "birthplace, birth place"),
    _family("X died in Y|X passed away in Y", "", "death place"),
    _family(
        "X is located in Y|X is situated in Y|X can be found in Y|X lies in Y|X is found in Y"
        "|X is based in Y|Y contains X",
        "X is in Y|Y is home to X|X is part of Y|Y has X",
        "location",
    ),
    *(
        _family(f"X has the {area} Y", f"{_IN}|X is located in Y|X is found in Y|X is based in Y"
                f"|X is situated in Y|X is located in the {area} of Y|X originates from Y"
                "|X can be found in Y")
        for area in ("city", "country", "county", "region", "state")
    ),
    _family("X is part of Y|Y includes X", "X is in Y|X belongs to Y|Y has X|X is located in Y"),
    _family("X is a member of Y", "X belongs to Y|X is in Y|X is part of Y|Y includes X"),
    _family("Y owns X", "X belongs to Y", "owner"),
    _family("X works for Y|X works at Y|Y employs X", "X is with Y|X is at Y", "employer"),
    _family("X reports to Y|X answers to Y", "X works under Y|Y manages X|X's manager is Y"
            "|Y is X's manager|Y is the manager of X", "boss, supervisor"),
    _family("Y supplies X", "X buys from Y|X gets supplies from Y", "supplier"),
    _family("X depends on Y|X relies on Y|X requires Y|X needs Y", "X uses Y", "dependency"),
    _family("X plays for Y", "X is with Y|X is on Y|X is a member of Y|X plays with Y|X plays in Y",
            "team, club", "player"),
    _family("X has the sport Y", "X plays Y|X is a Y player|X is a Y team|Y player X"),
    _family("X won Y|X was awarded Y", "X received Y|X got Y", "award"),
    _family("Y won X", "", "winner, champion"),
    _family("X has the language Y", "X is in Y|Y is spoken in X"
            "|X where Y is spoken|X is written in Y|X speaks Y"),
    _family("X is about Y", "X deals with Y|X covers Y", "subject, topic"),
    _family("X is followed by Y", "Y comes after X|X comes before Y|X precedes Y", "sequel"),
    _family("X is preceded by Y", "X comes after Y|Y comes before X|X follows Y", "predecessor"),
    _family("X was adapted from Y|X is based on Y|X is an adaptation of Y"),
    _family("X is made of Y|X is made from Y", "X contains Y|X includes Y"
            "|X is made with Y|Y is used in X|Y is found in X|X uses Y|X has Y",
            "ingredient, material"),
    _family("X has the headquarters Y|X is headquartered in Y", "X is based in Y"),
    _family("X is also known as Y|X is also called Y", "", "alias, alternative name, nickname"),
    _family("Y leads X|Y heads X", "Y runs X|Y is in charge of X", "leader, head"),
    _family("X studied at Y", "X attended Y|X went to Y|X graduated from Y", "alma mater"),
    _family("X is married to Y|X married Y|X and Y are married", "", "spouse", "husband wife"),
    _family("X is friends with Y", "", "friend"),
    _family("X is a parent of Y|Y's parent is X", "", "child"),
    _family("X is used for Y|X is used to Y", "X is for Y|you can use X to Y|you can use X for Y"),
    _family("X can Y|X is able to Y|X is capable of Y"),
    _family("X can be described as Y", "X is Y|X can be Y"),
    _family("X causes Y|X leads to Y|X results in Y", "X can cause Y|X can lead to Y"),
]  # fmt: skip
