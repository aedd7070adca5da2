"""The bytes at a URL, and the public graphs that can be loaded by name."""

import os
from collections.abc import Callable, Generator
from urllib.parse import unquote

from graph_store.errors import InvalidInputError, UnavailableError

Progress = Callable[[int, int | None], None]
"""Takes the bytes done, and their total where it is known."""

UPSTREAM = {
    "opendialkg": "https://raw.githubusercontent.com/facebookresearch/opendialkg/main/data/"
    "opendialkg_triples.txt",
    "conceptnet": "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/"
    "conceptnet-assertions-5.7.0.csv.gz",
}
TIMEOUT = 30.0


def url_of(location: str) -> str | None:
    """Where to download `location` from, or None if it is a path."""
    if location in UPSTREAM:
        return os.environ.get(f"ATTNIO_{location.upper()}_URL") or UPSTREAM[location]
    return location if location.lower().startswith(("http://", "https://")) else None


def file_name(url: str) -> str:
    """The last part of a URL's path. Messages use it, as the rest may hold a password."""
    path = url.partition("#")[0].partition("?")[0].rstrip("/")
    return unquote(path.rpartition("/")[2].rpartition("@")[2])


def download(url: str, progress: Progress | None) -> Generator[bytes, None, None]:
    import httpx  # A tenth of a second that reading a local file needn't pay.

    name = file_name(url)
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=TIMEOUT) as response:
            _check_status(name, response.status_code, response.reason_phrase)
            length = response.headers.get("content-length")
            for block in response.iter_bytes():
                if progress:
                    progress(response.num_bytes_downloaded, int(length) if length else None)
                yield block
    except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
        raise InvalidInputError(f"{name}: not a valid URL ({error}).") from error
    except httpx.HTTPError as error:
        raise UnavailableError(
            f"{name}: the download failed or was cut short ({error or type(error).__name__}). "
            "Try again, or download the file and load it by its path. Nothing was loaded."
        ) from error


def _check_status(name: str, status: int, phrase: str) -> None:
    answered = f"{name}: the server answered {status} {phrase}."
    if status >= 500 or status == 429:
        raise UnavailableError(f"{answered} Try again later. Nothing was loaded.")
    if status != 200:
        raise InvalidInputError(f"{answered} Check the URL. Nothing was loaded.")
