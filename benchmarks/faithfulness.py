"""Does attention explain the ranking? Hide the most attended facts, and then random ones.

    python -m benchmarks.faithfulness DATA/opendialkg WORK

The top path's own facts are never hidden. The figure is the change in its probability.
"""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import typer

from attnio import AttnIO, Explanation, Turn
from benchmarks.data import data_file, loaded_store
from benchmarks.latency import one_for_each_conversation
from graph_store.ids import fact_id, format_id

Attended = dict[str, float]
"""Each fact's attention."""


def flowing_in(io: AttnIO, seen: Explanation) -> Attended:
    """The facts that describe the top path's entities."""
    steps = seen.paths[0].steps
    described = [(s.id, s.inflowing) for s in seen.starts if s.id == steps[0].from_.id]
    for step, attended in zip(steps, seen.steps, strict=False):
        described += [(e.to.id, e.inflowing) for e in attended.edges if e.fact == step.fact]
    found: Attended = {}
    for entity, links in described:
        for link in links:
            for other in io.search(link.name, 5).entities:
                ends = (other.id, entity) if link.reverse else (entity, other.id)
                fact = format_id(fact_id(int(ends[0], 16), link.relation, int(ends[1], 16)))
                if other.name == link.name:
                    found[fact] = max(link.in_flow, found.get(fact, 0))
    return found


def flowing_out(io: AttnIO, seen: Explanation) -> Attended:
    """The other facts that leave the top path's entities."""
    pairs = zip(seen.paths[0].steps, seen.steps, strict=False)
    return {e.fact: e.out_flow for step, each in pairs for e in each.edges if e.from_ == step.from_}


KINDS: dict[str, tuple[Callable[[AttnIO, Explanation], Attended], int]] = {
    "in-flow": (flowing_in, 2),
    "out-flow": (flowing_out, 3),
}


def changes(io: AttnIO, dialogue: list[Turn], chance: Random) -> dict[tuple[str, str], float]:
    seen = io.explain(dialogue, k=1, max_edges=1_000)
    if not seen.paths:
        return {}
    top = [step.fact for step in seen.paths[0].steps]

    def without(facts: list[str]) -> float:
        paths = io.explain(dialogue, k=100, without=facts, max_edges=1).paths
        same = (p.probability for p in paths if [step.fact for step in p.steps] == top)
        return 100 * (next(same, 0) / seen.paths[0].probability - 1)

    found = {}
    for kind, (attended, count) in KINDS.items():
        attention = attended(io, seen)
        facts = sorted(attention.keys() - top, key=lambda fact: (-attention[fact], fact))
        if len(facts) >= 2 * count:
            found[kind, "most attended"] = without(facts[:count])
            found[kind, "random"] = without(chance.sample(facts, count))
    return found


def main(data: Path, work: Path, count: int = 300) -> None:
    loaded_store(work / "graph", data_file(data, "opendialkg_triples.txt")).close()
    chance, table = Random(0), defaultdict(list)
    with AttnIO(work, db="") as io:
        for example in one_for_each_conversation(data_file(data, "test.csv"), count):
            dialogue = [Turn(role=turn.role, text=turn.text) for turn in example.dialogue]
            for row, change in changes(io, dialogue, chance).items():
                table[row].append(change)
    print("| Attention | Hidden | Dialogues | Mean change, % | Mean size of change, % |")
    print("|---|---|---|---|---|")
    for (kind, choice), values in table.items():
        means = (
            f"{np.mean(each):+.1f} ± {1.96 * np.std(each) / np.sqrt(len(each)):.1f}"
            for each in (values, np.abs(values))
        )
        hidden = f"{KINDS[kind][1]} {choice}"
        print(f"| {kind} | {hidden} | {len(values)} | {' | '.join(means)} |")


if __name__ == "__main__":
    typer.run(main)
