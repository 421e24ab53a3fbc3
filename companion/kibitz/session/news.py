"""Tells the lines that are worth a remark from those that the follower wrote late, or has written again."""

from collections import deque

from kibitz.journal import Add, Edit, Entry, Origin

FRESH_FOR = 4.0
"""Seconds after a move within which a remark on it is still of use."""


class StaleLines:
    def __init__(self) -> None:
        self.ids = frozenset[int]()
        """Those of the latest entries that are no news."""
        self._written: deque[Entry] = deque(maxlen=32)

    def note(self, edit: Edit, entries: tuple[Entry, ...], now: float) -> None:
        """Takes note of an edit. `entries` are the journal's after it, and `now` is on the frames' clock."""
        present = {entry.id for entry in entries[-2 * len(self._written) :]}
        withdrawn = [entry for entry in self._written if entry.id not in present]
        added = [
            change.entry
            for change in edit
            if isinstance(change, Add) and change.entry.origin is not Origin.TAPPED
        ]
        stale = {
            entry.id
            for entry in added
            if now - entry.seen_at > FRESH_FOR or any(_is_again(entry, old) for old in withdrawn)
        }
        self._written += added
        self.ids = frozenset(entry.id for entry in self._written if entry.id in stale or entry.id in self.ids)


def _is_again(entry: Entry, old: Entry) -> bool:
    card = getattr(entry.event, "card", None)
    same = card == getattr(old.event, "card", None) if card else entry.text == old.text
    return same and abs(entry.seen_at - old.seen_at) < FRESH_FOR
