"""How often the check accepts people's faithful sentences, and refuses them once corrupted.

python -m benchmarks.checking DATA [--split valid] [--show]
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from attnio.replies.briefing import brief_of, names_of
from attnio.replies.checking import fault
from attnio.replies.generators.plain import plain_sentence
from attnio.replies.turns import sentences_of
from benchmarks.corruptions import CORRUPTIONS, Case, name_pattern
from benchmarks.data import data_file
from loaders.examples import read_examples
from loaders.records import GoldStep
from loaders.text import open_text

DRAWS = 3
_NOT_A_BARE_STATEMENT = re.compile(r"\?|\d|(?<=.)\b(?!I\b)[A-Z]|(?i:n't|\b(?:not|never)\b)")


def is_faithful(case: Case) -> bool:
    """By form alone: all the names, and no question, negation, or other capital or digit."""
    names = names_of(case.brief)
    found = {name.lower() for name in name_pattern(*names).findall(case.text)}
    rest = name_pattern(*names).sub("_", case.text)
    return found == {name.lower() for name in names} and not _NOT_A_BARE_STATEMENT.search(rest)


def opendialkg(file: Path) -> Iterator[Case]:
    for example in read_examples(file):
        for sentence in sentences_of(example.reply or ""):
            yield Case(brief_of((), [example.path]), sentence)


def webnlg(file: Path) -> Iterator[Case]:
    """Entries of one fact, and of two that make a path."""
    with open_text(file) as lines:
        entries = list(map(json.loads, lines))
    for entry in entries:
        facts = [(_name(head), relation, _name(tail)) for head, relation, tail in entry["triples"]]
        if path := _path(facts):
            yield from (Case(brief_of((), [path]), text) for text in entry["texts"])


def _name(cell: str) -> str:
    return cell.replace("_", " ").strip('"')


def _path(facts: Sequence[tuple[str, str, str]]) -> list[GoldStep]:
    walks = [[GoldStep(h, r, False, t), GoldStep(t, r, True, h)] for h, r, t in facts]
    if len(walks) != 2:
        return walks[0][:1] if len(walks) == 1 else []
    return next(([a, b] for a in walks[0] for b in walks[1] if a.end == b.start), [])


def report(title: str, cases: Sequence[Case], show: bool) -> None:
    random, accepted, times = Random(0), [], []
    for case in cases:
        started = perf_counter()
        reason = fault(*case)
        times.append(perf_counter() - started)
        if reason is None:
            accepted.append(case)
        elif show:
            print("   ", [s.relation for s in case.brief.paths[0]], case.text, "|", reason)
    print(f"{title}: {median(times) * 1000:.1f} ms a check, at the median")
    _row("accepted", len(accepted), len(cases))
    plain = [fault(case.brief, plain_sentence(case.brief)) is None for case in cases]
    _row("plain sentence, read like any other", sum(plain), len(plain))
    for corrupt in CORRUPTIONS:
        made = (corrupt(case, random.choice(cases), random) for case in accepted * DRAWS)
        false = list(dict.fromkeys(filter(None, made)))
        missed = [case for case in false if fault(*case) is None]
        _row(f"refused: {corrupt.__name__.replace('_', ' ')}", len(false) - len(missed), len(false))
        for case in missed if show else ():
            print("    MISSED", case.brief.paths[0], case.text)


def _row(label: str, count: int, total: int) -> None:
    print(f"  {label:<40}{100 * count / max(total, 1):6.1f}% of {total}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    parser.add_argument("--show", action="store_true", help="print each error")
    args = parser.parse_args()
    dialogues = opendialkg(data_file(args.data / "opendialkg", f"{args.split}.csv"))
    name = "dev.jsonl" if args.split == "valid" else "test.jsonl"
    texts = list(filter(is_faithful, webnlg(data_file(args.data / "webnlg", name))))
    report("OpenDialKG", list(filter(is_faithful, dialogues)), args.show)
    for hops, title in enumerate(["WebNLG, one fact", "WebNLG, two facts"], 1):
        report(title, [case for case in texts if len(case.brief.paths[0]) == hops], args.show)


if __name__ == "__main__":
    main()
