"""The models that a home has, and which one answers."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from graph_store.errors import ConflictError, InvalidInputError, NotFoundError

SHIPPED = "shipped"
SHIPPED_FOLDER = Path(__file__).parent / "weights"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")


@dataclass(frozen=True)
class ModelInfo:
    name: str
    active: bool
    encoder: str
    trained_on: str


class Registry:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pointer = folder / ".active"

    def active_name(self) -> str:
        try:
            return self._pointer.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            return SHIPPED

    def active(self) -> Path:
        return self._folder_of(self.active_name())

    def use(self, name: str) -> None:
        if name not in self._names():
            raise NotFoundError(f"No model is named {name!r}. Choose {', '.join(self._names())}.")
        self.folder.mkdir(parents=True, exist_ok=True)
        # A server reads the pointer on every request, so it must never see half of one.
        draft = self.folder / f".active-{uuid4().hex}"
        draft.write_text(name, encoding="utf-8")
        draft.replace(self._pointer)

    def vacancy(self, name: str | None) -> Path:
        """The folder for a new model. It doesn't exist yet, and its name is the model's."""
        taken = {known.lower() for known in self._names()}
        if name is None:
            name = next(n for i in range(1, len(taken) + 1) if (n := f"model-{i}") not in taken)
        if not _NAME.fullmatch(name):
            raise InvalidInputError("A model's name is up to 64 letters, digits, ., _ and -.")
        if name.lower() in taken:
            raise ConflictError(f"A model is already named {name}. Choose another --name.")
        return self.folder / name

    def _folder_of(self, name: str) -> Path:
        return SHIPPED_FOLDER if name == SHIPPED else self.folder / name

    def _names(self) -> list[str]:
        return [SHIPPED, *sorted(p.parent.name for p in self.folder.glob("[!.]*/model.json"))]

    def _info(self, name: str) -> ModelInfo:
        try:
            about = json.loads((self._folder_of(name) / "model.json").read_text(encoding="utf-8"))
            encoder, trained_on = about["encoder"], about["trained_on"]
        except (ValueError, KeyError):
            encoder, trained_on = "unknown", "unknown: its model.json is damaged"
        return ModelInfo(name, name == self.active_name(), encoder, trained_on)

    def list(self) -> list[ModelInfo]:
        return [self._info(name) for name in self._names()]
