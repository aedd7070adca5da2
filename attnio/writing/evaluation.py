"""Replies measured against people's, and against their own facts.

No measure here uses the check, so they test it too.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from statistics import median

from attnio.linking.english import is_ordinary
from attnio.replies.briefing import facts_of, names_of
from attnio.replies.generators.setting import PLAIN
from attnio.replies.wording import relation_words
from attnio.writing.entailment import Judge
from attnio.writing.written import Written, percent
from graph_store.errors import UnavailableError

try:
    import sacrebleu
except ImportError as error:
    raise UnavailableError(
        "Training and measuring a generator need an extra. In a clone: pip install '.[generator]'."
    ) from error

_WORD = re.compile(r"[^\W_]+")
_OPENS = re.compile(r"(?:^|[.!?:])\W*$")


def evaluate(
    replies: Iterable[Written],
    total: int,
    judge: str | None,
    device: str,
    progress: Callable[[int, int], None] | None,
) -> dict[str, float]:
    grader = Judge(judge, device) if judge else None  # First, so that a wrong name fails at once.
    written = []
    for reply in replies:
        written.append(reply)
        if progress:
            progress(len(written), total)
    return measure(written) | (grader.grade(written) if grader else {})


def measure(written: Sequence[Written]) -> dict[str, float]:
    """Percentages, but for `examples` and `median_ms`."""
    stating = [each for each in written if each.brief.paths]
    figures = {
        **overlap([each.text for each in written], [each.reference for each in written]),
        "states_a_fact": 100 * len(stating) / len(written),
        "names_its_entities": percent(map(names_all, stating)),
        "brings_in_a_name": percent(bool(stray_names(each)) for each in written),
        "fell_back": percent(each.generator == PLAIN for each in written),
        "median_ms": 1000 * median(each.seconds for each in written),
    }
    return {"examples": len(written)} | {name: round(value, 2) for name, value in figures.items()}


def overlap(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    return {
        "BLEU-4": sacrebleu.corpus_bleu(texts, [references]).score,
        "chrF": sacrebleu.corpus_chrf(texts, [references]).score,
    }


def names_all(reply: Written) -> bool:
    return all(name.casefold() in reply.text.casefold() for name in names_of(reply.brief))


def stray_names(reply: Written) -> list[str]:
    """Numbers and capitalised words that neither the dialogue nor the facts hold."""
    facts = (f"{f.head} {relation_words(f.relation)} {f.tail}" for f in facts_of(reply.brief))
    known = " ".join([*(turn.text for turn in reply.brief.dialogue), *facts, "I"])
    words = set(_WORD.findall(known.casefold()))
    return [
        found[0]
        for found in _WORD.finditer(reply.text)
        if (found[0][0].isupper() or found[0][0].isdigit())
        and found[0].casefold() not in words
        and not (_OPENS.search(reply.text[: found.start()]) and is_ordinary(found[0].lower()))
    ]
