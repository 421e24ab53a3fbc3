"""A stored game as a log, a spreadsheet or JSON."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from babel.numbers import get_decimal_symbol

from kibitz.i18n import language
from kibitz.journal import Origin
from kibitz.storage.identity import digest
from kibitz.storage.records import Summary, showable
from kibitz.storage.roster import read_roster, seats_of
from kibitz.storage.store import Store, StoredGame

SUFFIXES = {"log": ".txt", "csv": ".csv", "json": ".json"}
JSON_VERSION = 1
STAMP = "# identity "
"""Begins a log's last line."""


def moment(time: float) -> str:
    return datetime.fromtimestamp(showable(time)).astimezone().isoformat(timespec="seconds")


def check_of(lines: Iterable[str]) -> str:
    """Returns a digest of a game's header and moves, by which an import knows them to be as exported."""
    return digest([line.strip() for line in lines if line.strip()])


def stamp_of(store: Store, game: StoredGame) -> dict[str, Any]:
    """Returns what an export carries so that another device knows the game and its players."""
    with store.transaction():
        seats = seats_of(store, game.summary.id)
        roster = read_roster(store).only(seats.values())
    return {
        **asdict(game.identity),
        "started": game.summary.started,
        "check": check_of([*game.setup.header.splitlines(), *game.journal.lines]),
        "seats": seats,
        "note": game.summary.note,
        **asdict(roster),
    }


def as_log(game: StoredGame, stamp: dict[str, Any]) -> str:
    """The game as a log, which `kibitz referee` reads."""
    lines = game.setup.header.splitlines()
    for entry in game.journal.entries:
        origin = "" if entry.origin is Origin.TAPPED else f" {entry.origin}"
        lines.append(f"{entry.text}  # t={max(0.0, showable(entry.time) - game.summary.started):.1f}{origin}")
    return "\n".join([*lines, STAMP + json.dumps(stamp, separators=(",", ":")), ""])


def _cell(text: str) -> str:
    """Text for a CSV cell, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def as_csv(game: StoredGame) -> str:
    """Returns a row for each player in each round, or in the whole game if only its result is known.

    The byte order mark tells Excel that it is UTF-8.
    """
    text = io.StringIO()
    # Spreadsheets split at semicolons where numbers have a decimal comma, and some split at both.
    delimiter = ";" if get_decimal_symbol(language()) == "," else ","
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["game", "edition", "round", "player", "won_round", "points", "total", "uid"])

    def write(number: int | str, name: str, won: bool, gained: int, total: int) -> None:
        row = game.summary.id, _cell(game.setup.title), number, _cell(name), int(won), gained, total
        writer.writerow([*row, _cell(game.identity.uid)])

    totals: dict[str, int] = {}
    for result in game.outcome.rounds:
        for name, total in result.scores.items():
            write(result.number, name, name == result.winner, total - totals.get(name, 0), total)
        totals.update(result.scores)
    if game.outcome.finished and not game.outcome.rounds:
        for one in game.outcome.standings:
            write("", one.name, one.won, one.score, one.score)
    return "\ufeff" + text.getvalue()


def summary_json(summary: Summary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "edition": summary.title,
        "started": moment(summary.started),
        "finished": summary.finished,
        "winner": summary.winner,
        "champions": summary.champions,
        "scores": {standing.name: standing.score for standing in summary.standings},
        "note": summary.note,
    }


def as_json(game: StoredGame, stamp: dict[str, Any]) -> str:
    document = {
        "version": JSON_VERSION,
        **summary_json(game.summary),
        "uid": game.identity.uid,
        "rounds": [
            {"number": r.number, "winner": r.winner, "points": r.points, "scores": dict(r.scores)}
            for r in game.outcome.rounds
        ],
        "header": game.setup.header.splitlines(),
        "events": [
            {"line": entry.text, "time": moment(entry.time), "origin": entry.origin.value}
            for entry in game.journal.entries
        ],
        "identity": stamp,
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def exported(store: Store, game: StoredGame, form: str) -> bytes:
    if form == "csv":
        return as_csv(game).encode()
    return {"log": as_log, "json": as_json}[form](game, stamp_of(store, game)).encode()


def file_name(game: StoredGame, form: str) -> str:
    """An export's name, made of the game's date and number so that no player's name is in it."""
    return f"kibitz-{moment(game.summary.started)[:10]}-game-{game.summary.id}{SUFFIXES[form]}"
