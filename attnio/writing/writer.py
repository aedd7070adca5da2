"""A tuned generator's folder: `generator.json` and `adapter.safetensors`. No pickles."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, PositiveInt
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from attnio.registry import GENERATOR
from attnio.writing.adapter import Adapter
from graph_store.errors import InvalidInputError

CARD = GENERATOR.card
WEIGHTS = "adapter.safetensors"


class Card(BaseModel, frozen=True):
    format: Literal[1] = 1
    base: str
    trained_on: str
    closings: dict[str, PositiveInt] = Field(min_length=1)
    """How often its replies should close with a question that opens with each word."""
    tokens: list[str]
    """What it may write, beside the tokens of its prompt."""


@dataclass(frozen=True)
class Writer:
    card: Card
    adapter: Adapter

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self.adapter.tensors(), folder / WEIGHTS)
        (folder / CARD).write_text(self.card.model_dump_json() + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            card = Card.model_validate_json((folder / CARD).read_bytes())
            return cls(card, Adapter.from_tensors(load_file(folder / WEIGHTS)))
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise InvalidInputError(
                f"The generator in {folder} is damaged, or needs a newer AttnIO. "
                "Choose another with `attnio models use`."
            ) from error
