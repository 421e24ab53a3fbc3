"""Stored games and players as JSON values, for a backup, and merging such values into a store.

The checks raise `ValueError`, `TypeError` or `LookupError` for a value that no Kibitz wrote.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, astuple
from datetime import datetime
from typing import Any

from kibitz.rules.errors import ReadError
from kibitz.rules.names import check_players
from kibitz.storage.journal_rows import journal_of, read_rows, write_rows
from kibitz.storage.profiles import profile_called
from kibitz.storage.records import GameOutcome, RoundRecord, Scoring, Settings, Standing
from kibitz.storage.store import Store

PLAYER = {"uid": str, "name": str | None, "colour": int, "avatar": str, "merged_into": str | None}
_JOURNAL_ROW = (int, int, str, int | None, int | None, str | None, str | None, float, str | None)
_COLUMNS = {"game": str, "title": str, "header": str, "started": float, "updated": float}
_GAME = {
    **_COLUMNS,
    "id": int,
    "settings": dict,
    "winner": str | None,
    "finished": bool,
    "scoring": str,
    "standings": [(str, int, int, int, int, int)],
    "rounds": [{"number": int, "winner": str | None, "points": int, "scores": {str: int}}],
    "seats": {str: str | None},
    "journal": [_JOURNAL_ROW],
}
_SETTINGS = {"uncoached": [str], "seats": [(str, (int | float, int | float))]}
LARGEST_NUMBER = 2**48


def shaped(value: Any, shape: Any) -> None:
    """Checks a value against a type, `[shape]`, a tuple of shapes, `{str: shape}` or `{"key": shape}`."""
    if isinstance(shape, list | tuple):
        shaped(value, list)
        for item, own in zip(value, shape * len(value) if isinstance(shape, list) else shape, strict=True):
            shaped(item, own)
    elif isinstance(shape, dict):
        shaped(value, dict)
        for key in value if str in shape else shape:
            shaped(key, str)
            shaped(value[key], shape[str if str in shape else key])
    elif not isinstance(value, shape):
        raise TypeError(value)
    elif isinstance(value, str):
        value.encode()  # JSON can hold half a character, and SQLite cannot
    elif isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
        raise ValueError(value)


def check_settings(settings: dict[str, Any]) -> None:
    Settings.from_json(settings)
    for name, usual in json.loads(json.dumps(Settings().to_json())).items():
        shaped(settings.get(name, usual), _SETTINGS.get(name, type(usual)))


def check_players_apart(names: Sequence[str]) -> None:
    try:
        check_players(names)
    except ReadError as error:
        raise ValueError(names) from error


def check_game(game: Any, players: Collection[str]) -> None:
    """Checks a game from a backup. `players` are the uids that its seats may name."""
    shaped(game, _GAME)
    check_settings(game["settings"])
    check_players_apart([standing[0] for standing in game["standings"]])
    _outcome(game)
    journal_of(game["journal"])
    places = [tuple(row[:2]) for row in game["journal"]]
    steps = sorted({step for step, _part in places})
    if places != sorted(set(places)) or steps != list(range(len(steps))):
        raise ValueError("journal")
    for moment in game["started"], game["updated"], *(row[7] for row in game["journal"]):
        datetime.fromtimestamp(moment)
    if any(uid and uid not in players for uid in game["seats"].values()):
        raise LookupError("seats")


def dump_players(store: Store) -> list[dict[str, Any]]:
    with store.transaction() as db:
        rows = db.execute(
            "SELECT own.uid, own.name, own.colour, own.avatar, heir.uid FROM players AS own "
            "LEFT JOIN players AS heir ON heir.id = own.merged_into ORDER BY own.id"
        )
        return [dict(zip(PLAYER, row, strict=True)) for row in rows]


def merge_players(store: Store, players: Sequence[Mapping[str, Any]]) -> dict[str, int | None]:
    """Adds the players that are new. Returns each uid's id here, or None for one who has been forgotten."""
    with store.transaction() as db:
        ids: dict[str, int | None] = dict(
            db.execute("SELECT uid, CASE WHEN name IS NULL THEN merged_into ELSE id END FROM players")
        )
        for player in sorted(players, key=lambda player: player["name"] is None):
            uid, name = player["uid"], player["name"]
            if uid in ids:
                continue
            namesake = profile_called(db, name) if name else None
            heir = namesake.id if namesake else None if name else ids.get(player["merged_into"])
            own = db.execute(
                "INSERT INTO players (uid, name, colour, avatar, merged_into) VALUES (?, ?, ?, ?, ?)",
                (uid, None if heir else name, player["colour"], player["avatar"], heir),
            ).lastrowid
            ids[uid] = own if name and not heir else heir
        return ids


