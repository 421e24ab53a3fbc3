"""Turns a file's bytes into text, for logs, editions and labels alike."""

import json
import math

from charset_normalizer import from_bytes


def decoded(data: bytes) -> str | None:
    """Returns the text in UTF-8, UTF-16, UTF-32 or a Western code page, or None if the bytes are no text."""
    # The library takes the first of these that fits. Given more than one byte to judge by, or every form of
    # UTF-16 at once, it misreads short files, such as a log in UTF-8 with one Cyrillic name.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    matches = from_bytes(data, 1, 1, math.inf, cp_isolation=encodings, preemptive_behaviour=False)
    return next((text for text in map(str, matches) if "\0" not in text), None)
