"""Splits a line into words, and reads them against patterns such as `{player} draw [{count}]`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from kibitz.rules.cards import hyphenated
from kibitz.rules.errors import ReadError, not_found, shown, suggestion

MAX_LINE = 4000
MAX_TEXT = 300

P = TypeVar("P", bound=str)

_DOUBLE, _SINGLE = '"“”„', "'‘’"
_ENDS = r"(?=[\s#,]|$)"
_WORD = re.compile(
    rf"""\#.* | ,
    | [{_DOUBLE}] (?P<double> (?: [^{_DOUBLE}] | [{_DOUBLE}]{{2}} | [{_DOUBLE}](?!{_ENDS}) )*+ ) [{_DOUBLE}]
    | [{_SINGLE}] (?P<single> (?: [^{_SINGLE}] | [{_SINGLE}]{{2}} | [{_SINGLE}](?!{_ENDS}) )*+ ) [{_SINGLE}]
    | [^\s\#,]+""",
    re.VERBOSE | re.DOTALL,
)
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\u200b\u2060\ufeff\u00ad\u200e\u200f")
_SYNONYMS = {
    "color": "colour",
    "colors": "colours",
    "plays": "play",
    "draws": "draw",
    "passes": "pass",
    "uno!": "uno",
    "counter-clockwise": "counterclockwise",
    "anticlockwise": "counterclockwise",
    "anti-clockwise": "counterclockwise",
}


class Word(NamedTuple):
    text: str
    key: str  # what it means as a keyword; empty if it was quoted, because then it is a name


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """The name without case, odd spaces or curly quotes. Two names with one key are the same player."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_INVISIBLE)
    return " ".join(plain.replace("’", "'").replace("“", '"').replace("”", '"').split())


def keyword(text: str) -> str:
    key = text.lower() if text.isascii() and text.isalnum() else hyphenated(text)
    return _SYNONYMS.get(key, key)


def split_words(line: str) -> list[Word]:
    if len(line) > MAX_LINE and len(line.partition("#")[0]) > MAX_LINE:
        raise ReadError(f"the line is longer than the limit of {MAX_LINE:,} characters")
    words = []
    for match in _WORD.finditer(unicodedata.normalize("NFC", line[: 2 * MAX_LINE].translate(_INVISIBLE))):
        if match.lastgroup:
            quotes = _DOUBLE if match.lastgroup == "double" else _SINGLE
            words.append(Word(re.sub(f"([{quotes}])[{quotes}]", r"\1", match[match.lastgroup]), ""))
        elif match[0][0] in _DOUBLE:
            raise ReadError(f"the quote in {shown(match[0])} is never closed")
        elif match[0][0] != "#":
            words.append(Word(match[0], keyword(match[0])))
    return words


def quote(text: str) -> str:
    return '"' + re.sub(f"([{_DOUBLE}])", r"\1\1", " ".join(text.splitlines())) + '"'


def needs_quotes(name: str) -> bool:
    return not re.fullmatch(r"\w[\w.'’-]*", name)


class Misfit(ReadError):
    """The words do not fit a pattern. Of several patterns, the one that got furthest has the best message."""

    def __init__(self, at: int, why: Callable[[], str], expected: str = "") -> None:
        self.at, self.why, self.expected = at, why, expected

    def __str__(self) -> str:
        return self.why()  # suggestions are slow to find, and most misfits are never shown


class Cursor:
    """A place in a line's words. Commas only separate steps, so everywhere else they are skipped."""

    def __init__(self, words: list[Word]) -> None:
        self.words, self.at = words, 0

    def peek(self) -> Word | None:
        while self.at < len(self.words) and self.words[self.at].key == ",":
            self.at += 1
        return self.words[self.at] if self.at < len(self.words) else None

    def take(self, what: str) -> Word:
        word = self.peek()
        if word is None:
            raise Misfit(self.at, lambda: f"{what} is missing")
        self.at += 1
        return word

    def refuse(self, why: Callable[[], str]) -> Misfit:
        """The error for the word just taken."""
        return Misfit(self.at - 1, why)

    def choice(self, what: str, choices: Iterable[str]) -> str:
        word = self.take(f"the {what}")
        if word.key not in choices:
            raise self.refuse(lambda: not_found(what, word.text, choices))
        return word.key

    def number(self, low: int, high: int) -> int:
        word = self.take("a number")
        if not (word.key.isdecimal() and len(word.key) < 12 and low <= int(word.key) <= high):
            raise self.refuse(lambda: f"expected a whole number from {low} to {high}, not {shown(word.text)}")
        return int(word.key)

    def text(self) -> str:
        word = self.take("a text in quotes")
        if word.key or not 0 < len(word.text.strip()) <= MAX_TEXT:
            raise self.refuse(lambda: f"expected a text in quotes, of 1 to {MAX_TEXT} characters")
        return word.text


