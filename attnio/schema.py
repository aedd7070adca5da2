"""The question and the answer, the same in Python, over HTTP and on the command line."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_TURNS = 200
MAX_TEXT = 10_000
MAX_K = 100
MAX_HOPS = 3
MAX_NAMES = 50

NO_NUL = r"^[^\x00]*$"
Text = Annotated[str, Field(max_length=MAX_TEXT, pattern=NO_NUL)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_TEXT, pattern=NO_NUL)]


class Message(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )


class Turn(Message):
    role: Literal["user", "assistant"]
    text: Text


Names = Annotated[list[Name], Field(min_length=1, max_length=MAX_NAMES)]


class Walk(Message):
    k: int = Field(default=10, ge=1, le=MAX_K, strict=True, description="How many paths to return.")
    start: Names | None = Field(default=None, description="Names or ids, in place of linking.")
    sources: Names | None = Field(default=None, description="Walk only these sources' facts.")
    max_hops: int = Field(default=2, ge=1, le=MAX_HOPS, strict=True)


class Query(Walk):
    dialogue: list[Turn] = Field(min_length=1, max_length=MAX_TURNS)


class Named(Message):
    id: str
    name: str


class LinkedEntity(Named):
    turn: int | None = Field(description="Null for a given start that the dialogue doesn't name.")
    span: tuple[int, int] | None = Field(description="Start and end, in code points.")
    attention: float


class Step(Message):
    fact: str
    from_: Named = Field(validation_alias="from", serialization_alias="from")
    relation: str
    reverse: bool = Field(description="True where the walk runs against the stored fact.")
    to: Named
    out_flow: float = Field(description="The share of all attention that moved along this step.")
    in_flow: float = Field(description="This fact's weight in the model's picture of `to`.")
    source: str
    weight: float


class Path(Message):
    rank: int
    probability: float
    text: str
    steps: list[Step]


class Cut(Named):
    left_out: int = Field(description="How many of this hub's facts were not scored.")


class Ranking(Message):
    revision: int
    spread: float = Field(description="Normalised entropy of the paths: low if closed.")
    answerable: bool = Field(description="False when the turn asks for what no path gives.")
    entities: list[LinkedEntity]
    paths: list[Path]
    cuts: list[Cut]

    def _repr_svg_(self) -> str:
        """Jupyter shows this."""
        from attnio.drawing.picture import of_paths

        return of_paths(self)


class Reply(Message):
    text: str
    facts: list[str] = Field(description="The ids of the facts that the text states, and no more.")
    generator: str = Field(description="What wrote it: a model, `plain`, or `phrase` for no fact.")


class Response(Ranking):
    reply: Reply
