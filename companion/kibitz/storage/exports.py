"""A stored game as a log, a spreadsheet or JSON."""

import csv
import io
import json
from datetime import datetime
from typing import Any

from kibitz.journal import Origin
from kibitz.storage.records import Summary
from kibitz.storage.store import StoredGame

SUFFIXES = {"log": ".txt", "csv": ".csv", "json": ".json"}
JSON_VERSION = 1


def moment(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="seconds")


def as_log(game: StoredGame) -> str:
    """The game as a log, which `kibitz referee` reads."""
    lines = game.setup.header.splitlines()
    for entry in game.journal.entries:
        origin = "" if entry.origin is Origin.TAPPED else f" {entry.origin}"
        lines.append(f"{entry.text}  # t={max(0.0, entry.time - game.summary.started):.1f}{origin}")
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    """Text for a CSV cell, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def as_csv(game: StoredGame) -> str:
    """A row for each player in each round. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    # Quoted, because some countries' spreadsheets also split at a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["game", "edition", "round", "player", "won_round", "points", "total"])
    totals: dict[str, int] = {}
    for result in game.outcome.rounds:
        for name, total in result.scores.items():
            gained = total - totals.get(name, 0)
            won = int(name == result.winner)
            writer.writerow(
                [game.summary.id, _cell(game.setup.title), result.number, _cell(name), won, gained, total]
            )
        totals.update(result.scores)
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
    }


def as_json(game: StoredGame) -> str:
    document = {
        "version": JSON_VERSION,
        **summary_json(game.summary),
        "rounds": [
            {"number": r.number, "winner": r.winner, "points": r.points, "scores": dict(r.scores)}
            for r in game.outcome.rounds
        ],
        "header": game.setup.header.splitlines(),
        "events": [
            {"line": entry.text, "time": moment(entry.time), "origin": entry.origin.value}
            for entry in game.journal.entries
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def exported(game: StoredGame, form: str) -> bytes:
    return {"log": as_log, "csv": as_csv, "json": as_json}[form](game).encode()


def file_name(game: StoredGame, form: str) -> str:
    """An export's name, made of the game's date and number so that no player's name is in it."""
    return f"kibitz-{moment(game.summary.started)[:10]}-game-{game.summary.id}{SUFFIXES[form]}"
