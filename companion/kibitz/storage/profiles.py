"""The family's players. A log keeps names as they were typed; `seats` says who each of those is."""

import json
import sqlite3
import uuid
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.rules.names import check_name
from kibitz.rules.tokenizer import name_key
from kibitz.storage.identity import digest

COLOURS = 10
"""How many a player may choose from."""
FORGOTTEN = ""
"""Stands in `names` for the uid of a player who was forgotten before names were noted."""


@dataclass(frozen=True, slots=True)
class Profile:
    id: int
    name: str
    colour: int
    avatar: str = ""
    """The name of a picture; empty for the player's initial."""


def _all(db: sqlite3.Connection) -> list[Profile]:
    query = "SELECT id, name, colour, avatar FROM players WHERE name IS NOT NULL ORDER BY id"
    return [Profile(*row) for row in db.execute(query)]


def profile_called(db: sqlite3.Connection, name: str) -> Profile | None:
    key = name_key(name)
    return next((profile for profile in _all(db) if name_key(profile.name) == key), None)


def mark_of(name: str) -> str:
    """Returns a hash that can show a name to have been used before, but is too short to give it back."""
    return digest(name_key(name))[:4]


def note_name(db: sqlite3.Connection, uid: str, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO names VALUES (?, ?)", (uid, mark_of(name)))


def note_names(db: sqlite3.Connection) -> None:
    """Notes the name that each player has now. Call it before any of them is given up."""
    for uid, name in db.execute("SELECT uid, name FROM players WHERE name IS NOT NULL").fetchall():
        note_name(db, uid, name)


def add_profile(db: sqlite3.Connection, name: str) -> int:
    """The id of the player of that name, who is made, in the least used colour, if there is none."""
    if known := profile_called(db, name):
        return known.id
    used = Counter(profile.colour for profile in _all(db))
    values = uuid.uuid4().hex, name, min(range(COLOURS), key=used.__getitem__)
    insert = "INSERT INTO players (uid, name, colour, avatar) VALUES (?, ?, ?, '')"
    return db.execute(insert, values).lastrowid or 0


def seat_players(db: sqlite3.Connection, game_id: int, names: Iterable[str]) -> None:
    """Gives each name that is new to a game its player: whoever is called that, or was, or a new one."""
    seated = dict(db.execute("SELECT name, player FROM seats WHERE game = ?", (game_id,)))
    for name in names:
        if name in seated:
            continue
        known = profile_called(db, name)
        formerly = "SELECT player FROM seats WHERE name = ? AND player IS NOT NULL ORDER BY game DESC LIMIT 1"
        (player,) = (known.id,) if known else db.execute(formerly, (name,)).fetchone() or (None,)
        if player is None or player in seated.values():
            player = add_profile(db, name)
        seated[name] = None if player in seated.values() else player
        db.execute("INSERT INTO seats (game, name, player) VALUES (?, ?, ?)", (game_id, name, seated[name]))


class Profiles:
    """The store's players. Every method is one transaction, and raises `KibitzError` to refuse."""

    def __init__(
        self,
        transaction: Callable[[], AbstractContextManager[sqlite3.Connection]],
        purge: Callable[[set[str]], object],
    ) -> None:
        """`purge` is given the names of a player whose games have been deleted, to remove what is left."""
        self._transaction, self._purge = transaction, purge

    def all(self) -> list[Profile]:
        """The players, oldest first."""
        with self._transaction() as db:
            return _all(db)

    def add(self, name: str) -> int:
        check_name(name)
        with self._transaction() as db:
            return add_profile(db, name)

    def former_names(self) -> dict[str, int]:
        """Every name in a log, with the id of the player who last had it."""
        with self._transaction() as db:
            query = "SELECT name, player, max(game) FROM seats WHERE player IS NOT NULL GROUP BY name"
            return {name: player for name, player, _game in db.execute(query)}

    def names_in(self, game_id: int) -> dict[str, str]:
        """What each name in a game's log is today. Forgotten players are numbered guests."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT standings.name, players.name, seat FROM standings LEFT JOIN seats USING (game, name) "
                "LEFT JOIN players ON players.id = player WHERE game = ?",
                (game_id,),
            )
            return {then: now or _("Guest {number}").format(number=seat + 1) for then, now, seat in rows}

    def players_in(self, game_id: int) -> dict[str, str]:
        """What each name in a game's log is today, less the players who have been forgotten."""
        with self._transaction() as db:
            query = "SELECT seats.name, players.name FROM seats JOIN players ON id = player WHERE game = ?"
            return dict(db.execute(query, (game_id,)))

    def games_of(self, player: int) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM seats WHERE player = ?", (player,)).fetchone()[0])

    def change(self, profile: Profile) -> None:
        """Gives the player with that id this name, colour and avatar."""
        check_name(profile.name)
        with self._transaction() as db:
            if (other := profile_called(db, profile.name)) and other.id != profile.id:
                raise KibitzError(_("there is already a player called {player}").format(player=other.name))
            note_names(db)
            _rename_in_last_setup(db, _name_of(db, profile.id), profile.name)
            db.execute(
                "UPDATE players SET name = ?, colour = ?, avatar = ? WHERE id = ?",
                (profile.name, profile.colour, profile.avatar, profile.id),
            )

    def merge(self, player: int, into: int) -> None:
        """Makes one player's games another's, and removes the first."""
        with self._transaction() as db:
            name, other = _name_of(db, player), _name_of(db, into)
            shared = (
                "SELECT game FROM seats WHERE player = ? INTERSECT SELECT game FROM seats WHERE player = ?"
            )
            if player == into or db.execute(shared, (player, into)).fetchone():
                refusal = _("{player} and {other} have played each other, so they are two people")
                raise KibitzError(refusal.format(player=name, other=other))
            _retire(db, player, into)
            _rename_in_last_setup(db, name, other)

    def forget(self, player: int, with_games: bool = False) -> None:
        """Removes a player from the list, the statistics and the next game's seats.

        With their games, the name leaves every file of ours, and no restore or import brings those back.
        """
        with self._transaction() as db:
            name = _name_of(db, player)
            names = {
                name,
                *(one for (one,) in db.execute("SELECT name FROM seats WHERE player = ?", (player,))),
            }
            if with_games:
                games = "SELECT game FROM seats WHERE player = ?1"
                db.execute(
                    f"INSERT OR IGNORE INTO erased SELECT uid FROM identities WHERE game IN ({games}) "
                    "UNION SELECT uid FROM players WHERE ?1 IN (id, merged_into)",
                    (player,),
                )
                db.execute(f"DELETE FROM games WHERE id IN ({games})", (player,))
            _retire(db, player, None)
            _rename_in_last_setup(db, name, None)
        if with_games:
            self._purge(names)

    def update_last_setup(self) -> None:
        """Brings the names in a last setup that came from elsewhere up to date."""
        with self._transaction() as db:
            former = self.former_names()
            row = db.execute("SELECT value FROM preferences WHERE key = 'last'").fetchone()
            for name in json.loads(row[0])["players"] if row else []:
                if not profile_called(db, name):
                    _rename_in_last_setup(db, name, _name_of(db, former[name]) if name in former else None)


def _name_of(db: sqlite3.Connection, player: int) -> str:
    row = db.execute("SELECT name FROM players WHERE id = ? AND name IS NOT NULL", (player,)).fetchone()
    if row is None:
        raise KibitzError(_("that player was removed in another window"))
    return str(row[0])


def _retire(db: sqlite3.Connection, player: int, heir: int | None) -> None:
    """Blanks a player's row. It stays, so that an old backup does not bring the player back."""
    note_names(db)
    db.execute("UPDATE seats SET player = ? WHERE player = ?", (heir, player))
    db.execute(
        "UPDATE players SET name = NULL, avatar = '', merged_into = ?1 WHERE id = ?2 OR merged_into = ?2",
        (heir, player),
    )


def _rename_in_last_setup(db: sqlite3.Connection, old: str, new: str | None) -> None:
    """Renames a player in the seats that the next game starts from, or with no name unseats them."""
    row = db.execute("SELECT value FROM preferences WHERE key = 'last'").fetchone()
    if row is None:
        return
    last = json.loads(row[0])

    def renamed(name: str) -> str | None:
        return new if name_key(name) == name_key(old) else name

    def each(names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(renamed, names))))

    last["players"] = each(last["players"])
    last["hand_sizes"] = {now: size for name, size in last["hand_sizes"].items() if (now := renamed(name))}
    last["settings"]["uncoached"] = each(last["settings"].get("uncoached", ()))
    marks = last["settings"].get("seats", ())
    last["settings"]["seats"] = [(now, place) for name, place in marks if (now := renamed(name))]
    db.execute("UPDATE preferences SET value = ? WHERE key = 'last'", (json.dumps(last),))
