from collections.abc import Callable

from graph_store.store import Store


class Feedback:
    def __init__(self, store: Callable[[], Store]) -> None:
        self._store = store
