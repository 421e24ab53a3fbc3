"""What tells one game from another, and an earlier copy of a game from a later one, on any device."""

import hashlib
import json
import sqlite3
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Identity:
    uid: str = field(default_factory=lambda: uuid.uuid4().hex)
    """It is the same in every copy of a game, also in two that went on differently."""
    revision: Mapping[str, int] = field(default_factory=dict)
    """A version vector: the number of steps that each writer has added. A store is a new writer each time
    that it is opened."""

    def is_later_than(self, other: "Identity") -> bool:
        """Returns whether this copy has gone on from the other one."""
        return self.revision != other.revision and self.joined(other).revision == self.revision

    def joined(self, other: "Identity") -> "Identity":
        """Returns the identity of a copy that has the steps of both."""
        theirs = {
            writer: max(steps, self.revision.get(writer, 0)) for writer, steps in other.revision.items()
        }
        return Identity(self.uid, {**self.revision, **theirs})

    def stepped(self, writer: str) -> "Identity":
        return Identity(self.uid, {**self.revision, writer: self.revision.get(writer, 0) + 1})


def digest(*values: object) -> str:
    """Returns 32 hexadecimal digits that stand for these JSON values."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def derived_identity(header: str, started: float, updated: float, scores: Iterable[int]) -> Identity:
    """Returns the identity of a game that was saved before games had one.

    Every device works out the same uid, from a database, a backup or a JSON export, which has whole seconds.
    """
    players = [line for line in header.split("\n") if line.startswith("players ")]
    return Identity(digest(int(started), players), {digest(started, updated, list(scores))[:12]: 1})


def read_identity(db: sqlite3.Connection, game_id: int) -> Identity:
    uid, revision = db.execute("SELECT uid, revision FROM identities WHERE game = ?", (game_id,)).fetchone()
    return Identity(uid, json.loads(revision))


def write_identity(db: sqlite3.Connection, game_id: int, identity: Identity) -> None:
    values = game_id, identity.uid, json.dumps(dict(identity.revision), sort_keys=True)
    db.execute("INSERT OR REPLACE INTO identities VALUES (?, ?, ?)", values)


def is_erased(db: sqlite3.Connection, uid: str | None) -> bool:
    """Returns whether this is a player who was forgotten with their games, or one of those games."""
    return db.execute("SELECT 1 FROM erased WHERE uid = ?", (uid,)).fetchone() is not None
