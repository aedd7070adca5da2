"""A model's shape, saved beside its weights."""

from dataclasses import dataclass

START_FEATURES = 39
GROUP_FEATURES = 14
EDGE_FEATURES = 33
STEPS = 3


@dataclass(frozen=True)
class Config:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    state_width: int = 384
    """The size of the encoder's token states."""
    piece_width: int = 384
    """The size of its word-piece embeddings."""
    width: int = 64
    reader_width: int = 128
    reader_layers: int = 1
    heads: int = 4
    dropout: float = 0.35
    in_flow: bool = True
    dialogue: bool = True
    alignment: bool = True
    paper: bool = False
    """Whether it is the published architecture, which uses only `encoder`, `width` and `heads`."""
