"""What a tap asks of the journal, and what that would do to the rest of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.journal import NEW, Add, Change, Entry, Journal, Move, Replace, Retract
from kibitz.rules.events import Event
from kibitz.rules.notation import format_event
from kibitz.session.game import Replay
from kibitz.storage.records import Outcome


def add(line: Event | str, before: int | None = None) -> Change:
    """A tapped line, in front of the entry with the id `before` or else last."""
    return Add(_tapped(NEW, line), before)


def rewrite(entry_id: int, line: Event | str) -> Change:
    return Replace(_tapped(entry_id, line))


def remove(entry_id: int) -> Change:
    return Retract(entry_id)


def _tapped(entry_id: int, line: Event | str) -> Entry:
    # A tap may rest on an old snapshot, so it goes as text, to be checked against the game as it then is.
    return Entry(entry_id, line if isinstance(line, str) else format_event(line))


@dataclass(frozen=True, slots=True)
class EditPreview:
    broken: tuple[Move[Any], ...]
    """The lines that would be fouls and are not now."""
    mended: int
    """How many of today's fouls would be fouls no more."""
    before: Outcome
    after: Outcome
    state: Any

    @property
    def harmless(self) -> bool:
        before, after = (
            (outcome.rounds, outcome.winner, {one.name: one.score for one in outcome.standings if one.score})
            for outcome in (self.before, self.after)
        )
        return not self.broken and before == after


def preview(replay: Replay[Any], asked: Sequence[Change]) -> EditPreview:
    """What these changes would do to the game. Raises `LookupError` if a line that they name has gone."""
    entries = replay.entries
    journal = Journal(entries, next_id=max((entry.id for entry in entries), default=0) + 1)
    changed = replay.of(journal.then(journal.numbered(asked, 0.0)))
    old = {move.entry.id for move in replay.moves if move.foul}
    new = {move.entry.id: move for move in changed.moves if move.foul}
    broken = tuple(move for entry_id, move in new.items() if entry_id not in old)
    return EditPreview(broken, len(old - new.keys()), replay.outcome(), changed.outcome(), changed.state)
