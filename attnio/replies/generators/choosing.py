"""The settings, as the generators to ask in order."""

from contextlib import suppress
from functools import partial

from attnio.replies.brief import Brief, Generator
from attnio.replies.generators.on_demand import OnDemand
from attnio.replies.generators.plain import PlainGenerator
from attnio.replies.generators.setting import PLAIN, public_name
from attnio.settings import Settings
from graph_store.errors import UnavailableError
from loaders.records import GoldStep, Utterance

_TRIAL = Brief(
    (Utterance("user", "Who directed Jaws?"),),
    ((GoldStep("Jaws", "directed_by", False, "Steven Spielberg"),),),
)


class Generators:
    """The user's own if one is set, the shipped one, then the plain sentence. Loads nothing yet."""

    def __init__(self, settings: Settings) -> None:
        own = settings.generator.own_model
        self._own = [OnDemand(public_name(own), partial(_load_own, own, settings))] if own else []
        self._shipped = [] if settings.generator.model == PLAIN else _shipped(settings)
        self.ordered: tuple[Generator, ...] = (*self._own, *self._shipped, PlainGenerator())

    def warm(self) -> None:
        """Raises `InvalidInputError` for a wrong setting. Any other failure is only logged."""
        for generator in self._own:
            generator.verify(_TRIAL)
        for generator in self._shipped:
            with suppress(UnavailableError):
                generator.loaded()


def _shipped(settings: Settings) -> list[OnDemand]:
    return []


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
