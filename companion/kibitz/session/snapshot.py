"""The open game as screens see it: one immutable value for each change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Generic, TypeVar

from kibitz.follow import Question, Reminder
from kibitz.journal import Move
from kibitz.rules.cards import Card
from kibitz.session.game import Replay
from kibitz.storage.records import GameOutcome, Settings, Setup
from kibitz.teaching.glimpses import Glimpse
from kibitz_vision.observations import CameraStatus

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Snapshot(Generic[S]):
    """The game as last committed."""

    id: int
    kept: bool
    """False for a game that is in no history, such as the demo."""
    setup: Setup
    settings: Settings
    replay: Replay[S]
    outcome: GameOutcome
    can_undo: bool
    can_redo: bool
    rewound: bool
    """Whether it came of an undo, a redo or opening the game, so that nothing in it is news."""
    question: Question | None
    camera: CameraStatus | None
    watching: bool
    uncertain: bool = False
    """The turn and the counts are guesses, until `Session.confirm_table` is called or the round ends."""
    doubtful: frozenset[str] = frozenset()
    """The players whose count may be wrong."""
    reminder: Reminder | None = None
    """The last player whom the camera saw come down to one card, for sure or perhaps."""
    leftovers: tuple[Card, ...] = ()
    """The losers' cards that the camera has read so far, while the round is still to be scored."""
    unreadable: bool = False
    """Whether those cards cannot be scored as they lie."""
    stale: frozenset[int] = frozenset()
    """The ids of entries that the camera wrote too late for a remark, or had written before."""
    taught: frozenset[Card] = frozenset()
    """The cards that have been taught for this edition, while a camera is open."""
    learnt: Card = ""
    """The card that this very change has taught the recogniser, if any."""
    glimpses: Mapping[int, Glimpse] = field(default_factory=dict, compare=False)
    """The pictures of played cards, by their entries' ids."""

    @property
    def state(self) -> S:
        return self.replay.state

    def news_since(self, before: "Snapshot[S]") -> Sequence[Move[S]]:
        """The moves that have just happened. A rewritten line counts only if that has made it a foul."""
        known = {move.entry.id: move.foul for move in before.replay.moves}

        def is_news(move: Move[S]) -> bool:
            return move.entry.id not in known or bool(move.foul and not known[move.entry.id])

        new = [] if self.rewound else list(takewhile(is_news, reversed(self.replay.moves)))
        return [move for move in reversed(new) if move.foul or move.entry.id not in self.stale]
