"""What `attnio train` learns from a handful of marks, on the starter graph.

    python -m benchmarks.feedback [MARKED_FILMS] [SEED]

Each lesson marks a few films. The dialogues and marks are model-written.
"""

import sys
from collections.abc import Callable, Iterator
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from attnio import AttnIO, Path
from attnio.feedback.stored import Rating
from attnio.starter import STARTER
from loaders.triples import TripleFile


class Lesson(NamedTuple):
    marked: str
    paraphrases: tuple[str, ...]
    good: str | None
    """The relation to mark good. With None, the first path is marked bad and that is all."""


LESSONS = (
    Lesson(
        "Who set the mood in {}?",
        ("who sets the mood of {}", "Do you know who created the mood in {}?"),
        "music_by",
    ),
    Lesson(
        "Give me the basics on {}.",
        ("I need the basics about {}", "What are the basics of {}?"),
        "release_year",
    ),
    Lesson("I loved {}!", ("I really loved {}.", "i love {}"), None),
)
UNRELATED = {
    "directed_by": ("Who directed {}?", "who's the director of {}"),
    "starred_actors": ("Who starred in {}?", "Who is in {}?"),
    "has_genre": ("What genre is {}?", "What kind of film is {}?"),
    "release_year": ("When did {} come out?",),
    "written_by": ("Who wrote {}?",),
    "music_by": ("Who composed the music for {}?",),
    "Place of birth": ("Where was {} born?",),
    "UsedFor": ("What is a {} for?",),
}
OPEN = ("Can you recommend something like {}?", "Have you seen {}?")

Check = tuple[str, str, Callable[[Path], bool]]
"""A row of the table, a turn, and whether a first path is right."""


def heads(relation: str) -> list[str]:
    return sorted({t.head.name for t in TripleFile(STARTER) if t.relation == relation})


def gives(head: str, relation: str) -> Callable[[Path], bool]:
    return lambda path: [(s.from_.name, s.relation) for s in path.steps] == [(head, relation)]


def same(earlier: Path, wanted: bool = True) -> Callable[[Path], bool]:
    return lambda path: (path.text == earlier.text) == wanted


def mark(io: AttnIO, lesson: Lesson, film: str) -> Iterator[Check]:
    turn = lesson.marked.format(film)
    paths = io.paths(turn, k=100).paths
    right = gives(film, lesson.good) if lesson.good else same(paths[0], wanted=False)
    rating: Rating = "good" if lesson.good else "bad"
    io.feedback.add(turn, next(filter(right, paths)) if lesson.good else paths[0], rating)
    yield f"marked {rating}: that dialogue", turn, right
    for paraphrase in lesson.paraphrases:
        yield f"marked {rating}: paraphrases", paraphrase.format(film), right


def checks(io: AttnIO, marked: int, seed: int) -> list[Check]:
    """Adds the marks too."""
    films = Random(seed).sample(heads("music_by"), len(heads("music_by")))
    found: list[Check] = []
    for lesson in LESSONS:
        chosen, films = films[:marked], films[marked:] + films[:marked]
        found += [check for film in chosen for check in mark(io, lesson, film)]
        for film in films[:-marked] if lesson.good else ():
            right = gives(film, lesson.good or "")
            found.append(("marked good: other films", lesson.marked.format(film), right))
    for relation, questions in UNRELATED.items():
        for head in heads(relation):
            found += [
                ("unrelated questions", q.format(head), gives(head, relation)) for q in questions
            ]
    for turn in (form.format(film) for form in OPEN for film in films):
        found.append(("open turns: same first path", turn, same(io.paths(turn).paths[0])))
    return found


def scores(io: AttnIO, wanted: list[Check]) -> dict[str, str]:
    hits: dict[str, list[bool]] = {}
    for row, turn, right in wanted:
        hits.setdefault(row, []).append(any(map(right, io.paths(turn, k=1).paths)))
    return {row: f"{sum(each)}/{len(each)}" for row, each in sorted(hits.items())}


def main(marked: int = 3, seed: int = 0) -> None:
    with TemporaryDirectory() as home, AttnIO.demo(home) as io:
        wanted = checks(io, marked, seed)
        before, began = scores(io, wanted), perf_counter()
        outcome = io.train(seed=seed, report=print)
        print(outcome, f"{perf_counter() - began:.0f} s")
        io.use_model(outcome.name)
        for row, after in scores(io, wanted).items():
            print(f"{row:32} {before[row]:>8} -> {after:>8}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
