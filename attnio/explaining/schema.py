"""What `explain` takes and gives. Each list of heads has its mean beside it."""

from typing import Annotated, Literal

from pydantic import Field

from attnio.schema import Message, Name, Named, Path, Query, Ranking, Turn
from attnio.validation import checked
from graph_store.curation.edits import Id

MAX_EDGES = 1_000
MAX_HIDDEN = 100
MAX_ROWS = 50
MAX_EXPAND = 30
EXPANDED = 12
"""How many more edges a hub shows for each time that `expand` names it."""

Lost = Literal["not_in_graph", "start_not_linked", "too_far", "cut_at_hub", "out_of_beam", "ranked"]


class Picture(Message):
    rows: int = Field(
        default=12, ge=1, le=MAX_ROWS, strict=True, description="The most edges in a column."
    )
    expand: Annotated[list[Id], Field(max_length=MAX_EXPAND)] = Field(
        default=[],
        description=f"Ids of entities. Each mention draws {EXPANDED} more of that one's edges.",
    )


class ExplainQuery(Query):
    without: Annotated[list[Id], Field(max_length=MAX_HIDDEN)] = Field(
        default=[], description="Rank as if these facts were retracted. Nothing is written."
    )
    why_not: Name | None = Field(default=None, description="An entity that you expected.")
    max_edges: int = Field(
        default=50,
        ge=1,
        le=MAX_EDGES,
        strict=True,
        description="The most attended edges of each step to list, beside those of the paths.",
    )
    picture: Picture | None = Field(default=None, description="Draw it too, as `svg`.")


class Inflowing(Message):
    """One of an entity's own facts, which flows into the model's picture of it."""

    relation: str
    reverse: bool = Field(description="True where the entity is the fact's tail.")
    name: str = Field(description="The other end.")
    in_flow: float
    in_flow_heads: list[float]


class AttendedStart(Named):
    attention: float
    inflowing: list[Inflowing]


class AttendedEdge(Message):
    """A fact in one direction. Its figures are summed over the paths that walk it at this step."""

    fact: str
    from_: Named = Field(validation_alias="from", serialization_alias="from")
    relation: str
    reverse: bool
    to: Named
    source: str
    weight: float
    out_flow: float = Field(description="The share of all attention that moved along it.")
    out_flow_heads: list[float]
    in_flow: float = Field(description="Its weight in the model's picture of `to`.")
    in_flow_heads: list[float]
    inflowing: list[Inflowing] = Field(description="The other facts in that picture.")


class Origin(Named):
    """An entity that attention left at this step."""

    out_flow: float = Field(description="All that left it.")
    scored: int = Field(description="How many of its edges the model scored.")
    left_out: int = Field(description="How many of those are not listed.")
    cut: int = Field(description="How many more lie past its cap, and were not scored.")


class Arrival(Named):
    """An entity at the end of a listed edge."""

    attention: float = Field(description="All that reached it at this step.")
    attention_heads: list[float]
    stopped: float = Field(description="How much of that ended its path here.")


class AttendedStep(Message):
    step: int
    origins: list[Origin]
    edges: list[AttendedEdge] = Field(description="The most attended first.")
    entities: list[Arrival]
    left_out: int = Field(description="How many scored edges are not listed.")
    left_out_flow: float = Field(description="The attention that moved along those.")
    not_followed: float = Field(description="Attention that would have gone on, outside the beam.")


class WhyNot(Message):
    name: str
    entity: Named | None
    reason: Lost
    text: str
    at: Named | None = Field(default=None, description="Where it was lost.")
    rank: int | None = Field(default=None, description="Of the best path that ends at it.")
    path: Path | None = Field(default=None, description="That path.")
    behind: list[Path] = Field(default=[], description="The first few paths that beat it.")
    route: list[str] = Field(default=[], description="The facts of an unscored way to it.")


class Explanation(Ranking):
    dialogue: list[Turn]
    heads: int
    starts: list[AttendedStart] = Field(description="The initial attention, the highest first.")
    steps: list[AttendedStep]
    without: list[str]
    why_not: WhyNot | None
    picture: str | None = Field(
        default=None,
        validation_alias="svg",
        serialization_alias="svg",
        description="The picture, if one was asked for.",
        repr=False,
    )

    def svg(
        self, flow: Literal["out", "in"] = "out", head: int | None = None, *, rows: int = 12
    ) -> str:
        """The subgraph, hop by hop. `head` counts from 0, and None is the mean of all."""
        from attnio.drawing.picture import of_explanation

        return of_explanation(self, checked(Picture, rows=rows), flow, head)

    def html(self) -> str:
        """A page that stands alone: the dialogue, both flows, each head, and tables."""
        from attnio.drawing.report import report

        return report(self)

    def _repr_svg_(self) -> str:
        return self.picture or self.svg()
