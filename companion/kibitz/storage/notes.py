"""The notes that the family writes on its games."""

import re
import sqlite3
from collections.abc import Mapping


def rename_in_notes(db: sqlite3.Connection, names: Mapping[str, str]) -> None:
    """Replaces each of the names wherever it is a whole word of a note, in any letter case."""
    for old in sorted(names, key=len, reverse=True):  # one name may begin another
        word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
        for game, note in db.execute("SELECT game, text FROM notes").fetchall():
            if (renamed := names[old].join(word.split(note))) != note:
                db.execute("UPDATE notes SET text = ? WHERE game = ?", (renamed, game))
