"""How a ranker is measured. It stands alone, so that `--help` needn't import evaluation."""

from typing import Literal

Protocol = Literal["given-start", "text-only"]
