"""The players as backups and exports carry them, and how those of another device are matched with ours."""

import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from kibitz.i18n import _
from kibitz.storage.identity import is_erased
from kibitz.storage.profiles import Profile, mark_of, profile_called
from kibitz.storage.store import Store

PLAYER = {"uid": str, "name": str | None, "colour": int, "avatar": str, "merged_into": str | None}

Player = Mapping[str, Any]
"""The fields in `PLAYER`. One with no name was merged into another, or else forgotten."""


@dataclass(frozen=True)
class Roster:
    players: list[Player]
    names: list[tuple[str, str]]
    """Each uid with the mark of each name that it has had, today's too."""

    def uids_of(self, uid: str) -> set[str]:
        """Returns a player's uid, and those of the players who were merged into them."""
        return {uid, *(player["uid"] for player in self.players if player["merged_into"] == uid)}

    def marks_of(self, uids: Collection[str]) -> set[str]:
        return {mark for uid, mark in self.names if uid in uids}

    def only(self, uids: Collection[str | None]) -> "Roster":
        """Returns the part that is about these players, and about whoever else has had one of their names."""
        players = [one for one in self.players if (one["merged_into"] or one["uid"]) in uids]
        marks = self.marks_of({player["uid"] for player in players})
        return Roster(players, [(uid, mark) for uid, mark in self.names if mark in marks])


def read_roster(store: Store) -> Roster:
    with store.transaction() as db:
        rows = db.execute(
            "SELECT own.uid, own.name, own.colour, own.avatar, heir.uid FROM players AS own "
            "LEFT JOIN players AS heir ON heir.id = own.merged_into ORDER BY own.id"
        )
        players: list[Player] = [dict(zip(PLAYER, row, strict=True)) for row in rows]
        today = {(player["uid"], mark_of(player["name"])) for player in players if player["name"]}
        return Roster(players, sorted({*today, *db.execute("SELECT uid, mark FROM names")}))


def seats_of(store: Store, game_id: int) -> dict[str, str | None]:
    """Returns the uid behind each name in a game's log; None for a player who was forgotten."""
    with store.transaction() as db:
        query = "SELECT seats.name, uid FROM seats LEFT JOIN players ON id = player WHERE game = ?"
        return dict(db.execute(query, (game_id,)))


def merge_roster(store: Store, theirs: Roster, warnings: list[str]) -> dict[str, int | None]:
    """Adds the players who are new. Returns each uid's id here, or None for one who has been forgotten."""
    with store.transaction() as db:
        merger = _Merger(store, db, theirs, warnings)
        for player in theirs.players:
            if not player["merged_into"]:
                merger.add(player)
        db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", theirs.names)
        return merger.ids


class _Merger:
    def __init__(self, store: Store, db: sqlite3.Connection, theirs: Roster, warnings: list[str]) -> None:
        self._store, self._db, self._theirs, self._warnings = store, db, theirs, warnings
        self._ours = read_roster(store)
        self.ids: dict[str, int | None] = dict(
            db.execute("SELECT uid, CASE WHEN name IS NULL THEN merged_into ELSE id END FROM players")
        )

    def add(self, player: Player) -> None:
        """Gives each of a player's uids a row here. Any that we know already says who they are."""
        uids = self._theirs.uids_of(player["uid"])
        known = [self.ids[uid] for uid in sorted(uids) if uid in self.ids]
        if player["uid"] in self.ids:
            own = self.ids[player["uid"]]
        elif known or player["name"] is None:
            own = next(filter(None, known), None)
        else:
            own = self._match_or_add(player, uids)
        for uid in sorted(uids - self.ids.keys()):
            self._insert({**player, "uid": uid, "avatar": ""}, None, own)
            self.ids[uid] = own
        if own is None and any(is_erased(self._db, uid) for uid in uids):
            forgotten = [(uid,) for uid in uids if self.ids[uid] is None]
            self._db.executemany("INSERT OR IGNORE INTO erased VALUES (?)", forgotten)

    def _match_or_add(self, player: Player, uids: set[str]) -> int:
        name = player["name"]
        if namesake := profile_called(self._db, name):
            ours = {uid for uid, own in self.ids.items() if own == namesake.id}
            if self._may_be_one(ours, uids):
                return namesake.id
            if not self._take_their_rename(namesake, ours):
                numbered = (f"{name[:90]} {number}" for number in count(2))
                name = next(one for one in numbered if not profile_called(self._db, one))
                told = _("{name} may not be the same person as the {name} here, so is now called {new_name}.")
                self._warnings.append(told.format(name=namesake.name, new_name=name))
        own = self.ids[player["uid"]] = self._insert(player, name, None)
        return own

    def _may_be_one(self, ours: set[str], theirs: set[str]) -> bool:
        """Returns whether nothing tells two namesakes apart, and nobody else has had a name of theirs.

        In doubt they stay two, since the family can merge two players but cannot split one.
        """
        known_there = {
            *(one["uid"] for one in self._theirs.players),
            *(uid for uid, _mark in self._theirs.names),
        }
        if ours & known_there or self._ours.marks_of(theirs):  # one device knows both, and as two
            return False
        both, names = ours | theirs, [*self._ours.names, *self._theirs.names]
        marks = {mark for uid, mark in names if uid in both}
        return all(uid in both for uid, mark in names if mark in marks)

    def _take_their_rename(self, profile: Profile, uids: set[str]) -> bool:
        """Frees a name, if its holder has given it up on the other device. Returns whether that was so."""
        for player in self._theirs.players:
            name = player["name"]
            if (
                name
                and player["uid"] in uids
                and mark_of(profile.name) in self._theirs.marks_of(self._theirs.uids_of(player["uid"]))
                and not profile_called(self._db, name)
            ):
                self._store.profiles.change(replace(profile, name=name))
                told = _("{name} is now called {new_name}, as in the backup, which has another {name}.")
                self._warnings.append(told.format(name=profile.name, new_name=name))
                return True
        return False

    def _insert(self, player: Player, name: str | None, heir: int | None) -> int:
        insert = "INSERT INTO players (uid, name, colour, avatar, merged_into) VALUES (?, ?, ?, ?, ?)"
        values = player["uid"], name, player["colour"], player["avatar"], heir
        return self._db.execute(insert, values).lastrowid or 0
