"""Turns a file's bytes into text, for logs, editions and labels alike."""

import chardet

_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"
_ENCODINGS = *_UNICODE, "cp1252", "latin-1"
"""Given every code page to choose from, the library takes a lone accent in a short file for Arabic."""


def decoded(data: bytes) -> str | None:
    """Returns the text in UTF-8, UTF-16, UTF-32 or a Western code page, or None if the bytes are no text."""
    # Windows' `copy` ends a file with Ctrl-Z, which is enough to make a short one look binary.
    sample = data.replace(b"\x1a", b" ")
    found = chardet.detect(
        sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    try:
        text = data.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:  # it was cut off inside a character
        return None
    return None if text is None or "\0" in text else text
