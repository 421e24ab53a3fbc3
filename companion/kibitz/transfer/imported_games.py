"""Reads one game from a log or a JSON export, and adds it to the history once."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.journal import Add, Entry, Journal, Origin
from kibitz.rules.errors import LogError, ReadError, shown
from kibitz.rules.events import Rule
from kibitz.rules.files import split_lines
from kibitz.rules.log import EMBEDDED, Log, header, read_log
from kibitz.rules.notation import format_event
from kibitz.session import games
from kibitz.storage.exports import JSON_VERSION, STAMP, check_of
from kibitz.storage.identity import Identity, derived_identity
from kibitz.storage.journal_rows import rows_of
from kibitz.storage.records import GameOutcome, Setup, showable
from kibitz.storage.roster import Roster, merge_roster
from kibitz.storage.store import Store
from kibitz.transfer.archive_rows import IDENTITY, checked_roster, shaped
from kibitz.transfer.game_merging import IncomingGame, Merged, merge_game
from kibitz.transfer.lookalikes import Lookalikes, identity_by_moves
from kibitz.transfer.report import Report

MOST_LINES = 20_000
"""Of a game in the history: about two hundred rounds."""
_NOTE = re.compile(r"# t=(\d{1,8}(?:\.\d+)?)(?: (seen|guessed))?\s*$")
_EXPORT = {"started": str, "header": [str], "events": [{"line": str, "time": str, "origin": str}]}
_STAMP = {**IDENTITY, "started": float, "check": str, "seats": {str: str | None}}

_Line = tuple[str, Origin, float]


@dataclass(frozen=True)
class _Stamp:
    """What an export says of its game and its players."""

    identity: Identity
    started: float
    seats: dict[str, str | None]
    roster: Roster
    note: str


@dataclass(frozen=True)
class ImportedGame:
    setup: Setup
    started: float
    entries: Sequence[Entry]
    outcome: GameOutcome
    identity: Identity
    stamp: _Stamp | None
    """None for a file that was typed, or changed by hand, or exported before games had identities."""
    warnings: Sequence[str] = ()

    def add_to(self, store: Store) -> Report:
        """Adds it, or the moves that the history lacks of it."""
        report = Report(warnings=list(self.warnings))
        with store.transaction(lock=True):
            known = len(store.profiles.all())
            players = merge_roster(store, self.stamp.roster, report.warnings) if self.stamp else {}
            merged, number = merge_game(store, self._incoming(), players, Lookalikes(store))
            report.players = len(store.profiles.all()) - known
        report.count_games(Counter([merged]))
        if merged is Merged.KNOWN:
            report.warnings.append(_("It is in the history already, as game {number}.").format(number=number))
        return report

    def _incoming(self) -> IncomingGame:
        rows = [row for step, entry in enumerate(self.entries) for row in rows_of(step, (Add(entry),), 0)]
        updated = max([self.started, *(entry.time for entry in self.entries)])
        seats, note = (self.stamp.seats, self.stamp.note) if self.stamp else ({}, "")
        return IncomingGame(
            self.identity, self.setup, self.started, updated, rows, self.outcome, seats, note=note
        )


def _checked_stamp(value: Any, lines: Sequence[str]) -> _Stamp | None:
    """Returns the stamp if these are the lines that it was made for. A file changed since is a new game."""
    with suppress(ValueError, TypeError, LookupError):
        shaped(value, _STAMP)
        shaped(note := value.get("note", ""), str)
        if value["check"] == check_of(lines):
            identity = Identity(value["uid"], value["revision"])
            return _Stamp(identity, showable(value["started"]), value["seats"], checked_roster(value), note)
    return None


def from_log(file: Path, text: str) -> ImportedGame:
    """Returns the game in a log. Raises `KibitzError` for one that cannot be read."""
    try:
        return _from_exported_log(text.split("\n")) or _from_typed_log(file, text)
    except ReadError as error:
        raise LogError(f"{file}: {error}") from None


def _from_exported_log(lines: list[str]) -> ImportedGame | None:
    stamps = [line.removeprefix(STAMP) for line in lines if line.startswith(STAMP)]
    lines = [line for line in lines if not line.startswith(STAMP)]
    try:
        value = json.loads(stamps[-1])
    except (IndexError, ValueError, RecursionError):
        return None
    notes = [None if line.startswith(EMBEDDED) else _NOTE.search(line) for line in lines]
    opening = [line for line, note in zip(lines, notes, strict=True) if not note]
    moves = [(note.string[: note.start()].strip(), note) for note in notes if note]
    stamp = _checked_stamp(value, [*opening, *(line for line, _note in moves)])
    if stamp is None:
        return None
    log = read_log("\n".join(opening))
    timed = [(line, Origin(note[2] or Origin.TAPPED), stamp.started + float(note[1])) for line, note in moves]
    return _replayed(log, len(log.events), stamp.started, timed, stamp)


def _from_typed_log(file: Path, text: str) -> ImportedGame:
    """Returns the game in a log with no date, which is taken to have ended when its file was saved."""
    log, lines = read_log(text, file.parent), text.split("\n")
    rules = len(list(takewhile(lambda event: isinstance(event, Rule), log.events)))
    notes = [_NOTE.search(lines[number - 1]) for number in log.lines[rules:]]
    started = showable(file.stat().st_mtime - max((float(note[1]) for note in notes if note), default=0))
    moves, time = [], started
    for event, note in zip(log.events[rules:], notes, strict=True):
        time = started + float(note[1]) if note else time
        moves.append((format_event(event), Origin(note[2]) if note and note[2] else Origin.TAPPED, time))
    return _known_by_its_moves(_replayed(log, rules, started, moves, None))


def _known_by_its_moves(game: ImportedGame) -> ImportedGame:
    return replace(game, identity=identity_by_moves(game.setup, game.entries, game.started))


def from_json(file: Path, text: str) -> ImportedGame:
    """Returns the game in a JSON export. Raises `KibitzError` for one that cannot be read."""
    try:
        export = json.loads(text)
        if export["version"] > JSON_VERSION:
            newer = _("{file} comes from a newer Kibitz: update this one first")
            raise KibitzError(newer.format(file=file.name))
        shaped(export, _EXPORT)
        started = _time(file, export["started"])
        moves = [(one["line"], Origin(one["origin"]), _time(file, one["time"])) for one in export["events"]]
        if any(len(split_lines(line)) > 1 for line, _origin, _time in moves):
            raise ValueError("line")
        log = read_log("\n".join(export["header"]), file.parent)
    except ReadError as error:
        raise KibitzError(f"{file}: header, {error}") from None
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        unsound = _("{file} is not a game that Kibitz exported, or is damaged")
        raise KibitzError(unsound.format(file=file.name)) from error
    stamp = _checked_stamp(export.get("identity"), [*export["header"], *(move[0] for move in moves)])
    game = _replayed(log, len(log.events), started, moves, stamp)
    if stamp:
        return game
    replay = games.opening(game.setup).of(Journal(tuple(game.entries)))
    unread = [
        f"{file}: event {move.entry.id}, {shown(move.entry.text)}: {move.foul.message}"
        for move in replay.moves
        if move.event is None and move.foul
    ]
    # An edit can leave a game with a line that counts for nothing, which an older export cannot vouch for.
    scores = {standing.name: standing.score for standing in game.outcome.standings}
    if unread and ("identity" in export or export.get("scores") != scores):
        raise KibitzError(unread[0])
    return _known_by_its_moves(game) if "identity" in export else replace(game, warnings=unread)


def _time(file: Path, text: str) -> float:
    with suppress(ValueError, OverflowError, OSError):
        if showable(time := datetime.fromisoformat(text).timestamp()) == time:
            return time
    raise KibitzError(_("{file}: {date} cannot be the date of a game").format(file=file, date=shown(text)))


def _replayed(
    log: Log, in_header: int, started: float, moves: Sequence[_Line], stamp: _Stamp | None
) -> ImportedGame:
    """Returns the game whose header has the log's first `in_header` events, scored by today's rules."""
    if len(moves) > MOST_LINES:
        raise KibitzError(_("a game in the history has at most {most} lines").format(most=MOST_LINES))
    opening = [*header(log.edition, log.players, embed=True), *map(format_event, log.events[:in_header])]
    setup = Setup(log.edition.game, log.edition.title, "\n".join(opening))
    entries = [Entry(number, *move) for number, move in enumerate(moves, 1)]
    outcome = games.opening(setup).of(Journal(tuple(entries))).outcome()
    scores = (standing.score for standing in outcome.standings)
    identity = stamp.identity if stamp else derived_identity(setup.header, started, started, scores)
    return ImportedGame(setup, started, entries, outcome, identity, stamp)
