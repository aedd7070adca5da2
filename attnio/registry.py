"""The models that a home has, and which one of each kind answers."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from attnio.replies.generators.setting import PLAIN, TUNED
from graph_store.errors import ConflictError, InvalidInputError, NotFoundError

SHIPPED = "shipped"
SHIPPED_FOLDER = Path(__file__).parent / "weights"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_RESERVED = (PLAIN, "phrase")
"""What `reply.generator` calls the replies that no model wrote."""


@dataclass(frozen=True)
class Kind:
    name: str
    stem: str
    """Of the file that describes such a model, and of a new one's name."""
    base_key: str
    pointer: str
    shipped: str
    shipped_folder: Path

    @property
    def card(self) -> str:
        return f"{self.stem}.json"


RANKER = Kind("ranker", "model", "encoder", ".active", SHIPPED, SHIPPED_FOLDER)
GENERATOR = Kind(
    "generator", "generator", "base", ".generator", TUNED, Path(__file__).parent / "writing/weights"
)


@dataclass(frozen=True)
class ModelInfo:
    name: str
    kind: str
    active: bool
    base: str
    """The public model that it builds on."""
    trained_on: str


class Registry:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def active_name(self, kind: Kind = RANKER) -> str:
        try:
            return (self.folder / kind.pointer).read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            return kind.shipped

    def active(self, kind: Kind = RANKER) -> Path:
        return self.folder_of(self.active_name(kind), kind)

    def folder_of(self, name: str, kind: Kind) -> Path:
        return kind.shipped_folder if name == kind.shipped else self.folder / name

    def use(self, name: str) -> None:
        kinds = self._kinds()
        if name not in kinds:
            raise NotFoundError(f"No model is named {name!r}. Choose {', '.join(kinds)}.")
        self.folder.mkdir(parents=True, exist_ok=True)
        # A server reads the pointer on every request, so it must never see half of one.
        draft = self.folder / f".active-{uuid4().hex}"
        draft.write_text(name, encoding="utf-8")
        draft.replace(self.folder / kinds[name].pointer)

    def vacancy(self, name: str | None, kind: Kind = RANKER) -> Path:
        """The folder for a new model. It doesn't exist yet, and its name is the model's."""
        taken = {known.lower() for known in (*self._kinds(), *_RESERVED)}
        if name is None:
            numbered = (f"{kind.stem}-{number}" for number in range(1, len(taken) + 1))
            name = next(each for each in numbered if each not in taken)
        if not _NAME.fullmatch(name):
            raise InvalidInputError("A model's name is up to 64 letters, digits, ., _ and -.")
        if name.lower() in taken:
            raise ConflictError(f"A model is already named {name}. Choose another --name.")
        return self.folder / name

    def checkpoint(self, job: str, resume: bool) -> Path:
        """Where a training run keeps its state. `job` holds all that makes it that run."""
        digest = blake2b(job.encode(), digest_size=12).hexdigest()
        checkpoint = self.folder / ".training" / f"{digest}.safetensors"
        if not resume:
            checkpoint.unlink(missing_ok=True)
        elif not checkpoint.exists():
            raise InvalidInputError(
                "No interrupted run with these files, options and graph finished an epoch. "
                "Repeat its command exactly, or leave out --resume to start again."
            )
        return checkpoint

    @contextmanager
    def draft_of(self, vacancy: Path) -> Iterator[Path]:
        """A folder to save a model in. It fills the vacancy once it is whole."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=self.folder) as drafts:
            yield Path(drafts) / "model"
            (Path(drafts) / "model").rename(vacancy)

    def _kinds(self) -> dict[str, Kind]:
        """Each model's kind, by its name."""
        kinds: dict[str, Kind] = {}
        for kind in (RANKER, GENERATOR):
            own = sorted(card.parent.name for card in self.folder.glob(f"[!.]*/{kind.card}"))
            kinds |= dict.fromkeys([kind.shipped, *own], kind)
        return kinds

    def _info(self, name: str, kind: Kind) -> ModelInfo:
        try:
            about = json.loads((self.folder_of(name, kind) / kind.card).read_text(encoding="utf-8"))
            base, trained_on = about[kind.base_key], about["trained_on"]
        except (OSError, ValueError, KeyError):
            base, trained_on = "unknown", f"unknown: its {kind.card} is damaged"
        return ModelInfo(name, kind.name, name == self.active_name(kind), base, trained_on)

    def list(self) -> list[ModelInfo]:
        return [self._info(name, kind) for name, kind in self._kinds().items()]
