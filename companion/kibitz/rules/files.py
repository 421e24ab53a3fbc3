"""Reads a text file however an editor saved it."""

import re
from pathlib import Path

from kibitz.rules.errors import ReadError
from kibitz_vision.text import decoded


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ReadError(f"cannot be opened: {error.strerror}") from None
    except ValueError:
        raise ReadError("cannot be opened: that is no file name") from None
    return decode(data, limit)


def decode(data: bytes, limit: int) -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises ReadError for anything else."""
    if len(data) > limit:
        raise ReadError(f"the file is larger than the limit of {limit // 1000:,} kB")
    if data.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        raise ReadError("this is a formatted document; save it as plain text")
    if (text := decoded(data)) is None:
        raise ReadError("this is not a text file; save it as UTF-8")
    return text


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them, less the marks that saving, joining and pasting leave behind."""
    lines = re.split(r"\r\n|\n|\r", text.replace("\ufeff", "").rstrip("\x1a"))
    return ["" if line.startswith("```") else line for line in lines]
