from collections.abc import Callable

from attnio.settings import Settings
from graph_store.store import Store


class Review:
    def __init__(self, store: Callable[[], Store], settings: Settings) -> None:
        self._store, self._settings = store, settings
