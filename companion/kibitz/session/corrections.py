"""What a tap asks of the journal, and what that would do to the rest of the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from kibitz import follow
from kibitz.journal import Add, Change, Edit, Entry, Journal, Replace, Retract
from kibitz.session.game import Move, Replay
from kibitz.storage.records import Outcome


def add(text: str, before: int | None = None) -> follow.Edit:
    return follow.Add(follow.Line(text, follow.Origin.TAPPED, 0.0), before)


def rewrite(entry_id: int, text: str) -> follow.Edit:
    return follow.Replace(entry_id, follow.Line(text, follow.Origin.TAPPED, 0.0))


def remove(entry_id: int) -> follow.Edit:
    return follow.Retract(entry_id)


def to_edit(journal: Journal, asked: Sequence[follow.Edit], now: float) -> Edit:
    """Gives new lines their ids and the time. A rewritten line keeps both."""
    known = {entry.id: entry for entry in journal.entries}
    changes: list[Change] = []
    next_id = journal.next_id
    for edit in asked:
        match edit:
            case follow.Add(line, before):
                changes.append(Add(Entry(next_id, line.text, line.origin, now, line.runners_up), before))
                next_id += 1
            case follow.Replace(entry_id, line):
                old = known[entry_id]
                runners_up = line.runners_up or old.runners_up
                changes.append(
                    Replace(replace(old, text=line.text, origin=line.origin, runners_up=runners_up))
                )
            case follow.Retract(entry_id):
                changes.append(Retract(entry_id))
    return tuple(changes)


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


def preview(replay: Replay[Any], asked: Sequence[follow.Edit]) -> EditPreview:
    """Raises `LookupError` if a line that it names has gone."""
    entries = replay.entries
    journal = Journal(entries, next_id=max((entry.id for entry in entries), default=0) + 1)
    changed = replay.of(journal.then(to_edit(journal, asked, 0.0)).entries)
    old = {move.entry.id for move in replay.moves if move.foul}
    new = {move.entry.id: move for move in changed.moves if move.foul}
    broken = tuple(move for entry_id, move in new.items() if entry_id not in old)
    return EditPreview(broken, len(old - new.keys()), replay.outcome(), changed.outcome(), changed.state)
