"""Reads and writes the TOML of edition files, with messages that name the line and the cause."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import tomli_w

from kibitz.rules.errors import EditionError, not_found, shown
from kibitz.rules.files import split_lines
from kibitz.rules.tokenizer import MAX_LINE, keyword

FORMAT = 1
MAX_EDITION_BYTES = 200_000

T = TypeVar("T")
_TYPE_NAMES = {
    str: "a text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a table",
}
_WORD_PROCESSOR = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u200b": ""})


class Section:
    """One TOML table. Its keys may be in any letter case, with spaces or underscores for hyphens."""

    def __init__(self, data: Mapping[str, Any], lines: list[str], path: tuple[str, ...] = ()) -> None:
        self._lines, self._path = lines, path
        self._data = {keyword(key): value for key, value in data.items()}
        if len(self._data) < len(data):
            raise self.error("", "a key is given twice, in two spellings")

    @classmethod
    def parse(cls, text: str) -> "Section":
        lines = split_lines(text)
        if len(text) > MAX_EDITION_BYTES:
            raise EditionError(f"an edition is at most {MAX_EDITION_BYTES // 1000} kB")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE:
                raise EditionError(f"line {number}: longer than the limit of {MAX_LINE:,} characters")
        top = cls(_load("\n".join(lines)), lines)
        if top.number("format", FORMAT, 1, 10**9) > FORMAT:
            raise top.error("format", "this edition was made by a newer Kibitz; update Kibitz to open it")
        return top

    def names(self) -> list[str]:
        return list(self._data)

    def table(self) -> dict[str, Any]:
        """Its values, with each key in the standard spelling."""
        return dict(self._data)

    def error(self, key: str, problem: str) -> EditionError:
        found = None
        for part in filter(None, (*self._path, key)):
            spelling = re.escape(part).replace(r"\-", "[-_ ]").replace("colour", "colou?r")
            pattern = re.compile(rf"^[^#]*?(?<![\w-]){spelling}[\"']?\s*[=\].]", re.IGNORECASE)
            rest = range(found or 0, len(self._lines))
            found = next((at for at in rest if pattern.match(self._lines[at])), found)
        return EditionError(problem if found is None else f"line {found + 1}: {problem}")

    def allow(self, keys: Iterable[str]) -> None:
        known = set(keys)
        for key in self._data:
            if key not in known:
                raise self.error(key, not_found("setting", key, known))

    def raw(self, key: str) -> object:
        return self._data.get(key)

    def get(self, key: str, kind: type[T], default: T) -> T:
        value = self._data.get(key, default)
        if type(value) is not kind:
            raise self.error(key, f"{key} must be {_TYPE_NAMES[kind]}")
        return value

    def text(self, key: str, default: str = "") -> str:
        text = " ".join(self.get(key, str, default).split())
        if len(text) > 600:
            raise self.error(key, f"{key} is at most 600 characters long")
        return text

    def number(self, key: str, default: int, low: int, high: int) -> int:
        value = self.get(key, int, default)
        if not low <= value <= high:
            raise self.error(key, f"{key} must be from {low} to {high:,}")
        return value

    def choice(self, key: str, choices: tuple[str, ...], default: str) -> str:
        value = keyword(self.text(key, default))
        if value != default and value not in choices:
            raise self.error(key, f"{key} must be {' or '.join(choices)}, not {shown(value)}")
        return value

    def texts(self, key: str, default: Iterable[str] = ()) -> tuple[str, ...]:
        """A list of texts; a single one needs no brackets."""
        value = self._data.get(key, list(default))
        texts = [value] if isinstance(value, str) else value
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise self.error(key, f"{key} must be a list of texts in quotes")
        if sum(len(text) + 4 for text in texts) > MAX_LINE // 3:
            raise self.error(key, f"{key} is too long")
        return tuple(" ".join(text.split()) for text in texts)

    def players(self, default: tuple[int, int], most: int) -> tuple[int, int]:
        match self._data.get("players", list(default)):
            case [int(low), int(high)] if 2 <= low <= high <= most:
                return low, high
        raise self.error("players", f"players must be the fewest and the most, within [2, {most}]")

    def section(self, key: str) -> "Section":
        return Section(self.get(key, dict, {}), self._lines, (*self._path, key))


def _load(text: str) -> dict[str, Any]:
    problem = ""
    for attempt in (text, text.translate(_WORD_PROCESSOR)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            problem = str(error) if isinstance(error, tomllib.TOMLDecodeError) else "it is nested too deep"
    cause, _, place = problem.partition(" (at ")
    line = re.match(r"line \d+", place)
    raise EditionError(f"{line[0] if line else 'at its end'}: this is not valid TOML: {cause[:100]}")


def write_toml(table: Mapping[str, Any]) -> str:
    """The table as the text of an edition file."""
    return "".join(line for line in tomli_w.dumps(table).splitlines(keepends=True) if line != "\n")
