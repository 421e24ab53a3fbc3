"""All that the session knows of any card game, and a log replayed through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, Protocol, TypeVar

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.journal import Entry
from kibitz.storage.records import Outcome, Settings
from kibitz_vision.observations import Observation

S = TypeVar("S")

GAMES = {"uno": "kibitz.session.uno", "something-wild": "kibitz.session.something_wild"}
"""Each module has a `GAME`. It is imported when first played."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """Why a line does not count."""

    code: str
    message: str
    allowed_by: str | None = None
    """The house rule that would allow it."""


@dataclass(frozen=True, slots=True)
class Move(Generic[S]):
    entry: Entry
    event: Any
    """None for a line that an edit has left unreadable, such as one by a player who no longer joins."""
    before: S
    after: S
    foul: Ruling | None = None


class Follower(Protocol):
    @property
    def question(self) -> follow.Question | None: ...

    def update(
        self, journal: Sequence[follow.Entry], observation: Observation | None = None
    ) -> list[follow.Edit]: ...

    def answer(self, journal: Sequence[follow.Entry], question_id: int, answer: str) -> list[follow.Edit]: ...


class Game(Protocol[S]):
    """Pure functions over an immutable state, so any thread may call them."""

    def start(self, header: str) -> S: ...

    def parse(self, state: S, line: str) -> Any:
        """The line's event, or raises `KibitzError`."""

    def apply(self, state: S, event: Any) -> tuple[S, Ruling | None]: ...

    def view(self, state: S, moves: Sequence[Move[S]]) -> Outcome:
        """The score sheet, as history keeps it."""

    def in_play(self, state: S) -> bool:
        """Whether there is anything for the camera to watch."""

    def watches(self, settings: Settings) -> str:
        """What the camera looks for: a key of `kibitz_vision.tracking.WATCHERS`."""

    def follower(self, header: str) -> Follower: ...


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise KibitzError(f"this Kibitz cannot play {name}: update it")
    game: Game[Any] = import_module(GAMES[name]).GAME
    return game


@dataclass(frozen=True, slots=True, eq=False)
class Replay(Generic[S]):
    game: Game[S]
    start: S
    moves: tuple[Move[S], ...] = ()

    @property
    def state(self) -> S:
        return self.moves[-1].after if self.moves else self.start

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(move.entry for move in self.moves)

    def outcome(self) -> Outcome:
        return self.game.view(self.state, self.moves)

    def of(self, entries: Sequence[Entry]) -> "Replay[S]":
        """The same game with another log. Only what follows the first difference is played again."""
        moves = []
        for move, entry in zip(self.moves, entries, strict=False):
            if move.entry is not entry:
                break
            moves.append(move)
        state = moves[-1].after if moves else self.start
        for entry in entries[len(moves) :]:
            try:
                event = self.game.parse(state, entry.text)
            except KibitzError as error:
                moves.append(Move(entry, None, state, state, Ruling("unreadable", str(error))))
                continue
            after, foul = self.game.apply(state, event)
            moves.append(Move(entry, event, state, after, foul))
            state = after
        return Replay(self.game, self.start, tuple(moves))
