"""What a backup says of itself, and what callers are told of it."""

from typing import Annotated, Final, Literal

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints

MANIFEST = "manifest.json"
FORMAT: Final = "attnio-backup"
VERSION = 1
"""Of the archive. The tables inside it have the store's format, which is given beside it."""
TABLES, MODELS = "tables", "models"

NAME = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}"
MODEL_FILE = rf"{NAME}\.(json|safetensors|svg)"
# No other path is ever written, so nothing can land outside the folder.
_MEMBER = rf"^({TABLES}/[a-z]+\.parquet|{MODELS}/{NAME}/{MODEL_FILE})$"

Count = Annotated[int, Field(ge=0, lt=2**53)]


class Member(BaseModel, frozen=True):
    size: Count
    sha256: str


class Versions(BaseModel, frozen=True):
    """The part of a manifest that no later version may change."""

    format: Literal["attnio-backup"]
    version: int = Field(ge=1)
    store_format: int = Field(ge=1)


class Manifest(Versions, frozen=True):
    attnio: str
    created: AwareDatetime
    revision: Count
    entities: Count
    facts: Count
    sources: dict[str, Count]
    active: dict[str, str]
    """The active model of each kind, where that is not the shipped one."""
    files: dict[Annotated[str, StringConstraints(pattern=_MEMBER)], Member]

    @property
    def models(self) -> list[str]:
        return sorted({name.split("/")[1] for name in self.files if name.startswith(MODELS)})


class BackedUp(BaseModel, frozen=True):
    revision: int
    entities: int
    facts: int
    models: list[str]


class Restored(BaseModel, frozen=True):
    revision: int = Field(description="The store's, now. It is also the id of this change.")
    entities: int
    facts: int
    created: AwareDatetime = Field(description="When the backup was made.")
    models: dict[str, str] = Field(description="Each model's name in the backup, and in this home.")
