"""What a tap asks of the journal, and what that would do to the rest of the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from kibitz.journal import NEW, Add, Change, Entry, Journal, Move, Replace, Retract
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, is_wild
from kibitz.rules.events import Event
from kibitz.rules.notation import format_event
from kibitz.session.game import Replay
from kibitz.storage.records import GameOutcome


def add(line: Event | str, before: int | None = None) -> Change:
    """A tapped line, in front of the entry with the id `before` or else last."""
    return Add(_tapped(NEW, line), before)


def rewrite(entry_id: int, line: Event | str) -> Change:
    return Replace(_tapped(entry_id, line))


def remove(entry_id: int) -> Change:
    return Retract(entry_id)


def card_of(event: Any) -> Card | None:
    """The one card that the event brought face up."""
    match event:
        case ev.Play() | ev.Flip() | ev.SetTop() | ev.Recover():
            return event.card
        case ev.TurnUp(name) | ev.Use(cards=(name,)):
            return name
    return None


def with_card(event: Any, name: Card) -> Any:
    """The event with another card in place of `card_of(event)`."""
    match event:
        case ev.TurnUp():
            return ev.TurnUp(name)
        case ev.Use():
            return replace(event, cards=(name,))
        case ev.Recover():
            return replace(event, card=name)
    return replace(event, card=name, colour=event.colour if is_wild(name) else None)


def rewriting(replay: Replay[Any], move: Move[Any], event: Event) -> tuple[Change, ...]:
    """The changes that make a move this event. A colour or `stands` that only the old one needed goes too."""
    entry, name = move.entry.id, card_of(event)
    follows = next((after for one, after in pairwise(replay.moves) if one.entry.id == entry), None)
    match follows and follows.event:
        case ev.NameColour():
            needless = name is not None and not is_wild(name)
        case ev.Stands():
            needless = replay.game.apply(move.before, event)[1] is None
        case _:
            needless = False
    return (rewrite(entry, event), *([remove(follows.entry.id)] if follows and needless else []))


def _tapped(entry_id: int, line: Event | str) -> Entry:
    # A tap may rest on an old snapshot, so it goes as text, to be checked against the game as it then is.
    return Entry(entry_id, line if isinstance(line, str) else format_event(line))


@dataclass(frozen=True, slots=True)
class EditPreview:
    broken: tuple[Move[Any], ...]
    """The lines that would be fouls and are not now."""
    mended: int
    """How many of today's fouls would be fouls no more."""
    before: GameOutcome
    after: GameOutcome
    state: Any

    @property
    def harmless(self) -> bool:
        before, after = (
            (
                outcome.rounds,
                outcome.champions,
                {one.name: one.score for one in outcome.standings if one.score},
            )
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
