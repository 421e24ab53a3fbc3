"""Works out the changes that bring the journal into line with a follower's best hypothesis."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kibitz.journal import NEW, Add, Change, Entry, Move, Origin, Replace, Retract
from kibitz.rules import games

RUNNERS_UP = 3


class Reconciler:
    """Remembers what the journal should hold: settled lines, then entries that are open to revision.

    An open entry with an id is the players', and stays as it is. The follower's own have the id `NEW`.
    """

    def __init__(self, start: Any) -> None:
        self.state = self._start = start
        """The game after the settled lines."""
        self.open: list[Entry] = []
        self._settled: list[str] = []

    def added(self, moves: Sequence[Move[Any]]) -> Sequence[Move[Any]] | None:
        """The moves that the players have added at the end; None if they have changed an earlier one."""
        expected = self._settled + [entry.text for entry in self.open]
        if [move.entry.text for move in moves[: len(expected)]] != expected:
            return None
        pairs = zip(self.open, moves[len(self._settled) :], strict=False)
        confirmed = any(
            own.id == NEW and own.origin is not Origin.TAPPED and move.entry.origin is Origin.TAPPED
            for own, move in pairs
        )
        return None if confirmed else moves[len(expected) :]

    def adopt(self, move: Move[Any]) -> None:
        """Takes note of a move that the players added, and leaves the lines before it open."""
        self.open.append(move.entry)

    def settle(self, moves: Sequence[Move[Any]]) -> None:
        """Takes the journal for the truth."""
        self.state = moves[-1].after if moves else self._start
        self._settled, self.open = [move.entry.text for move in moves], []

    def settle_open(self) -> None:
        """Takes what was last published for the truth."""
        for entry in self.open:
            assert entry.event is not None
            self.state = games.apply(self.state, entry.event)[0]
        self._settled, self.open = self._settled + [entry.text for entry in self.open], []

    def publish(self, moves: Sequence[Move[Any]], wanted: Sequence[Entry]) -> list[Change]:
        """The changes that turn the open entries into the wanted ones, which hold all of the players'."""
        theirs = {entry.id: entry.text for entry in self.open}
        old, ids = self.open, [move.entry.id for move in moves[len(self._settled) :]]
        self.open = [entry if entry.id == NEW else replace(entry, text=theirs[entry.id]) for entry in wanted]
        changes: list[Change] = []
        at = 0
        for entry, place in zip(self.open, _counterparts(old, self.open), strict=True):
            if place is None:
                changes.append(Add(entry, ids[at] if at < len(ids) else None))
                continue
            changes += map(Retract, ids[at:place])
            if entry.id == NEW and _gist(entry) != _gist(old[place]):
                changes.append(Replace(replace(entry, id=ids[place])))
            at = place + 1
        return changes + [Retract(entry_id) for entry_id in ids[at:]]


def _counterparts(old: Sequence[Entry], new: Sequence[Entry]) -> list[int | None]:
    """For each new entry, the place of the old one that it continues, if any. The places only go up.

    An entry keeps its id while it is about the same moment, so that a revision is not taken for news.
    """
    places: list[int | None] = []
    at = 0
    for entry in new:
        end = next((n for n in range(at, len(old)) if old[n].id != NEW), len(old))
        if entry.id != NEW:
            place: int | None = end
        else:
            alike = [
                n
                for n in range(at, end)
                if old[n].seen_at == entry.seen_at and type(old[n].event) is type(entry.event)
            ]
            place = next((n for n in alike if old[n].event == entry.event), alike[0] if alike else None)
        places.append(place)
        at = at if place is None else place + 1
    return places


def _gist(entry: Entry) -> object:
    # Runners-up shuffle with every look; only a new first among them is worth a change.
    return entry.event, entry.origin, entry.runners_up[:1]
