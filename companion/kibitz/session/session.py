"""The one thread that owns the store, the game and its follower. Taps and sightings queue up for it."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.journal import Journal
from kibitz.session.camera import CameraController, Opener, load_recogniser, open_camera
from kibitz.session.corrections import add, to_edit
from kibitz.session.game import Follower, Move, Replay, S
from kibitz.session.match import Match
from kibitz.storage.records import Mode, Outcome, Settings, Setup
from kibitz.storage.store import Store
from kibitz.teaching.learner import DeckLearner
from kibitz_vision.observations import CameraStatus, Observation

if TYPE_CHECKING:
    from kibitz_vision.recogniser import Recogniser

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Snapshot(Generic[S]):
    """The game as last committed."""

    id: int
    kept: bool
    """False for a game that is in no history, such as the demo."""
    setup: Setup
    settings: Settings
    replay: Replay[S]
    outcome: Outcome
    can_undo: bool
    can_redo: bool
    rewound: bool
    """It came of an undo, a redo or opening the game, so nothing in it has just happened."""
    question: follow.Question | None
    camera: CameraStatus | None
    watching: bool

    @property
    def state(self) -> S:
        return self.replay.state

    def news_since(self, before: "Snapshot[S]") -> Sequence[Move[S]]:
        """The moves that have just happened. A rewritten line counts only if that has made it a foul."""
        known = {move.entry.id: move.foul for move in before.replay.moves}

        def is_news(move: Move[S]) -> bool:
            return move.entry.id not in known or bool(move.foul and not known[move.entry.id])

        return [] if self.rewound else list(takewhile(is_news, reversed(self.replay.moves)))[::-1]


class Session:
    """No method waits but `close`. Each gives a future, which holds any `KibitzError`.

    `publish` is called on the session's thread with each snapshot, and with errors that no tap caused.
    """

    def __init__(
        self,
        path: Path | None,
        publish: Callable[[Snapshot[Any] | KibitzError], object],
        opener: Opener = open_camera,
        recogniser: Callable[[], "Recogniser"] = load_recogniser,
    ) -> None:
        self.path = path
        self.learner = DeckLearner(recogniser, publish)
        self.camera = CameraController(opener, self.learner.recogniser)
        self._publish = publish
        self._thread = ThreadPoolExecutor(1, "session")
        self._store: Store | None = None
        self._match: Match | None = None
        self._follower: Follower | None = None
        self._borrowed = ""
        self._paused = False
        self._rewound = True
        self._last: Snapshot[Any] | None = None

    def stored(self, use: Callable[[Store], T]) -> "Future[T]":
        """Runs something on the store: the history, a preference, an export."""
        return self._thread.submit(lambda: use(self._opened()))

    def begin(
        self, setup: Setup, settings: Settings, lines: Sequence[str] = (), keep: bool = True
    ) -> "Future[None]":
        def match() -> Match:
            steps = [to_edit(Journal(), [add(line) for line in lines], time.time())] if lines else []
            return Match.begin(self._opened() if keep else Store(None), setup, settings, steps)

        return self._play(match)

    def resume(self, game_id: int) -> "Future[None]":
        return self._play(lambda: Match.resume(self._opened(), game_id))

    def resume_copy(self, game_id: int) -> "Future[None]":
        return self._play(lambda: Match.copy(self._opened(), game_id))

    def leave(self) -> "Future[None]":
        return self._play(lambda: None)

    def edit(self, asked: Sequence[follow.Edit]) -> "Future[None]":
        return self._change(lambda match: match.edit(asked))

    def undo(self) -> "Future[None]":
        return self._change(Match.undo, rewinds=True)

    def redo(self) -> "Future[None]":
        return self._change(Match.redo, rewinds=True)

    def change_settings(self, settings: Settings) -> "Future[None]":
        return self._change(lambda match: match.change_settings(settings))

    def answer(self, question_id: int, answer: str) -> "Future[None]":
        return self._act(
            lambda: self._follow(lambda follower, entries: follower.answer(entries, question_id, answer))
        )

    def pause(self, paused: bool) -> "Future[None]":
        return self._act(lambda: setattr(self, "_paused", paused))

    def borrow_camera(self, source: str) -> "Future[None]":
        """Opens a camera for aiming or a scan, and stops watching the game. An empty source gives it back."""
        return self._act(lambda: setattr(self, "_borrowed", source))

    def idle(self) -> "Future[None]":
        """Done when everything asked before it is."""
        return self._thread.submit(lambda: None)

    def close(self) -> None:
        self.leave()
        self._thread.submit(self._close)
        self._thread.shutdown()

    # Everything below runs on the session's thread.

    def _close(self) -> None:
        self.camera.close()
        if self._store:
            self._store.close()

    def _opened(self) -> Store:
        self._store = self._store or Store(self.path)
        return self._store

    def _act(self, action: Callable[[], object]) -> "Future[None]":
        def run() -> None:
            try:
                action()
            finally:
                self._settle()

        return self._thread.submit(run)

    def _play(self, find: Callable[[], Match | None]) -> "Future[None]":
        def switch() -> None:
            match = find()
            if self._match and self._match.store is not self._store:
                self._match.store.close()
            self._match, self._follower, self._last = match, None, None
            self._borrowed, self._paused, self._rewound = "", False, True

        return self._act(switch)

    def _change(self, change: Callable[[Match], None], rewinds: bool = False) -> "Future[None]":
        def run() -> None:
            if self._match:
                change(self._match)
                self._rewound = rewinds
                self._follow(lambda follower, entries: follower.update(entries), act=not rewinds)

        return self._act(run)

    def _observe(self, source: str, observation: Observation) -> None:
        self.learner.notice(observation)

        def run() -> None:
            if source != self.camera.source:
                return
            if isinstance(observation, CameraStatus):
                self.camera.status = observation
            try:
                self._follow(lambda follower, entries: follower.update(entries, observation))
            except KibitzError as error:
                self._publish(error)

        with suppress(RuntimeError):  # the session has closed
            self._act(run)

    def _follow(
        self, consult: Callable[[Follower, Sequence[follow.Entry]], list[follow.Edit]], act: bool = True
    ) -> None:
        match = self._match
        if match is None or match.settings.mode is not Mode.CAMERA:
            self._follower = None
            return
        try:
            self._follower = self._follower or match.replay.game.follower(match.setup.header)
            readable = [move.entry for move in match.replay.moves if move.event is not None]
            edits = consult(self._follower, readable)
        except Exception:  # the game must outlive a fault in following it; a new follower takes over
            logging.getLogger(__name__).exception("following failed")
            self._follower = None
            return
        # After an undo the follower only listens: a line of its own would make redo impossible.
        if edits and act:
            match.edit(edits)
            self.learner.wrote(edits, match)
            self._rewound = False

    def _settle(self) -> None:
        match = self._match
        following = match is not None and match.settings.mode is Mode.CAMERA
        source = self._borrowed or (match.settings.camera if match and following else "")
        in_play = match is not None and following and match.replay.game.in_play(match.replay.state)
        sight = match.replay.game.watches(match.settings) if match else "piles"
        self.learner.review(match)
        self.camera.point(source, in_play and not self._borrowed and not self._paused, self._observe, sight)
        if match is None:
            return
        snapshot = Snapshot(
            match.id,
            match.store is self._store,
            match.setup,
            match.settings,
            match.replay,
            match.outcome,
            bool(match.journal.done),
            bool(match.journal.undone),
            self._rewound,
            self._follower.question if self._follower else None,
            self.camera.status,
            self.camera.watching,
        )
        if snapshot != self._last:
            self._last = snapshot
            self._publish(snapshot)
