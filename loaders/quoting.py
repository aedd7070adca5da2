"""Whether a table's quotes wrap its cells, as a spreadsheet's do, or are part of its names.

Between commas and semicolons they always wrap. Between tabs and pipes, writers quote either
every text cell or those that need it. So `"true"` among bare cells is a name with quotes, as in
OpenDialKG, and so is `"M" is for Malice`, which no writer would give.
"""

import re
from collections.abc import Iterator

from loaders.text import Text


def csv_quoted(text: Text, separator: str) -> Iterator[str]:
    """The lines, with any quotes that belong to names escaped for a CSV reader."""
    wraps = separator in ",;" or _quotes_wrap("".join(text.sample), separator)
    for line in text:
        if '"' in line and not wraps:
            wraps = _quotes_wrap(line, separator) if wraps is None else wraps
            if wraps is False:
                cells = line.removesuffix("\n").replace('"', '""').split(separator)
                line = separator.join(f'"{cell}"' for cell in cells)
        yield line


def _quotes_wrap(text: str, separator: str) -> bool | None:
    """None if the text doesn't show, since no cell opens with a quote."""
    end = re.escape(separator) + r"\n"
    opening = re.compile(rf'(?<![^{end}]) *+"')
    wrapped = re.compile(rf'{opening.pattern}((?:[^"]|"")*+)"(?![^{end}])')
    reversed_rows = f"{separator}~" in text  # OpenDialKG's, which quotes nothing.
    if not opening.search(text):
        return False if reversed_rows else None
    if re.search(rf'(?m)^"[^"\n]*"{re.escape(separator)} *"[^"\n]*"', text):
        return True
    cells = wrapped.findall(text)
    # One name that opens with a quote, and another rows later that ends with one, are no cell.
    spans_rows = any(separator in cell and "\n" in cell for cell in cells)
    if spans_rows or opening.search(wrapped.sub("x", text)):
        return False
    needs_quotes = re.compile('"' if reversed_rows else rf'[",;{end}]')
    return any(map(needs_quotes.search, cells))
