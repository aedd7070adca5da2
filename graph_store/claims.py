"""What a fact's sources claim, what its curators ruled, and what the two add up to."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from graph_store.columns import encode
from graph_store.records import CURATOR, Sources

Ends = tuple[int, int]


class Claim(NamedTuple):
    source: str
    origin: Ends | None = None
    """The ends as the source gave them, if a merge has moved the claim. Undoing it needs them."""
    dormant: bool = False
    """A fact between two duplicates says nothing once they are one."""

    @classmethod
    def placed(cls, source: str, origin: Ends, ends: Ends) -> "Claim":
        if origin == ends:
            return cls(source)
        return cls(source, origin, ends[0] == ends[1] and origin[0] != origin[1])


class Ruling(NamedTuple):
    """A fact's curation. It overrules the sources, and no load changes it."""

    retracted: bool = False
    added: bool = False
    allowed: bool = False
    """Said in answers, even if it is flagged as offensive."""
    weight: float | None = None
    amends: tuple[str, ...] = ()
    """The sources of the fact that this one corrects. It counts when one of them is asked for."""

    @classmethod
    def decode(cls, curation: str | None) -> "Ruling":
        fields = json.loads(curation) if curation else {}
        return cls(**fields | {"amends": tuple(fields.get("amends", ()))})

    def encode(self) -> str | None:
        defaults = self._field_defaults
        fields = {name: value for name, value in self._asdict().items() if value != defaults[name]}
        return encode(fields) if fields else None


class Standing(NamedTuple):
    source: str
    weight: float
    curated: bool
    allowed: bool


def decode_claims(claims: str | None) -> dict[Claim, float]:
    return {_claim(key): weight for key, weight in json.loads(claims).items()} if claims else {}


def encode_claims(claims: Mapping[Claim, float]) -> str | None:
    return encode({_key(claim): weight for claim, weight in claims.items()}) if claims else None


def _claim(key: str) -> Claim:
    source, *moved = key.split("\0")
    return Claim(source, (int(moved[0]), int(moved[1])), len(moved) > 2) if moved else Claim(source)


def _key(claim: Claim) -> str:
    return "\0".join([claim.source, *map(str, claim.origin or ()), *["dormant"] * claim.dormant])


def source_weights(claims: str | None) -> dict[str, float]:
    """Each source that asserts a fact, with its highest weight."""
    by_weight = sorted(decode_claims(claims).items(), key=lambda pair: pair[1])
    return {claim.source: weight for claim, weight in by_weight if not claim.dormant}


def counted_for(claims: str | None, curation: str | None) -> set[str]:
    """The sources whose counts include a fact."""
    ruling = Ruling.decode(curation)
    own = {CURATOR} if ruling.added and not ruling.retracted else set()
    return own | {claim.source for claim in decode_claims(claims)}


@lru_cache(maxsize=1 << 14)
def asserted(claims: str | None, curation: str | None) -> bool:
    """Whether a source or a curator has given a fact, which may since have been retracted."""
    return bool(source_weights(claims)) or Ruling.decode(curation).added


@lru_cache(maxsize=1 << 14)
def standing(claims: str | None, curation: str | None, sources: Sources = None) -> Standing | None:
    """Who a fact stands on, and with what weight. None if it doesn't count."""
    ruling, weights = Ruling.decode(curation), source_weights(claims)
    if sources is not None:
        weights = {source: weight for source, weight in weights.items() if source in sources}
    if ruling.added and (sources is None or not sources.isdisjoint({CURATOR, *ruling.amends})):
        weights = weights or {CURATOR: 1.0}
    if ruling.retracted or not weights:
        return None
    best = min(weights, key=lambda source: (-weights[source], source))
    return Standing(
        best,
        weights[best] if ruling.weight is None else ruling.weight,
        curated=ruling.added or ruling.weight is not None,
        allowed=ruling.allowed,
    )
