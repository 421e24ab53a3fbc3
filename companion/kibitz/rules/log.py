"""A whole game log: reading, writing and replaying it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import dropwhile, groupby
from pathlib import Path
from typing import Any

from kibitz.i18n import language
from kibitz.rules import games
from kibitz.rules.editions import load_edition, parse_edition
from kibitz.rules.errors import LogError, ReadError, shown
from kibitz.rules.events import Event
from kibitz.rules.files import read_text, split_lines
from kibitz.rules.fouls import Foul, Remark
from kibitz.rules.games import AnyEdition, AnyState
from kibitz.rules.messages import explain
from kibitz.rules.names import MAX_KNOWN, Names
from kibitz.rules.notation import format_event, format_name, parse_event
from kibitz.rules.tokenizer import Word, split_words

MAX_LOG_BYTES = 20_000_000
MAX_LOG_LINES = 500_000
EMBEDDED = "|"
_ANDS = Word("and", "and"), Word("&", "&")


@dataclass(frozen=True)
class Log:
    edition: AnyEdition
    players: tuple[str, ...]
    events: tuple[Event, ...]
    lines: tuple[int, ...]  # each event's line number


@dataclass(frozen=True)
class LogReplay:
    state: AnyState
    fouls: list[tuple[int, Foul]]  # each with its line number
    warnings: list[tuple[int, Remark]]


def header(edition: AnyEdition, players: Sequence[str], embed: bool = False) -> list[str]:
    """A log's first lines. With the edition embedded, the log no longer depends on any file."""
    embedded = [f"{EMBEDDED} {line}" for line in edition.text.rstrip("\n").split("\n")] if embed else []
    return [
        f"edition {format_name(edition.name)}",
        *embedded,
        f"players {' '.join(map(format_name, players))}",
    ]


def write_log(
    edition: AnyEdition, players: Sequence[str], events: Iterable[Event], embed: bool = False
) -> str:
    return "\n".join([*header(edition, players, embed), *map(format_event, events), ""])


def load_log(path: Path) -> Log:
    """The log in a file. An edition file that it names is looked for beside it."""
    try:
        return read_log(read_text(path, MAX_LOG_BYTES), path.parent)
    except ReadError as error:
        raise LogError(f"{path}: {error}") from None


def read_log(text: str, folder: Path | None = None) -> Log:
    """The log in this text. Raises LogError, naming the line and the cause, for a line it cannot read."""
    if len(text) > MAX_LOG_BYTES or len(lines := split_lines(text)) > MAX_LOG_LINES + 1:
        raise LogError(f"a log has at most {MAX_LOG_LINES:,} lines and {MAX_LOG_BYTES // 1_000_000} MB")
    reader = _Reader(lines, folder, _names_by_commas)
    try:
        return reader.read()
    except ReadError as error:
        if reader.joined_words:  # `players Ann Ben, Cy` is three players if the rest of the log says so
            with suppress(ReadError):
                return _Reader(lines, folder, _names_by_spaces).read()
        raise LogError(f"line {reader.number}: {error}" if reader.number else str(error)) from None


def _names_by_spaces(words: list[Word]) -> tuple[str, ...]:
    """Returns each word as a name, less an `and` before the last, unless that is capitalised or quoted."""
    words = _without_commas(words)
    joins_last = len(words) > 2 and words[-2] in _ANDS
    return tuple(word.text for word in ([*words[:-2], words[-1]] if joins_last else words))


def _names_by_commas(words: list[Word]) -> tuple[str, ...]:
    """Returns the names of a list such as `Ann, Mary Jo and Cy`. A quoted name is always one of its own."""
    runs = groupby(words, lambda word: word.key == "," or word in _ANDS)
    parts = [list(part) for between, part in runs if not between]
    if len(parts) < 2:
        return _names_by_spaces(words)
    names: list[str] = []
    for part in parts:
        for bare, run in groupby(part, lambda word: bool(word.key)):
            texts = [word.text for word in run]
            names += [" ".join(texts)] if bare else texts
    return tuple(names)


def _without_commas(words: list[Word]) -> list[Word]:
    return [word for word in words if word.key != ","]


