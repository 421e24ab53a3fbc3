"""The one thread that owns the store, the game and its follower. Taps and sightings queue up for it."""

import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.journal import Change, Edit, Journal
from kibitz.rules.events import Event
from kibitz.session.camera import CameraController, Opener, load_recogniser, open_camera
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.session.recent_rounds import FollowedRound
from kibitz.session.snapshot import Snapshot
from kibitz.storage.own_files import sweep_after_kills
from kibitz.storage.records import Mode, Settings, Setup
from kibitz.storage.store import Store
from kibitz.teaching.glimpses import Glimpse
from kibitz.teaching.learner import DeckLearner
from kibitz.teaching.lessons import cards_of
from kibitz_vision.observations import CameraStatus, Observation
from kibitz_vision.sightings import Point

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import TaughtDeck
    from kibitz_vision.recogniser import Recogniser

T = TypeVar("T")


__all__ = ["Session", "Snapshot", "StaleError"]

REPEAT_AFTER = 60.0
"""Seconds before the same failure is shown again."""

Subscriber = Callable[[Snapshot[Any] | None], object]


class StaleError(KibitzError):
    """A tap was made on a snapshot whose log has changed since."""


class Session:
    """The thread that owns the open game and the store.

    No method waits but `close`. Each gives a future, which holds any `KibitzError`.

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
        self.camera = CameraController(opener, recogniser, self._observe)
        self._publish = publish
        self._listeners: list[Subscriber] = []
        self._thread = ThreadPoolExecutor(1, "session")
        self._store: Store | None = None
        self._match: Match | None = None
        self._learner = DeckLearner("", self._complain)
        self._borrowed = ""
        self._paused = False
        self._last: Snapshot[Any] | None = None
        self._complained: dict[str, float] = {}
        if path:
            self._unattended(lambda: sweep_after_kills(path))

    def subscribe(self, listener: Subscriber) -> Callable[[], object]:
        """Calls the listener on the session's thread with the snapshot of now and each later one.

        It gets None while no game is open. Returns the function that ends the calls.
        """

        def join() -> None:
            self._listeners.append(listener)
            listener(self._last)

        self._unattended(join)
        return lambda: self._unattended(lambda: self._listeners.remove(listener))

    def stored(self, use: Callable[[Store], T]) -> "Future[T]":
        """Runs something on the store: the history, a preference, an export."""
        return self._thread.submit(lambda: use(self._opened()))

    def begin(
        self, setup: Setup, settings: Settings, lines: Sequence[str] = (), keep: bool = True
    ) -> "Future[None]":
        def match() -> Match:
            steps = [Journal().numbered(map(add, lines), time.time())] if lines else []
            return Match.begin(self._opened() if keep else Store(None), setup, settings, steps)

        return self._play(match)

    def resume(self, game_id: int) -> "Future[None]":
        return self._play(lambda: Match.resume(self._opened(), game_id))

    def resume_copy(self, game_id: int) -> "Future[None]":
        return self._play(lambda: Match.copy(self._opened(), game_id))

    def leave(self) -> "Future[None]":
        return self._play(lambda: None)

    def edit(self, changes: Sequence[Change], seen: Snapshot[Any] | None = None) -> "Future[None]":
        """Makes the players' changes to the log.

        With `seen`, as for undo and redo, fails with `StaleError` if the log has since changed.
        """
        return self._change(lambda match: match.edit(changes), seen)

    def undo(self, seen: Snapshot[Any] | None = None) -> "Future[None]":
        return self._change(Match.undo, seen)

    def redo(self, seen: Snapshot[Any] | None = None) -> "Future[None]":
        return self._change(Match.redo, seen)

    def confirm_table(self, events: Sequence[Event], seen: Snapshot[Any] | None = None) -> "Future[None]":
        """Logs any corrections, after which the players say that the turn and the counts are right."""
        return self._change(lambda match: match.confirm_table([add(event) for event in events]), seen)

    def change_settings(self, settings: Settings) -> "Future[None]":
        return self._change(lambda match: match.change_settings(settings))

    def answer(self, question_id: int, answer: str) -> "Future[None]":
        return self._change(lambda match: match.answer(question_id, answer))

    def recent_rounds(self) -> "Future[list[FollowedRound]]":
        """The open game's latest round and the one before, as far as the camera saw them."""
        return self._thread.submit(lambda: self._match.recent_rounds() if self._match else [])

    def taught_deck(self) -> "Future[TaughtDeck]":
        """All that has been taught of the open game's cards."""
        return self._thread.submit(lambda: self._learner.deck)

    def change_deck(self, name: str, change: Callable[["TaughtDeck"], "TaughtDeck"]) -> "Future[TaughtDeck]":
        """Changes the deck that is stored under an edition's name, and gives it as it then is."""
        return self._act(lambda: self._learner.change(name, change))

    def pause(self, paused: bool) -> "Future[None]":
        def run() -> None:
            resumed, self._paused = self._paused and not paused, paused
            if resumed and self._match:
                self._match.note_gap()

        return self._act(run)

    def borrow_camera(self, source: str) -> "Future[None]":
        """Opens a camera for aiming or a scan, and stops watching the game. An empty source gives it back."""
        return self._act(lambda: setattr(self, "_borrowed", source))

    def idle(self) -> "Future[None]":
        """A future that is done once everything queued before it is."""
        return self._thread.submit(lambda: None)

    def close(self) -> None:
        self.leave()
        self._thread.submit(self._close)
        self._thread.shutdown()

    def _backup_failed(self, error: KibitzError) -> None:
        self._unattended(lambda: self._complain(error))

    # Everything below runs on the session's thread.

    def _close(self) -> None:
        self.camera.close()
        if self._store:
            self._store.close()

    def _opened(self) -> Store:
        self._store = self._store or Store(self.path, on_failure=self._backup_failed)
        return self._store

    def _act(self, action: Callable[[], T]) -> "Future[T]":
        return self._thread.submit(self._run, action)

    def _run(self, action: Callable[[], T]) -> T:
        try:
            return action()
        finally:
            self._settle()

    def _unattended(self, action: Callable[[], object]) -> None:
        """Queues something whose future nobody will read, so that its failure is shown instead."""

        def run() -> None:
            try:
                action()
            except Exception as error:
                logging.getLogger(__name__).exception("the session failed")
                text = _("something went wrong, but the game goes on: {error}").format(error=repr(error))
                self._complain(error if isinstance(error, KibitzError) else KibitzError(text))

        with suppress(RuntimeError):  # the session has closed
            self._thread.submit(run)

    def _complain(self, error: KibitzError) -> None:
        now = time.monotonic()
        if now - self._complained.get(str(error), -math.inf) > REPEAT_AFTER:
            self._complained[str(error)] = now
            self._publish(error)

    def _play(self, find: Callable[[], Match | None]) -> "Future[None]":
        def switch() -> None:
            match = find()
            if self._match and self._match.store is not self._store:
                self._match.store.close()
            if match:
                match.on_failure = self._complain
            deck_name = match.replay.state.edition.name if match and match.store.path else ""
            self._match, self._learner = match, DeckLearner(deck_name, self._complain)
            self._borrowed, self._paused = "", False

        return self._act(switch)

    def _change(
        self, change: Callable[[Match], Edit | None], seen: Snapshot[Any] | None = None
    ) -> "Future[None]":
        """Queues a change to the match. `change` returns what the follower wrote because of it."""

        def run() -> None:
            match = self._match
            if seen and (match is None or not _is_current(seen, match)):
                raise StaleError(_("the game has moved on: look again"))
            if match:
                self._learner.wrote(change(match) or ())

        return self._act(run)

    def _observe(self, generation: int, observation: Observation, glimpses: Mapping[float, Glimpse]) -> None:
        """Queues an observation. It is called on the watcher's thread."""

        def run() -> None:
            if generation != self.camera.generation:
                return
            if isinstance(observation, CameraStatus):
                self.camera.status = observation
            if self._match:
                self._learner.notice(glimpses)
                self._learner.wrote(self._match.observe(observation))

        self._unattended(lambda: self._run(run))

    def _settle(self) -> None:
        """Brings the deck, the camera and the screens into line with the game."""
        match = self._match
        learnt = self._learner.review(match.replay.moves) if match else ""
        following = match is not None and match.settings.mode is Mode.CAMERA
        source = self._borrowed or (match.settings.camera if match and following else "")
        in_play = match is not None and following and match.replay.game.in_play(match.replay.state)
        sight = match.replay.game.watches(match.settings) if match else "piles"
        cards = cards_of(match.replay.state.edition) if match and source else ()
        self.camera.use(self._learner.deck if source else None, cards)
        seats = _marked_seats(match) if match else ()
        self.camera.point(source, in_play and not self._borrowed and not self._paused, sight, seats)
        snapshot = self._snapshot(match, learnt) if match else None
        if snapshot != self._last:
            self._last = snapshot
            if snapshot:
                self._publish(snapshot)
            for listener in self._listeners:
                listener(snapshot)

    def _snapshot(self, match: Match, learnt: str) -> Snapshot[Any]:
        return replace(
            match.snapshot(),
            kept=match.store is self._store,
            camera=self.camera.status,
            watching=self.camera.watching,
            taught=frozenset(self._learner.deck.cards if self.camera.source else ()),
            learnt=learnt,
            glimpses=self._learner.glimpses,
        )


def _marked_seats(match: Match) -> tuple[Point, ...]:
    """Each player's place in the picture, in their order; none if anybody has no mark, as after a join."""
    marks, players = dict(match.settings.seats), match.replay.state.players
    return tuple(marks[player] for player in players) if marks.keys() >= set(players) else ()


def _is_current(seen: Snapshot[Any], match: Match) -> bool:
    return seen.id == match.id and [entry.text for entry in seen.replay.entries] == match.journal.lines
