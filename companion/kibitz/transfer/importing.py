"""Takes in a file, whichever it is: a game's log or JSON export, an edition, a taught deck or a backup."""

import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import takewhile
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.journal import Add, Entry, Journal, Origin
from kibitz.rules.editions import check_edition_file
from kibitz.rules.errors import ReadError
from kibitz.rules.events import Rule
from kibitz.rules.files import read_text, split_lines
from kibitz.rules.log import MAX_LOG_BYTES, Log, header, load_log, read_log
from kibitz.rules.notation import format_event
from kibitz.session import games
from kibitz.storage.exports import JSON_VERSION
from kibitz.storage.records import GameOutcome, Settings, Setup
from kibitz.storage.store import Store
from kibitz.transfer import archive
from kibitz.transfer.archive_rows import shaped
from kibitz.transfer.merging import add_deck, add_edition, read_deck
from kibitz.transfer.report import Report

MOST_LINES = 20_000
"""Of a game in the history: about two hundred rounds."""
_NOTE = re.compile(r"# t=(\d{1,8}(?:\.\d+)?)(?: (seen|guessed))?\s*$")
_EXPORT = {"started": str, "header": [str], "events": [{"line": str, "time": str, "origin": str}]}

Importer = Callable[[Store], Report]


@contextmanager
def open_import(file: Path) -> Iterator[Importer]:
    """Reads a file, and gives the function that adds it to a store. Raises `KibitzError` for a bad one."""
    ending = file.suffix.lower()
    if ending == ".toml":
        check_edition_file(file)
        yield _reporting(partial(add_edition, file.stem, file.read_bytes()))
    elif ending == ".kibitz-deck" or _holds(file, "deck.json"):
        yield _reporting(partial(add_deck, read_deck(file)))
    elif ending == archive.SUFFIX or (file.is_file() and zipfile.is_zipfile(file)):
        with archive.open_backup(file) as opened:
            yield opened.restore
    else:
        yield _read_game(file).add_to


def import_file(store: Store, file: Path) -> Report:
    with open_import(file) as add_to:
        return add_to(store)


def _holds(file: Path, name: str) -> bool:
    if not file.is_file() or file.stat().st_size > archive.LARGEST_FILE:
        return False
    try:
        with zipfile.ZipFile(file) as zipped:
            return name in zipped.namelist()
    except (
        OSError,
        zipfile.BadZipFile,
        ValueError,
        NotImplementedError,
    ):  # its reader will say what is wrong
        return False


def _reporting(add: Callable[[Report], None]) -> Importer:
    def run(_store: Store) -> Report:
        add(report := Report())
        return report

    return run


@dataclass(frozen=True)
class _ImportedGame:
    setup: Setup
    started: float
    entries: Sequence[Entry]
    outcome: GameOutcome

    def add_to(self, store: Store) -> Report:
        """Adds it, unless the history has a game with the same edition, players and moves."""
        with store.transaction():
            own = _moves(self.setup, Journal(tuple(self.entries)))
            for other in store.games_like(self.setup.title, self.outcome):
                if _moves(other.setup, other.journal) == own:
                    twice = _("It is in the history already, as game {number}.")
                    return Report(warnings=[twice.format(number=other.summary.id)])
            known = len(store.profiles.all())
            steps = [(Add(entry),) for entry in self.entries]
            store.create(self.setup, Settings(), self.outcome, self.started, steps)
            return Report(games=1, players=len(store.profiles.all()) - known)


def _moves(setup: Setup, journal: Journal) -> list[str]:
    """The players, the house rules and the moves, however the log spelt them."""
    log = read_log(setup.header)
    moves = games.opening(setup).of(journal).moves
    events = [*log.events, *(move.event for move in moves if move.event is not None)]
    return [*log.players, *map(format_event, events)]


def _read_game(file: Path) -> _ImportedGame:
    try:
        text = read_text(file, MAX_LOG_BYTES).lstrip("\ufeff")
    except ReadError as error:
        raise KibitzError(f"{file}: {error}") from None
    if file.suffix.lower() == ".csv" or re.match(r'"?game"?[,;]"?edition', text):
        raise KibitzError(_("a spreadsheet holds only scores: export the game as a log or as JSON instead"))
    if text.lstrip().startswith("{"):
        return _from_json(file, text)
    return _from_log(file, load_log(file), split_lines(text))


def _from_log(file: Path, log: Log, lines: Sequence[str]) -> _ImportedGame:
    """The game in a log, which has no date, and so is taken to have ended when its file was saved."""
    rules = len(list(takewhile(lambda event: isinstance(event, Rule), log.events)))
    notes = [_NOTE.search(lines[number - 1]) for number in log.lines[rules:]]
    started = file.stat().st_mtime - max((float(note[1]) for note in notes if note), default=0)
    moves, time = [], started
    for event, note in zip(log.events[rules:], notes, strict=True):
        time = started + float(note[1]) if note else time
        moves.append((format_event(event), Origin(note[2]) if note and note[2] else Origin.TAPPED, time))
    return _replayed(log, rules, started, moves)


def _from_json(file: Path, text: str) -> _ImportedGame:
    try:
        export = json.loads(text)
        if export["version"] > JSON_VERSION:
            newer = _("{file} comes from a newer Kibitz: update this one first")
            raise KibitzError(newer.format(file=file.name))
        shaped(export, _EXPORT)
        started = datetime.fromisoformat(export["started"]).timestamp()
        moves = [
            (event["line"], Origin(event["origin"]), datetime.fromisoformat(event["time"]).timestamp())
            for event in export["events"]
        ]
        if any(len(split_lines(line)) > 1 for line, _origin, _time in moves):
            raise ValueError("line")
        log = read_log("\n".join(export["header"]), file.parent)
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError, ReadError) as error:
        unsound = _("{file} is not a game that Kibitz exported, or is damaged")
        raise KibitzError(unsound.format(file=file.name)) from error
    return _replayed(log, len(log.events), started, moves)


def _replayed(
    log: Log, in_header: int, started: float, moves: Sequence[tuple[str, Origin, float]]
) -> _ImportedGame:
    """The game whose header has the log's first `in_header` events, scored by today's rules."""
    if len(moves) > MOST_LINES:
        raise KibitzError(_("a game in the history has at most {most} lines").format(most=MOST_LINES))
    opening = [*header(log.edition, log.players, embed=True), *map(format_event, log.events[:in_header])]
    setup = Setup(log.edition.game, log.edition.title, "\n".join(opening))
    entries = [Entry(number, *move) for number, move in enumerate(moves, 1)]
    return _ImportedGame(setup, started, entries, games.opening(setup).of(Journal(tuple(entries))).outcome())
