"""The settings, as the generators to ask in order."""

from contextlib import suppress
from functools import partial
from threading import Lock

from attnio.registry import GENERATOR, Registry
from attnio.replies.brief import Brief, Generator
from attnio.replies.generators.on_demand import OnDemand
from attnio.replies.generators.plain import PlainGenerator
from attnio.replies.generators.setting import PLAIN, public_name
from attnio.settings import Settings
from graph_store.errors import InvalidInputError, UnavailableError
from loaders.records import GoldStep, Utterance

_TRIAL = Brief(
    (Utterance("user", "Who directed Jaws?"),),
    ((GoldStep("Jaws", "directed_by", False, "Steven Spielberg"),),),
)


class Generators:
    """The user's own if one is set, the active tuned one, then the plain sentence. Loads lazily."""

    def __init__(self, settings: Settings) -> None:
        own = settings.generator.own_model
        self._own = [OnDemand(public_name(own), partial(_load_own, own, settings))] if own else []
        self._settings = settings
        self._registry = Registry(settings.models)
        self._active: OnDemand | None = None
        self._switching = Lock()

    @property
    def ordered(self) -> tuple[Generator, ...]:
        return (*self._own, *self._tuned(), PlainGenerator())

    def warm(self) -> None:
        """Raises `InvalidInputError` for a wrong setting. Any other failure is only logged."""
        for generator in self._own:
            generator.verify(_TRIAL)
        for generator in self._tuned():
            with suppress(UnavailableError):
                generator.loaded()

    def _tuned(self) -> list[OnDemand]:
        """The registry is read each time, so that a running server follows `attnio models use`."""
        if self._settings.generator.model == PLAIN:
            return []
        with self._switching:
            name = self._registry.active_name(GENERATOR)
            if self._active is None or self._active.name != name:
                self._active = OnDemand(name, partial(self._load_tuned, name))
            return [self._active]

    def _load_tuned(self, name: str) -> Generator:
        from attnio.replies.generators.tuned import TunedGenerator
        from attnio.writing.writer import Writer

        try:
            writer = Writer.load(self._registry.folder_of(name, GENERATOR))
            return TunedGenerator(name, writer, self._settings.device)
        except InvalidInputError as error:
            raise UnavailableError(str(error)) from error


def _load_own(model: str, settings: Settings) -> Generator:
    chosen = settings.generator
    if chosen.url:
        from attnio.replies.generators.remote import RemoteGenerator

        return RemoteGenerator(model, chosen.url, chosen.key, chosen.timeout)

    from attnio.replies.generators.prompted import PromptedGenerator

    try:
        return PromptedGenerator(model, settings.device, chosen.timeout)
    except UnavailableError as error:
        raise UnavailableError(
            f"{error} --generator or ATTNIO_GENERATOR takes `plain`, a language model's Hugging "
            "Face name or folder, with safetensors weights, or a model at ATTNIO_GENERATOR_URL."
        ) from error
