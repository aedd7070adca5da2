"""Which paths a reply told, so that a mark on the reply can be a mark on those."""

from attnio.schema import Path, Response


def told_paths(response: Response) -> list[Path]:
    """One path, or siblings that differ in their last step. None for a set phrase."""
    stated = set(response.reply.facts)
    siblings: dict[tuple[str, ...], list[Path]] = {}
    for path in response.paths:
        if stated.issuperset(facts := [step.fact for step in path.steps]):
            siblings.setdefault((path.steps[0].from_.id, *facts[:-1]), []).append(path)
    for paths in siblings.values():
        if stated == {step.fact for path in paths for step in path.steps}:
            return paths
    return []
