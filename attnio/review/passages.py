"""A file of text to propose facts from."""

from attnio.review.items import MAX_TEXT
from graph_store.errors import InvalidInputError
from loaders.opening import Location, name_of
from loaders.text import open_text


def read_passage(location: Location) -> str:
    """It stops reading as soon as the text is too long."""
    pieces, length = [], 0
    with open_text(location) as text:
        for piece in text.pieces():
            pieces.append(piece)
            if (length := length + len(piece)) > MAX_TEXT:
                raise InvalidInputError(
                    f"{name_of(location)}: the text is over {MAX_TEXT:,} characters long. "
                    "Split it, and propose each part."
                )
    if not any(map(str.strip, pieces)):
        raise InvalidInputError(f"{name_of(location)}: there is no text. Give some sentences.")
    return "".join(pieces)
