"""Stored games as JSON values, for a backup.

The checks raise `ValueError`, `TypeError` or `LookupError` for a value that no Kibitz wrote.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from kibitz.rules.errors import ReadError
from kibitz.rules.names import check_players
from kibitz.storage.identity import Identity, derived_identity
from kibitz.storage.journal_rows import journal_of, read_rows
from kibitz.storage.records import GameOutcome, RoundRecord, Scoring, Settings, Setup, Standing, showable
from kibitz.storage.roster import PLAYER, Roster, seats_of
from kibitz.storage.store import Store
from kibitz.storage.upgrade import champions_of
from kibitz.transfer.game_merging import IncomingGame
from kibitz_vision.logins import without_login

_JOURNAL_ROW = (int, int, str, int | None, int | None, str | None, str | None, float, str | None)
IDENTITY = {"uid": str, "revision": {str: int}}
ROSTER = {"players": [PLAYER], "names": [(str, str)]}
_GAME = {
    "game": str,
    "title": str,
    "header": str,
    "started": float,
    "updated": float,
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


def checked_roster(value: Any) -> Roster:
    """Returns the players of a backup or an export."""
    shaped(value, ROSTER)
    players = value["players"]
    check_players_apart([player["name"] for player in players if player["name"] is not None])
    if len({player["uid"] for player in players}) != len(players):
        raise ValueError("uid")
    return Roster(players, [(uid, mark) for uid, mark in value["names"]])


def check_game(game: Any, players: Collection[str | None]) -> None:
    """Checks a game from a backup. `players` are the uids that its seats may name."""
    shaped(game, _GAME)
    check_settings(game["settings"])
    names = [standing[0] for standing in game["standings"]]
    check_players_apart(names)
    champions = game.get("champions", [])
    shaped(champions, [str])
    if not set(champions) <= set(names):
        raise LookupError("champions")
    _outcome(game, champions)
    shaped(game.get("note", ""), str)
    journal_of(game["journal"])
    places = [tuple(row[:2]) for row in game["journal"]]
    steps = sorted({step for step, _part in places})
    if places != sorted(set(places)) or steps != list(range(len(steps))):
        raise ValueError("journal")
    if "uid" in game:
        shaped(game, IDENTITY)
    if any(uid and uid not in players for uid in game["seats"].values()):
        raise LookupError("seats")


def game_ids(store: Store) -> list[int]:
    with store.transaction() as db:
        return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]


def without_password(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a table's settings as a backup keeps them, since that file may be sent anywhere."""
    return {**settings, "camera": without_login(settings.get("camera", ""))}


def dump_game(store: Store, game_id: int) -> dict[str, Any] | None:
    """Returns a stored game as plain data, or None if it has been deleted. Raises `DamagedError`."""
    with store.transaction() as db:
        if not db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone():
            return None
        stored = store.load(game_id)
        return {
            "id": game_id,
            **asdict(stored.identity),
            **asdict(stored.setup),
            "started": stored.summary.started,
            "updated": stored.summary.updated,
            "settings": without_password(stored.settings.to_json()),
            "winner": stored.outcome.winner,
            "finished": stored.outcome.finished,
            "scoring": stored.outcome.scoring,
            "standings": [standing.row for standing in stored.outcome.standings],
            "champions": stored.outcome.champions,
            "note": stored.summary.note,
            "rounds": [asdict(result) for result in stored.outcome.rounds],
            "seats": seats_of(store, game_id),
            "journal": read_rows(db, game_id),
        }


def _champions(game: Mapping[str, Any]) -> list[str]:
    """Returns who won a game. Backups from earlier releases name only one who won it alone."""
    if "champions" in game:
        return list(game["champions"])
    if not game["finished"]:
        return []
    scores = {name: score for name, score, *_others in game["standings"]}
    return champions_of(
        game["id"], game["header"], game["winner"], scores, lambda: journal_of(game["journal"]).lines
    )


def _outcome(game: Mapping[str, Any], champions: Collection[str]) -> GameOutcome:
    return GameOutcome(
        tuple(Standing.from_row(row, won=row[0] in champions) for row in game["standings"]),
        tuple(RoundRecord(**result) for result in game["rounds"]),
        game["winner"],
        game["finished"],
        Scoring(game["scoring"]),
    )


def incoming(game: Mapping[str, Any]) -> IncomingGame:
    """Returns a checked game of a backup, with an identity even if it was saved before games had one."""
    started, updated = showable(game["started"]), showable(game["updated"])
    outcome = _outcome(game, _champions(game))
    if "uid" in game:
        identity = Identity(game["uid"], game["revision"])
    else:
        identity = derived_identity(
            game["header"], started, updated, (one.score for one in outcome.standings)
        )
    return IncomingGame(
        identity,
        Setup(game["game"], game["title"], game["header"]),
        started,
        updated,
        [tuple(row) for row in game["journal"]],
        outcome,
        game["seats"],
        Settings.from_json(game["settings"]),
        game["id"],
        game.get("note", ""),
    )
