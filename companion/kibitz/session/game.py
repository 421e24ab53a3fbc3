"""All that the session knows of any card game, and a log replayed through it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kibitz.errors import KibitzError
from kibitz.follow import Follower
from kibitz.i18n import _
from kibitz.journal import Edit, Entry, Journal, Move, Retract, Ruling
from kibitz.rules import games
from kibitz.rules.events import Event, Stands
from kibitz.rules.notation import parse_event
from kibitz.storage.records import GameOutcome, Settings, Standing

S = TypeVar("S")


class GameAdapter(ABC, Generic[S]):
    """A game as the session plays it: pure functions over an immutable state, so any thread may call them."""

    def parse(self, state: Any, line: str) -> Event:
        """The line's event. Raises `KibitzError` if it has none."""
        event = parse_event(line, state.names)
        if event is None:
            raise KibitzError(_("the line is empty"))
        return event

    def apply(self, state: Any, event: Event) -> tuple[Any, Ruling | None]:
        after, foul = games.apply(state, event)
        return after, Ruling(foul) if foul else None

    @abstractmethod
    def outcome(self, state: S, moves: Sequence[Move[S]]) -> GameOutcome:
        """The score sheet, as history keeps it."""

    @abstractmethod
    def in_play(self, state: S) -> bool:
        """Whether there is anything for the camera to watch."""

    @abstractmethod
    def watches(self, settings: Settings) -> str:
        """What the camera looks for: a key of `kibitz_vision.tracking.WATCHERS`."""

    @abstractmethod
    def follower(self, start: S) -> Follower:
        """A new follower for the game that starts in this state."""

    def letting_stand(self, state: S, play: Event) -> tuple[list[Event], list[Event]]:
        """Returns the lines to go before a foul play and after it, so that it counts."""
        return [], [Stands()]

    def round_of(self, state: S) -> tuple[int, bool]:
        """Returns the latest round's number, and whether it is scored with another to come."""
        return 1, False

    def under_way(self, state: S) -> bool:
        """Whether a gap in watching could hide moves for good. Never so where every card lies face up."""
        return False


def standings(
    state: games.AnyState, wins: Mapping[str, int], moves: Sequence[Move[Any]]
) -> tuple[Standing, ...]:
    """Returns each player's score, rounds won and fouls, and whether the referee names them a winner."""
    fouls = Counter(getattr(move.event, "player", None) for move in moves if move.foul)
    champions = games.champions(state)
    return tuple(
        Standing(name, score, wins.get(name, 0), fouls[name], won=name in champions)
        for name, score in state.scores().items()
    )


@dataclass(frozen=True, slots=True, eq=False)
class Replay(Generic[S]):
    """A game's entries, each with the referee's ruling and the states before and after it."""

    game: GameAdapter[S]
    start: S
    moves: tuple[Move[S], ...] = ()

    @property
    def state(self) -> S:
        return self.moves[-1].after if self.moves else self.start

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(move.entry for move in self.moves)

    def outcome(self) -> GameOutcome:
        return self.game.outcome(self.state, self.moves)

    def of(self, journal: Journal, edit: Edit = ()) -> "Replay[S]":
        """The same game with this journal, played again from the first entry that differs.

        The events in `edit`, the journal's last step, are used as they are. Any other line is read anew, as
        it would be from the store, since an edit may have removed a player or a card that it names.
        """
        typed = {change.entry.id: change.entry.event for change in edit if not isinstance(change, Retract)}
        moves = []
        for move, entry in zip(self.moves, journal.entries, strict=False):
            if move.entry is not entry:
                break
            moves.append(move)
        state = moves[-1].after if moves else self.start
        for entry in journal.entries[len(moves) :]:
            try:
                event = typed.get(entry.id) or self.game.parse(state, entry.text)
            except KibitzError as error:
                moves.append(Move(entry, None, state, state, Ruling(str(error))))
                continue
            after, foul = self.game.apply(state, event)
            moves.append(Move(entry, event, state, after, foul))
            state = after
        return Replay(self.game, self.start, tuple(moves))
