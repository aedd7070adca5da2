"""CaRB (Bhardwaj et al., 2019), split in two, and its token-level matching.

Recall gives each gold tuple its best prediction. Precision pairs them one to one, greedily. As in
the paper's binary setting, a gold tuple's arguments after the first count as one.
"""

import gzip
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

from benchmarks.extraction.webnlg import Fact

_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "told", "added", "adds", "says")


def gold_tuples(data: Path, half: str) -> dict[str, list[Fact]]:
    """`half` is `dev`, which may be looked at, or `test`."""
    found: dict[str, list[Fact]] = {}
    with gzip.open(data / "carb/dev_gold.tsv.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            sentence, relation, *rest = line.strip().split("\t")
            head, *others = [part for part in rest if "C: " not in part] or [""]
            if sha256(sentence.encode()).digest()[0] % 2 == (half == "test"):
                found.setdefault(sentence, []).append((head, relation, " ".join(others)))
    return found


def _match(gold: Fact, found: Fact) -> tuple[float, float]:
    """Precision and recall over words. The relations must share one."""
    wanted = [Counter(part.split()) for part in gold]
    given = [Counter(part.split()) for part in (found[0], re.sub("_", " ", found[1]), found[2])]
    shared = [(a & b).total() for a, b in zip(wanted, given, strict=True)]
    shared[1] += "be" in given[1] - wanted[1] and not _BE.isdisjoint(wanted[1])
    if not shared[1]:
        return 0, 0
    counted = given if gold[2] else given[:2]
    return sum(shared) / sum(map(Counter.total, counted)), sum(shared) / sum(
        map(Counter.total, wanted)
    )


def _either_way(gold: Fact, found: Fact) -> tuple[float, float]:
    swapped = any(word in gold[1] for word in _SAYING)
    return max(_match(gold, found), _match(gold, found[::-1]) if swapped else (0, 0))


def credit(found: list[Fact], gold: list[Fact]) -> tuple[float, float]:
    """The sums that precision and recall divide, for one sentence."""
    scores = {(g, f): _either_way(a, b) for g, a in enumerate(gold) for f, b in enumerate(found)}
    recall = sum(
        max((scores[g, f][1] for f in range(len(found))), default=0) for g in range(len(gold))
    )
    precision = 0.0
    while scores:
        best = max(scores, key=lambda pair: scores[pair][0])
        precision += scores[best][0]
        scores = {p: s for p, s in scores.items() if p[0] != best[0] and p[1] != best[1]}
    return precision, recall
