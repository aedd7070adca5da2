"""A parsed sentence. Tags are the Penn Treebank's, roles ClearNLP's and kinds OntoNotes'."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import simplemma

PLACES = frozenset({"GPE", "LOC", "FAC"})
AMOUNTS = frozenset({"CARDINAL", "QUANTITY", "MONEY", "PERCENT", "TIME"})


class Token(NamedTuple):
    """A word, or a whole name or date, before it is parsed."""

    start: int
    end: int
    read_as: str
    whole: str = ""
    """`name` or `date`, for what was recognised beforehand."""


@lru_cache(1 << 16)
def lemma(word: str) -> str:
    special = {"'s": "be", "’s": "be", "founded": "found", "born": "born", "based": "base"}
    return special.get(word) or (simplemma.lemmatize(word, lang="en").lower() if word else "")


@dataclass(eq=False)
class Word:
    sentence: str
    token: Token
    index: int
    tag: str
    kind: str
    role: str
    sure: float
    """The probability of its head."""
    head: "Word" = field(init=False, repr=False)
    """The root is its own."""
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        return self.sentence[self.token.start : self.token.end]

    @property
    def lower(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def lemma(self) -> str:
        return lemma(self.lower)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_name(self) -> bool:
        capital = self.index > 0 and self.token.read_as[0].isupper() and self.tag.startswith("NN")
        return self.tag.startswith("NNP") or capital

    @property
    def is_value(self) -> bool:
        """A date, a number or a measure."""
        return self.tag in ("CD", "$") or self.kind in AMOUNTS or self.kind == "DATE"

    def having(self, *roles: str) -> list["Word"]:
        return [child for child in self.children if child.role in roles]

    def says(self, *texts: str) -> bool:
        """Whether one of its children is one of these words."""
        return any(child.lower in texts for child in self.children)

    def objects(self, *prepositions: str) -> list["Word"]:
        """`France`, for `of` and the `capital` of `the capital of France`."""
        links = (link for link in self.having("prep") if link.lower in prepositions)
        return [word for link in links for word in link.having("pobj")]

    def subtree(self) -> Iterator["Word"]:
        """In the order of the sentence."""
        for child in self.children:
            if child.index < self.index:
                yield from child.subtree()
        yield self
        for child in self.children:
            if child.index > self.index:
                yield from child.subtree()

    def lineage(self) -> Iterator["Word"]:
        """Itself, its head, and so on to the root."""
        yield self
        if self.head is not self:
            yield from self.head.lineage()


def path(one: Word, other: Word) -> list[Word]:
    """The words from one to the other, through the tree."""
    up, down = [*one.lineage()], [*other.lineage()]
    top = next(word for word in up if word in down)
    return up[: up.index(top)] + down[down.index(top) :: -1]
