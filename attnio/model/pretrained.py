"""Loading a pretrained model from the Hugging Face cache, the Hub or a folder."""

from collections.abc import Callable
from typing import TypeVar

from transformers.utils import logging

from graph_store.errors import UnavailableError

T = TypeVar("T")


def fetched(model: str, load: Callable[[bool], T]) -> T:
    """`load(offline)`: the cache comes first, so that a start doesn't wait for the network."""
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        try:
            return load(True)
        except (OSError, ValueError):
            return load(False)
    except Exception as error:  # Each architecture, tokenizer and file format has its own errors.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise UnavailableError(f"Can't load {model}: {cause:.300}.") from error
