"""A journal as rows of its table, and back."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from kibitz.journal import Add, Change, Entry, Journal, JournalStep, Origin, Replace, Retract, Rewind

JournalRow = tuple[Any, ...]
_COLUMNS = "step, part, op, entry, before, line, origin, time, runners_up"
_REWINDS = frozenset(rewind.value for rewind in Rewind)


def read_rows(db: sqlite3.Connection, game_id: int) -> list[JournalRow]:
    return db.execute(
        f"SELECT {_COLUMNS} FROM journal WHERE game = ? ORDER BY step, part", (game_id,)
    ).fetchall()


def write_rows(db: sqlite3.Connection, game_id: int, rows: Iterable[JournalRow]) -> None:
    insert = f"INSERT INTO journal (game, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    db.executemany(insert, [(game_id, *row) for row in rows])


def rows_of(number: int, step: JournalStep, now: float) -> list[JournalRow]:
    """The rows for a game's step of that number."""
    if isinstance(step, Rewind):
        return [(number, 0, step.value, None, None, None, None, now, None)]
    return [(number, part, *_to_row(change, now)) for part, change in enumerate(step)]


def journal_of(rows: Iterable[Sequence[Any]]) -> Journal:
    steps = groupby(rows, lambda row: row[0])
    return Journal().then(*(_to_step([tuple(row[2:]) for row in parts]) for _step, parts in steps))


def _to_row(change: Change, now: float) -> JournalRow:
    if isinstance(change, Retract):
        return "retract", change.id, None, None, None, now, None
    entry = change.entry
    op, before = ("add", change.before) if isinstance(change, Add) else ("replace", None)
    runners_up = json.dumps(entry.runners_up) if entry.runners_up else None
    return op, entry.id, before, entry.text, entry.origin.value, entry.time, runners_up


def _to_step(rows: list[JournalRow]) -> JournalStep:
    if rows[0][0] in _REWINDS:
        return Rewind(rows[0][0])
    return tuple(_to_change(*row) for row in rows)


def _to_change(
    op: str, entry_id: int, before: int | None, line: str, origin: str, time: float, runners_up: str | None
) -> Change:
    if op == "retract":
        return Retract(entry_id)
    entry = Entry(entry_id, line, Origin(origin), time, tuple(json.loads(runners_up)) if runners_up else ())
    if op == "add":
        return Add(entry, before)
    if op == "replace":
        return Replace(entry)
    raise KeyError(op)
