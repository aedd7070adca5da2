"""The one object that routes, commands and library users call.

What needs torch or a database driver is imported on first use, so a caller pays only for that.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Literal, Self, Unpack, get_args

from attnio import browsing, loading, validation
from attnio.backup.manifest import BackedUp, Restored
from attnio.browsing import (
    EntityInfo,
    FactInfo,
    FactPage,
    GraphStats,
    Paging,
    Relations,
    Search,
    SearchResults,
)
from attnio.comparing import compare, rankers
from attnio.connections import ConnectionQuery, Connections, connections
from attnio.curation.curator import Curator
from attnio.destination import Destination
from attnio.explaining.schema import ExplainQuery, Explanation, Picture
from attnio.exporting import Exported, ExportOptions, export
from attnio.feedback import Feedback
from attnio.groups import FactGroups, GroupQuery, fact_groups
from attnio.loading import Loadable, Loaded, LoadOptions, Location, Progress, listed
from attnio.openers import Openers, openers
from attnio.protocol import Protocol
from attnio.registry import ModelInfo, Registry
from attnio.replies.generators.choosing import Generators
from attnio.replies.generators.setting import GeneratorOptions
from attnio.review.queue import Review
from attnio.schema import Query, Ranking, Response
from attnio.settings import Settings
from attnio.shape import Shape, ShapeOptions, shape
from attnio.starter import EXAMPLE, STARTER
from attnio.validation import Dialogue, OneOrMore, as_query, checked
from graph_store.errors import InvalidInputError, UnavailableError
from graph_store.ids import format_id
from graph_store.store import Store
from loaders.records import Example

if TYPE_CHECKING:
    from attnio.ranking.ranker import Ranker
    from attnio.training.run import Outcome

Files = Location | Sequence[Location]


class AttnIO:
    """A graph and the models that walk it. Safe to share between threads."""

    def __init__(
        self,
        home: Path | str | None = None,
        db: str | None = None,
        device: str | None = None,
        **generator: Unpack[GeneratorOptions],
    ) -> None:
        self.settings = Settings.resolve(home, db, device, **generator)
        self._registry = Registry(self.settings.models)
        self._generators = Generators(self.settings)
        self._opened: Store | None = None
        self._loaded: tuple[Path, Ranker] | None = None
        self._opening = Lock()
        self._loading = Lock()
        self.curation = Curator(self._store)
        self.review = Review(self._store, self.settings)
        self.feedback = Feedback(self._store)

    @classmethod
    def demo(
        cls,
        home: Path | str | None = None,
        device: str | None = None,
        **generator: Unpack[GeneratorOptions],
    ) -> Self:
        """The starter graph, in an embedded store of its own under `home`."""
        folder = Settings.resolve(home, "", device, **generator).home / "demo"
        io = cls(folder, "", device, **generator)
        io.load(STARTER, source="starter", replace=True, force=True)
        return io

    def paths(
        self,
        dialogue: Dialogue,
        *,
        k: int = 10,
        start: OneOrMore | None = None,
        sources: OneOrMore | None = None,
        max_hops: int = 2,
    ) -> Ranking:
        """The `k` paths most likely to belong in the next turn. `start` replaces linking."""
        query = as_query(Query, dialogue, k, start, sources, max_hops)
        return self._ranker().rank(query)

    def respond(
        self,
        dialogue: Dialogue,
        *,
        k: int = 10,
        start: OneOrMore | None = None,
        sources: OneOrMore | None = None,
        max_hops: int = 2,
    ) -> Response:
        """What `paths` gives, and a checked reply that rests on those paths."""
        query, ranker = as_query(Query, dialogue, k, start, sources, max_hops), self._ranker()

        from attnio.replies.replier import respond

        return respond(query, ranker, self._generators.ordered)

    def explain(
        self,
        dialogue: Dialogue,
        *,
        k: int = 10,
        start: OneOrMore | None = None,
        sources: OneOrMore | None = None,
        max_hops: int = 2,
        without: OneOrMore = (),
        why_not: str | None = None,
        max_edges: int = 50,
        picture: Picture | Mapping[str, object] | None = None,
    ) -> Explanation:
        """What `paths` gives, and the attention of each step, head and edge that made it."""
        more = {"without": validation.listed(without), "why_not": why_not, "max_edges": max_edges}
        query = as_query(
            ExplainQuery, dialogue, k, start, sources, max_hops, picture=picture, **more
        )
        ranker = self._ranker()

        from attnio.explaining.explainer import explain

        return explain(ranker, query)

    def load(
        self,
        location: Loadable | Sequence[Loadable],
        *,
        source: str | None = None,
        replace: bool = False,
        force: bool = False,
        languages: OneOrMore = (),
        min_weight: float = 0.0,
        progress: Progress | None = None,
        who: str | None = None,
    ) -> Loaded:
        """Load one location, or a list of them, as one source: all of it or nothing.

        `replace` retracts what the source no longer has. Over half of it needs `force`.
        """
        options = checked(
            LoadOptions,
            source=source,
            replace=replace,
            force=force,
            languages=validation.listed(languages),
            min_weight=min_weight,
            who=who,
        )
        return loading.load(self._store(), listed(location), options, progress)

    def unload(self, source: str, *, who: str | None = None) -> Loaded:
        """Retract a source. A fact stays if another source asserts it too."""
        checked(LoadOptions, source=source, who=who)
        return loading.unload(self._store(), source, who)

    def export(
        self,
        destination: Destination,
        *,
        format: str | None = None,
        entities: OneOrMore | None = None,
        hops: int | None = None,
        overwrite: bool = False,
    ) -> Exported:
        """Write the graph, or the facts around `entities`, as a file that loads back."""
        names = validation.listed(entities)
        options = checked(ExportOptions, format=format, entities=names, hops=hops)
        return export(self._store(), destination, options, overwrite=overwrite)

    def shape(self, limit: int = 10) -> Shape:
        """Components, hubs, orphans and relations, with the first `limit` of each."""
        return shape(self._store(), checked(ShapeOptions, limit=limit))

    def search(self, q: str, limit: int = 10) -> SearchResults:
        """Entities for a name or the start of one, best first."""
        return browsing.search(self._store(), checked(Search, q=q, limit=limit))

    def entity(self, entity_id: str) -> EntityInfo:
        return browsing.entity(self._store(), entity_id)

    def facts(
        self, entity_id: str, limit: int = 100, after: str | None = None, *, retracted: bool = False
    ) -> FactPage:
        """A page of an entity's facts, in both directions. `after` is the last page's `next`."""
        paging = checked(Paging, limit=limit, after=after, retracted=retracted)
        return browsing.facts(self._store(), entity_id, paging)

    def groups(
        self,
        entity_id: str,
        *,
        relation: str | None = None,
        reverse: bool | None = None,
        status: str | None = None,
        q: str | None = None,
        limit: int = 5,
        offset: int = 0,
    ) -> FactGroups:
        """An entity's facts by relation and direction: each group's count, and `limit` of it."""
        filters = {"relation": relation, "reverse": reverse, "status": status, "q": q}
        query = checked(GroupQuery, limit=limit, offset=offset, **filters)
        return fact_groups(self._store(), entity_id, query)

    def fact(self, fact_id: str) -> FactInfo:
        return browsing.fact(self._store(), fact_id)

    def relations(self) -> Relations:
        return browsing.relations(self._store())

    def connections(self, from_: str, to: str, *, max_hops: int = 3, k: int = 10) -> Connections:
        """The shortest paths between two entities, with no model and no cap."""
        query = checked(ConnectionQuery, from_=from_, to=to, max_hops=max_hops, k=k)
        return connections(self._store(), query)

    def openers(self) -> Openers:
        """Example first turns for this graph."""
        return openers(self._store())

    def stats(self) -> GraphStats:
        return browsing.stats(self._store())

    def backup(self, file: Destination, *, force: bool = False) -> BackedUp:
        """Save the graph, history, feedback and trained models. `force` overwrites the file."""
        from attnio.backup.saving import back_up

        return back_up(self._store(), self._registry, file, force=force)

    def restore(
        self, file: Destination, force: bool = False, *, who: str | None = None
    ) -> Restored:
        """Make the store what a backup holds, whole or not at all. Over data it needs `force`."""
        from attnio.backup.restoring import restore

        return restore(self._store(), self._registry, file, force=force, who=who)

    def train(
        self,
        dialogues: Files = (),
        *,
        valid: Files = (),
        conversations: Files = (),
        name: str | None = None,
        seed: int = 0,
        epochs: int | None = None,
        resume: bool = False,
        preset: str | None = None,
        encoder: str | None = None,
        report: Callable[[str], None] = lambda line: None,
    ) -> "Outcome":
        """Train a model, from the graph alone if no file is given. A better one becomes active."""
        from loaders.examples import read_conversations

        examples, held_out = _examples(dialogues), _examples(valid)
        talks = [talk for file in listed(conversations) for talk in read_conversations(Path(file))]

        from attnio.training.run import train

        return train(
            self._store(),
            self._registry,
            examples=examples,
            valid=held_out,
            conversations=talks,
            name=name,
            seed=seed,
            epochs=epochs,
            resume=resume,
            preset=preset,
            encoder=encoder,
            device=self.settings.device,
            report=report,
        )

    def evaluate(
        self,
        dialogues: Files,
        protocol: Protocol,
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[str, float]:
        """The active model's figures, as percentages, and the count of `examples`."""
        shown = (lambda name, done, total: progress(done, total)) if progress else None
        [figures] = self.compare(dialogues, protocol, progress=shown).values()
        return figures

    def compare(
        self,
        dialogues: Files,
        protocol: Protocol,
        models: OneOrMore = (),
        *,
        plot: Path | str | None = None,
        overwrite: bool = False,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> dict[str, dict[str, float]]:
        """What `evaluate` gives for each model, by name, with no switch. `plot` draws them."""
        if protocol not in get_args(Protocol):
            raise InvalidInputError(f"The protocol is given-start or text-only, not {protocol!r}.")
        folders, examples = rankers(self._registry, models), _examples(dialogues)

        def measure(name: str) -> dict[str, float]:
            from attnio.evaluation import evaluate

            active = folders[name] == self._registry.active()
            ranker = self._ranker() if active else self._load_ranker(folders[name])
            return evaluate(ranker, examples, protocol, progress and partial(progress, name))

        return compare(measure, list(folders), protocol, plot, overwrite)

    def train_generator(
        self,
        dialogues: Files,
        *,
        valid: Files = (),
        name: str | None = None,
        base: str | None = None,
        seed: int = 0,
        epochs: int | None = None,
        resume: bool = False,
        report: Callable[[str], None] = lambda line: None,
    ) -> "Outcome":
        """Train a reply generator on dialogues' paths and replies. A better one becomes active."""
        examples, held_out = _examples(dialogues), _examples(valid)

        from attnio.writing.run import train_generator

        return train_generator(
            self._registry,
            examples,
            valid=held_out,
            name=name,
            base=base,
            seed=seed,
            epochs=epochs,
            resume=resume,
            device=self.settings.device,
            report=report,
        )

    def evaluate_generator(
        self,
        dialogues: Files,
        protocol: Literal["given-path", "text-only"] = "given-path",
        *,
        judge: str | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[str, float]:
        """Figures of the replies that this object gives. `judge` names an NLI model."""
        if protocol not in ("given-path", "text-only"):
            raise InvalidInputError(f"The protocol is given-path or text-only, not {protocol!r}.")
        examples = _examples(dialogues)

        from attnio.writing.evaluation import evaluate
        from attnio.writing.written import from_text, with_gold_paths, with_replies

        examples = with_replies(examples)
        self._generators.warm()
        if protocol == "text-only":
            replies = from_text(examples, self.respond)
        else:
            replies = with_gold_paths(examples, self._generators.ordered)
        return evaluate(replies, len(examples), judge, self.settings.device, progress)

    def models(self) -> list[ModelInfo]:
        return self._registry.list()

    def use_model(self, name: str) -> None:
        """Make a model the active one, for every process on this home, from its next request."""
        self._registry.use(name)

    def warm(self) -> None:
        """Pay now what the first answer would. A database that is down is no error here."""
        self._generators.warm()
        self._ranker()
        with suppress(UnavailableError, InvalidInputError):
            self.respond(EXAMPLE)
            # The example may name nothing in this graph, and then the model has not run yet.
            for entity in self._store().entity_ids(1):
                self.respond(EXAMPLE, start=format_id(entity))
                self.explain(EXAMPLE, start=format_id(entity), picture={})

    def shared(self) -> AbstractContextManager[None]:
        """Inside this block, other processes reach the embedded store through this one."""
        return self._store().shared()

    def close(self) -> None:
        """Release the store and the model. A later call opens them again."""
        with self._loading, self._opening:
            store, self._opened, self._loaded = self._opened, None, None
            self._generators = Generators(self.settings)
            if store is not None:
                store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _store(self) -> Store:
        with self._opening:
            if self._opened is None:
                from graph_store.opening import open_store

                settings = self.settings
                self._opened = open_store(
                    settings.store, username=settings.username, password=settings.password
                )
            return self._opened

    def _ranker(self) -> "Ranker":
        with self._loading:
            folder = self._registry.active()
            if self._loaded is None or self._loaded[0] != folder:
                self._loaded = folder, self._load_ranker(folder)
            return self._loaded[1]

    def _load_ranker(self, folder: Path) -> "Ranker":
        store = self._store()  # First, since it fails sooner than torch imports.

        from attnio.ranking.ranker import Ranker

        try:
            return Ranker.load(store, folder, self.settings.device)
        except InvalidInputError as error:
            if self._loaded is None:
                raise
            # A switch to a damaged model is no fault of the request that meets it.
            raise UnavailableError(str(error)) from error


def _examples(files: Files) -> list[Example]:
    from loaders.examples import read_examples

    return [example for file in listed(files) for example in read_examples(Path(file))]
