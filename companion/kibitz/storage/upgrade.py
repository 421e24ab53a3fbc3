"""Fills in what each format keeps and the one before it did not."""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

from kibitz.errors import KibitzError
from kibitz.rules import games, uno
from kibitz.rules.errors import ReadError
from kibitz.rules.log import read_log, replay, with_lines
from kibitz.storage import checksums
from kibitz.storage.errors import DamagedError, DamagedGameError, explained
from kibitz.storage.identity import derived_identity, write_identity
from kibitz.storage.journal_rows import journal_of, read_rows
from kibitz.storage.profiles import FORGOTTEN, add_profile, note_name, seat_players
from kibitz.storage.records import EARLIEST, LATEST, Scoring
from kibitz.storage.uno_results import bluffs_of, replay_stored, scoring_of

MOST_REPLAYED = 200
"""Bluffs are found by playing a game again, which is too slow for more than the newest games."""


def fill_format_2(db: sqlite3.Connection) -> None:
    """Finds the players, each game's scoring, and the bluffs."""
    for (saved,) in db.execute("SELECT value FROM preferences WHERE key = 'players'").fetchall():
        for name in json.loads(saved):
            add_profile(db, name)
    db.execute("DELETE FROM preferences WHERE key = 'players'")
    seated: dict[int, list[str]] = {}
    for game_id, name in db.execute(
        "SELECT id, name FROM standings JOIN games ON id = standings.game ORDER BY id, seat"
    ):
        seated.setdefault(game_id, []).append(name)
    for game_id, names in seated.items():
        seat_players(db, game_id, names)
    db.execute("UPDATE games SET scoring = ? WHERE game != 'uno'", (Scoring.ROUNDS,))
    replayed = cache(replay_stored)  # the older games have few headers between them
    newest_first = db.execute("SELECT id, header FROM games WHERE game = 'uno' ORDER BY id DESC").fetchall()
    for age, (game_id, header) in enumerate(newest_first):
        try:
            with explained(None):
                lines = journal_of(read_rows(db, game_id)).lines if age < MOST_REPLAYED else []
            _fill_uno(db, game_id, *replayed(str(header), tuple(lines)))
        except (DamagedError, ReadError) as error:  # one such game must not keep the others from migrating
            _warn_unreadable(game_id, error)


def _warn_unreadable(game_id: int, error: KibitzError) -> None:
    logging.getLogger(__name__).warning(
        "kibitz: game %d cannot be read: %s", game_id, error.__cause__ or error
    )


def _fill_uno(db: sqlite3.Connection, game_id: int, state: uno.State, caught_out: Iterable[uno.Owed]) -> None:
    db.execute("UPDATE games SET scoring = ? WHERE id = ?", (scoring_of(state), game_id))
    bluffs, caught = bluffs_of(state), Counter(owed.by for owed in caught_out)
    db.executemany(
        "UPDATE standings SET bluffs = ?, bluffs_caught = ? WHERE game = ? AND name = ?",
        [(bluffs[name], caught[name], game_id, name) for name in bluffs | caught],
    )


def fill_format_3(db: sqlite3.Connection) -> None:
    """Gives each game the identity and the winners that it lacks, and notes the players' former names."""
    db.execute(
        "UPDATE games SET started = min(max(?1, started), ?2), updated = min(max(?1, updated), ?2) "
        "WHERE started NOT BETWEEN ?1 AND ?2 OR updated NOT BETWEEN ?1 AND ?2",
        (EARLIEST, LATEST),
    )
    unknown = "SELECT id, header, started, updated FROM games WHERE id NOT IN (SELECT game FROM identities)"
    for game_id, header, started, updated in db.execute(unknown).fetchall():
        rows = db.execute("SELECT score FROM standings WHERE game = ? ORDER BY seat", (game_id,))
        write_identity(db, game_id, derived_identity(str(header), started, updated, (n for (n,) in rows)))
    names = (
        "SELECT uid, seats.name FROM seats LEFT JOIN players ON id = player "
        "UNION SELECT uid, name FROM players WHERE name IS NOT NULL"
    )
    for uid, name in db.execute(names).fetchall():
        note_name(db, uid or FORGOTTEN, name)
    _fill_champions(db)


def _fill_champions(db: sqlite3.Connection) -> None:
    covered = checksums.tables(db)
    lacking = "SELECT id, header, winner FROM games WHERE finished AND id NOT IN (SELECT game FROM champions)"
    for game_id, header, winner in db.execute(lacking).fetchall():
        scores = dict(db.execute("SELECT name, score FROM standings WHERE game = ?", (game_id,)))
        names = champions_of(
            game_id, str(header), winner, scores, partial(_sound_lines, db, covered, game_id)
        )
        db.executemany(
            "INSERT INTO champions SELECT game, seat FROM standings WHERE game = ? AND name = ?",
            [(game_id, name) for name in names],
        )


def _sound_lines(db: sqlite3.Connection, covered: Sequence[checksums.SqlTable], game_id: int) -> list[str]:
    with explained(None):
        if not checksums.is_sound(db, covered, (game_id, checksums.LOG)):
            raise DamagedGameError(game_id)
        return journal_of(read_rows(db, game_id)).lines


def champions_of(
    game_id: int, header: str, winner: str | None, scores: Mapping[str, int], lines: Callable[[], list[str]]
) -> list[str]:
    """Returns who won a game that an earlier release stored as finished, with at most one winner.

    With none the game is played again. Nobody is named unless it comes to the same end, with these scores.
    """
    if winner is not None:
        return [winner]
    try:
        state = replay(with_lines(read_log(header), lines())).state
    except (DamagedError, ReadError) as error:
        _warn_unreadable(game_id, error)
        return []
    if state.winner is not None or state.scores() != scores:
        message = "kibitz: game %d would now be scored differently, so who shared its win is not known"
        logging.getLogger(__name__).warning(message, game_id)
        return []
    return games.champions(state)