def game_ids(store: Store) -> list[int]:
    with store.transaction() as db:
        return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]


def dump_game(store: Store, game_id: int) -> dict[str, Any]:
    """A stored game as plain data. Raises `DamagedError` for a game that is not as it was written."""
    with store.transaction() as db:
        stored = store.load(game_id)
        seats = "SELECT seats.name, uid FROM seats LEFT JOIN players ON id = player WHERE game = ?"
        return {
            "id": game_id,
            **asdict(stored.setup),
            "started": stored.summary.started,
            "updated": stored.summary.updated,
            "settings": stored.settings.to_json(),
            "winner": stored.outcome.winner,
            "finished": stored.outcome.finished,
            "scoring": stored.outcome.scoring,
            "standings": [astuple(standing) for standing in stored.outcome.standings],
            "rounds": [asdict(result) for result in stored.outcome.rounds],
            "seats": dict(db.execute(seats, (game_id,))),
            "journal": read_rows(db, game_id),
        }


def _outcome(game: Mapping[str, Any]) -> GameOutcome:
    return GameOutcome(
        tuple(Standing(*standing) for standing in game["standings"]),
        tuple(RoundRecord(**result) for result in game["rounds"]),
        game["winner"],
        game["finished"],
        Scoring(game["scoring"]),
    )


def merge_game(store: Store, game: Mapping[str, Any], players: Mapping[str, int | None]) -> bool:
    """Adds a game, or the moves that our copy of it lacks. Returns whether there was anything to add.

    A game is known by its start and its header. One that went on differently on two devices is kept twice.
    """
    theirs = [tuple(row) for row in game["journal"]]
    with store.transaction() as db:
        copies = store.sound_games("started = ? AND header = ?", (game["started"], game["header"]))
        journals = {copy.summary.id: read_rows(db, copy.summary.id) for copy in copies}
        if any(ours[: len(theirs)] == theirs for ours in journals.values()):
            return False
        game_id = next((own for own, ours in journals.items() if theirs[: len(ours)] == ours), 0)
        if game_id:
            db.execute("UPDATE games SET updated = ? WHERE id = ?", (game["updated"], game_id))
        else:
            # It keeps its number where that is free, unless the number would use up those to come.
            taken = db.execute("SELECT 1 FROM games WHERE id = ?", (game["id"],)).fetchone()
            number = game["id"] if 0 < game["id"] < 2**31 and not taken else None
            game_id = (
                db.execute(
                    f"INSERT INTO games (id, settings, {', '.join(_COLUMNS)}) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (number, json.dumps(game["settings"]), *(game[column] for column in _COLUMNS)),
                ).lastrowid
                or 0
            )
        write_rows(db, game_id, theirs[len(journals.get(game_id, ())) :])
        seated = dict(db.execute("SELECT name, player FROM seats WHERE game = ?", (game_id,)))
        for name, uid in game["seats"].items():
            if name not in seated:
                player = players.get(uid)
                seated[name] = None if player in seated.values() else player  # two who were merged here
                values = game_id, name, seated[name]
                db.execute("INSERT INTO seats (game, name, player) VALUES (?, ?, ?)", values)
        store.write_outcome(game_id, _outcome(game))
    return True
