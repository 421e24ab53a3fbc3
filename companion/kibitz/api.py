"""The public Python API. Every other module of Kibitz is private and may change.

The results are the objects that the commands print with `--json`, and game logs as text.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from kibitz.errors import KibitzError
from kibitz.rules import log as logs
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from kibitz_vision.recogniser import Recogniser

__all__ = ["KibitzError", "read_image", "referee", "watch"]

_reading = Lock()


@contextmanager
def _one_error() -> Iterator[None]:
    try:
        yield
    except VisionError as error:
        raise KibitzError(str(error)) from error


@cache
def _recogniser() -> "Recogniser":
    from kibitz_vision.recogniser import Recogniser  # here, so that refereeing a log never loads OpenCV

    return Recogniser()


def read_image(path: str | PathLike[str], *, deck: str | None = None) -> dict[str, Any]:
    """The cards in a photo, as `kibitz read --json` prints them."""
    from kibitz.teaching.decks import deck_to_read_with
    from kibitz_vision.sources.photos import open_photo

    with _one_error(), _reading:
        photo = open_photo(Path(path))
        _recogniser().use(deck_to_read_with(deck) if deck else None)
        return {"file": str(path), **_recogniser().read(photo.image).scaled(photo.scale).as_json()}


def referee(log: str | PathLike[str]) -> dict[str, Any]:
    """The state after a log, as `kibitz referee --json` prints it. A string is the log's text, not a path."""
    return logs.report(logs.replay(logs.read_log(log) if isinstance(log, str) else logs.load_log(Path(log))))


def watch(
    source: int | str | PathLike[str],
    players: Sequence[str],
    *,
    edition: str = "classic",
    rules: Sequence[str] = (),
    deck: str | None = None,
) -> str:
    """Follows a camera, stream, video or folder of frames until it ends, and returns the game's log."""
    from kibitz.headless import follow_source

    with _one_error():
        return follow_source(
            source if isinstance(source, int | str) else Path(source), players, edition, rules, deck
        )