class Slot(NamedTuple):
    """How one kind of value is read from words, and written."""

    read: Callable[[Any], Any]  # is given the Cursor, of whatever subclass the caller matches with
    write: Callable[[Any], str] = str


class _Part(NamedTuple):
    literal: str
    field: str
    slot: str
    optional: bool


@cache
def _parts(pattern: str) -> tuple[_Part, ...]:
    parts = []
    for piece in pattern.split():
        field, _, slot = piece.strip("[{}]").partition(":")
        is_slot = "{" in piece
        parts.append(_Part("" if is_slot else piece, field, slot or field, piece.startswith("[")))
    return tuple(parts)


@cache
def fields_of(pattern: str) -> tuple[str, ...]:
    return tuple(part.field for part in _parts(pattern) if not part.literal)


def _read_pattern(pattern: str, cursor: Cursor, slots: Mapping[str, Slot]) -> dict[str, Any]:
    """The values in the cursor's words. A slot is `{field}` or `{field:kind}`; `[...]` may be absent."""
    cursor.at, values = 0, {}
    for part in _parts(pattern):
        word = cursor.peek()
        if part.literal:
            if word is None or word.key != keyword(part.literal):
                raise Misfit(cursor.at, lambda: "a keyword is missing", part.literal)
            cursor.at += 1
        elif word or not part.optional:
            values[part.field] = slots[part.slot].read(cursor)
    if extra := cursor.peek():
        raise Misfit(cursor.at, lambda: f"{shown(extra.text)} is one word too many")
    return values


def read_first(patterns: Iterable[P], cursor: Cursor, slots: Mapping[str, Slot]) -> tuple[P, dict[str, Any]]:
    """The first pattern that fits, and its values. If none does, the nearest miss is the error."""
    misfits = []
    for pattern in patterns:
        try:
            return pattern, _read_pattern(pattern, cursor, slots)
        except Misfit as misfit:
            misfits.append(misfit)
    at = max(misfit.at for misfit in misfits)
    furthest = [misfit for misfit in misfits if misfit.at == at]
    expected = sorted({misfit.expected for misfit in furthest if misfit.expected})
    word = cursor.words[at].text if at < len(cursor.words) else ""
    hint = suggestion(word, expected) if word else ""
    bad_value = next((misfit for misfit in furthest if not misfit.expected), None)
    if bad_value and not hint and (at or not expected):
        raise ReadError(str(bad_value))
    if not word:
        raise ReadError(f"it stops too soon: expected {' or '.join(map(repr, expected[:6]))}")
    raise ReadError(f"{shown(word)} does not belong there{hint}")


def write_pattern(pattern: str, value: object, slots: Mapping[str, Slot]) -> str:
    """The words for `value`. An optional slot is left out while its field has the default."""
    words = []
    for part in _parts(pattern):
        if part.literal:
            words.append(part.literal)
            continue
        field = getattr(value, part.field)
        if not (part.optional and field == getattr(type(value), part.field)):
            words.append(slots[part.slot].write(field))
    return " ".join(words)