class _Reader:
    """Reads a log from the top, keeping the number of the line that any error is about."""

    def __init__(
        self, lines: list[str], folder: Path | None, names_in: Callable[[list[Word]], tuple[str, ...]]
    ) -> None:
        self.lines, self.folder, self.number = lines, folder, 0
        self._names_in = names_in
        self.joined_words = False
        """Whether words of the `players` line were taken together as one name."""

    def read(self) -> Log:
        edition, players, early = self._header()
        names = games.start(edition, players).names
        known: dict[str, Event | None] = {}  # a long game repeats a few hundred lines
        events, numbers = [], []
        for self.number in (*early, *range(self.number + 1, len(self.lines) + 1)):  # noqa: B020
            line = self.lines[self.number - 1]
            if '"' not in line and line.isascii() and "'" not in line:
                line = line.partition("#")[0]
            if line not in known:
                known[line] = event = parse_event(line, names)
                if event and (more := names.after(event)) is not names:
                    names, known = more, {line: event}
                    if max(len(names.players), len(names.cards)) > MAX_KNOWN:
                        raise LogError(f"a log names at most {MAX_KNOWN:,} players and as many cards")
            if event := known[line]:
                events.append(event)
                numbers.append(self.number)
        return Log(edition, players, tuple(events), tuple(numbers))

    def _spoken_lines(self) -> Iterator[list[Word]]:
        while self.number < len(self.lines):
            self.number += 1
            if words := list(
                dropwhile(lambda word: word.key == ",", split_words(self.lines[self.number - 1]))
            ):
                yield words

    def _header(self) -> tuple[AnyEdition, tuple[str, ...], list[int]]:
        """The edition and the players, in either order, and the lines of any rules set among them."""
        edition, players, players_line, early = None, None, 0, []
        for first, *rest in self._spoken_lines():
            key = first.key.removesuffix(":")
            if key == "edition" and edition is None:
                edition = self._edition(_without_commas(rest))
            elif key == "players" and players is None:
                players, players_line = self._names_in(rest), self.number
                self.joined_words = players != _names_by_spaces(rest)
            elif key == "rule":
                early.append(self.number)
            else:
                wanted = "'edition classic'" if edition is None else "'players Ann Ben'"
                raise LogError(f"expected a line such as {wanted} before {shown(first.text)}")
            if edition is not None and players is not None:
                end, self.number = self.number, players_line
                games.start(edition, players)
                self.number = end
                return edition, players, early
        self.number = 0
        raise LogError(f"the log has no '{'edition' if edition is None else 'players'}' line")

    def _edition(self, words: list[Word]) -> AnyEdition:
        if not words:
            raise LogError("the edition's name is missing")
        name, start = " ".join(word.text for word in words), self.number
        embedded = []
        for line in map(str.strip, self.lines[start:]):
            if line and not line.startswith((EMBEDDED, "#")):
                break
            embedded.append(line.removeprefix(EMBEDDED))
        if not any(line.strip()[:1] not in ("", "#") for line in embedded):
            return load_edition(name, self.folder)
        self.number = 0  # blank lines in front make the edition's own line numbers those of the log
        edition = _embedded_edition("\n" * start + "\n".join(embedded), name, language())
        self.number = start + len(embedded)
        return edition


@lru_cache(16)
def _embedded_edition(text: str, name: str, _language: str) -> AnyEdition:
    """Returns the edition that a log holds. Stored games share a few, whose warnings are in a language."""
    return parse_edition(text, name, lenient=True)


def with_lines(log: Log, lines: Iterable[str]) -> Log:
    """Returns the log with a stored game's lines added, less any that an edit has left unreadable."""
    names = reduce(Names.after, log.events, games.start(log.edition, log.players).names)
    events, numbers = list(log.events), list(log.lines)
    for number, line in enumerate(lines, max(numbers, default=0) + 1):
        with suppress(LogError):
            if event := parse_event(str(line), names):
                names = names.after(event)
                events.append(event)
                numbers.append(number)
    return replace(log, events=tuple(events), lines=tuple(numbers))


def replay(log: Log, watch: Callable[[Any, Event, Any], object] | None = None) -> LogReplay:
    """Plays the log. `watch` is called with each event, between the states before and after it."""
    state = games.start(log.edition, log.players)
    fouls, warnings = [], []
    for line, event in zip(log.lines, log.events, strict=True):
        before = state
        state, foul = games.apply(state, event)
        if watch:
            watch(before, event, state)
        if foul:
            fouls.append((line, foul))
        elif state.warning:
            warnings.append((line, state.warning))
    return LogReplay(state, fouls, warnings)


def report(replayed: LogReplay) -> dict[str, Any]:
    """What `kibitz referee --json` prints."""
    return {
        "edition": replayed.state.edition.name,
        "players": list(replayed.state.players),
        **games.summary(replayed.state),
        "fouls": [
            {"line": line, "code": str(foul.code), "message": explain(foul)} for line, foul in replayed.fouls
        ],
        "warnings": [{"line": line, "message": explain(remark)} for line, remark in replayed.warnings],
    }
