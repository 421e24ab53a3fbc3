"""One game in play: its journal, the referee's rulings and its follower. It has no thread of its own."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from kibitz.errors import KibitzError
from kibitz.follow import Follower, Outlook, Question, Topic
from kibitz.i18n import _, listed
from kibitz.journal import Change, Edit, Entry, Journal, JournalStep, Move, Origin, Rewind
from kibitz.rules.events import Deal
from kibitz.rules.log import read_log
from kibitz.session import games, taps
from kibitz.session.corrections import add
from kibitz.session.game import Replay
from kibitz.session.news import StaleLines
from kibitz.session.observation_log import Input
from kibitz.session.recent_rounds import FollowedRound, RecentRounds
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import GameOutcome, Mode, RoundRecord, Settings, Setup
from kibitz.storage.store import Store
from kibitz_vision.observations import CameraState, CameraStatus, Gap, Observation, Piles

SHORTEST_GAP = 6.0
"""Seconds for which the camera may be covered or lost before the turn and the counts are in doubt."""

Consultation = Callable[[Follower, Sequence[Move[Any]]], Sequence[Change] | None]


class ReplayDiffersError(KibitzError):
    """Today's rules score a stored game differently from the day it was played."""


class FollowingError(KibitzError):
    """The follower failed. The log is whole, and a new follower takes over from it."""


def _raise(error: KibitzError) -> None:
    raise error


class Match:
    """One game in play: its journal, its replay and its follower.

    Nothing becomes its state until the store has committed it.

    The app, `kibitz watch` and the benchmarks all follow a game by calling `observe`.
    """

    def __init__(
        self,
        store: Store,
        game_id: int,
        setup: Setup,
        settings: Settings,
        journal: Journal,
        replay: Replay[Any],
    ) -> None:
        self.store, self.id, self.setup, self.settings = store, game_id, setup, settings
        self.journal, self.replay, self.outcome = journal, replay, replay.outcome()
        self.rewound = True
        """Nothing has happened since an undo, a redo or the opening of the game."""
        self.follower: Follower | None = None
        self.on_failure: Callable[[FollowingError], object] = _raise
        self._stale = StaleLines()
        self._recent = RecentRounds(replay, journal)
        self._piles: Piles | None = None
        self._time = 0.0
        """Of the latest observation."""
        self._blind_since: float | None = None
        self._gap_due = False
        """Play may have gone on unseen, and the follower is to be told when the camera next reports."""
        self._unconfirmed = False
        """There has been a gap in this round, and the players have not confirmed the table since."""

    @classmethod
    def begin(
        cls, store: Store, setup: Setup, settings: Settings, steps: Sequence[JournalStep] = ()
    ) -> "Match":
        journal = Journal().then(*steps)
        replay = games.opening(setup).of(journal)
        game_id = store.create(setup, settings, replay.outcome(), time.time(), steps)
        return cls(store, game_id, setup, settings, journal, replay)

    @classmethod
    def in_memory(cls, header: Sequence[str]) -> "Match":
        """A followed game that starts from these lines of a log, and is stored nowhere."""
        text = "\n".join(header)
        edition = read_log(text).edition
        return cls.begin(Store(None), Setup(edition.game, edition.title, text), Settings(Mode.CAMERA))

    @classmethod
    def resume(cls, store: Store, game_id: int) -> "Match":
        stored = store.load_to_play(game_id)
        replay = games.opening(stored.setup).of(stored.journal)
        match = cls(store, game_id, stored.setup, stored.settings, stored.journal, replay)
        match._gap_due = True
        if told := _difference(stored.outcome, match.outcome):
            raise ReplayDiffersError(_("this Kibitz scores the game differently: {how}").format(how=told))
        return match

    @classmethod
    def copy(cls, store: Store, game_id: int) -> "Match":
        """A new game with the same log, scored by today's rules. The old one stays as it is."""
        stored = store.load(game_id)
        return cls.begin(store, stored.setup, stored.settings, stored.journal.done)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.journal.entries

    @property
    def _outlook(self) -> Outlook:
        return self.follower.outlook if self.follower else Outlook()

    @property
    def question(self) -> Question | None:
        question = self._outlook.question
        # To ask whether an uncoached player has one card left would give them away.
        secret = question and question.topic is Topic.LAST_CARD and question.player in self.settings.uncoached
        return None if secret else question

    @property
    def uncertain(self) -> bool:
        """Whether the turn and the counts are guesses, as after a gap in watching."""
        return self.follower is not None and (self._unconfirmed or self._outlook.uncertain)

    @property
    def doubtful(self) -> frozenset[str]:
        """The players whose count of cards may be wrong."""
        return frozenset(self.replay.state.players) if self.uncertain else self._outlook.doubtful

    def snapshot(self) -> Snapshot[Any]:
        """Returns the game as screens see it, but for what the session knows of the camera and the deck."""
        return Snapshot(
            id=self.id,
            kept=False,
            setup=self.setup,
            settings=self.settings,
            replay=self.replay,
            outcome=self.outcome,
            can_undo=bool(self.journal.done),
            can_redo=bool(self.journal.undone),
            rewound=self.rewound,
            question=self.question,
            camera=None,
            watching=False,
            uncertain=self.uncertain,
            doubtful=self.doubtful,
            reminder=self._outlook.reminder,
            leftovers=self._outlook.leftovers,
            unreadable=self._outlook.unreadable,
            stale=self._stale.ids,
        )

    def log(self) -> str:
        """The game log, with each line's time on the frames' clock."""
        return "\n".join([self.setup.header, *(entry.logged() for entry in self.entries), ""])

    def recent_rounds(self) -> list[FollowedRound]:
        """Returns the round in play or just scored, and then the one before, if the camera saw them."""
        return list(self._recent.rounds(self.setup.header, self.replay))[:2]

    def take(self, given: Input) -> Edit:
        """Does what a saved observation or tap did, and returns what the follower wrote because of it."""
        match given:
            case taps.TappedLine():
                return self.edit([add(given.text)])
            case taps.TappedEdit(confirms=True):
                self.confirm_table(taps.journal_changes(given.changes, self.entries))
            case taps.TappedEdit():
                return self.edit(taps.journal_changes(given.changes, self.entries))
            case taps.TappedAnswer():
                asked = self.question
                if asked and (not given.topic or (given.topic, given.player) == (asked.topic, asked.player)):
                    return self.answer(asked.id, given.answer)
            case taps.TappedUndo():
                self.undo()
            case taps.TappedRedo():
                self.redo()
            case taps.Resumed():
                self._time = given.time
                return self.note_gap()
            case _:
                return self.observe(given)
        return ()

    def observe(self, observation: Observation) -> Edit:
        """Takes in what the camera saw, and returns what that changed in the log."""
        self._time = observation.time
        edit = self.note_gap() if self._gap_due else ()
        if isinstance(observation, CameraStatus) and self._ends_long_blindness(observation):
            edit += self._tell_of_gap()
        edit += self._tell(observation)
        self._keep(observation)
        return edit

    def note_gap(self) -> Edit:
        """Tells the follower that play may have gone on unseen, as during a pause."""
        edit = self._tell_of_gap()
        self._keep(taps.Resumed(self._time))
        return edit

    def answer(self, question_id: int, answer: str) -> Edit:
        asked = self._outlook.question
        edit = self._follow(lambda follower, moves: follower.answer(moves, question_id, answer))
        if asked and asked.id == question_id and answer in asked.answers:
            self._keep(taps.TappedAnswer(self._time, answer, asked.topic, asked.player))
        return edit

    def edit(self, changes: Sequence[Change]) -> Edit:
        """Makes the players' changes, and returns any that the follower then makes."""
        tap = taps.TappedEdit(self._time, taps.line_changes(changes, self.entries))
        self._write(changes)
        edit = self._tell(None)
        self._keep(tap)
        return edit

    def confirm_table(self, changes: Sequence[Change]) -> None:
        """Makes the players' changes, after which the log agrees with the table."""
        tap = taps.TappedEdit(self._time, taps.line_changes(changes, self.entries), confirms=True)
        self._write(changes)
        self._gap_due = self._unconfirmed = False
        self._follow(lambda follower, moves: follower.confirm(moves))
        self._keep(tap)

    def undo(self) -> None:
        """Takes edits back until a line changes, since with some the follower only grew surer."""
        before = _visible(self.journal)
        while self.journal.done and _visible(self.journal) == before:
            self._commit(Rewind.UNDO)
        self._tell_of_rewind()
        self._keep(taps.TappedUndo(self._time))

    def redo(self) -> None:
        """Makes again all that one undo took back."""
        before = _visible(self.journal)
        while self.journal.undone and _visible(self.journal) in (
            before,
            _visible(self.journal.then(Rewind.REDO)),
        ):
            self._commit(Rewind.REDO)
        self._tell_of_rewind()
        self._keep(taps.TappedRedo(self._time))

    def change_settings(self, settings: Settings) -> None:
        if settings.camera != self.settings.camera:
            settings = replace(settings, seats=())  # they were marked in the other camera's picture
        self.store.save_settings(self.id, settings)
        self._gap_due |= self.follower is not None and settings.camera != self.settings.camera
        self.settings = settings
        if settings.mode is not Mode.CAMERA:
            self.follower, self._gap_due, self._unconfirmed = None, False, False

    def _keep(self, given: Input) -> None:
        self._recent.note(given, self.replay, self.journal, self._known_table)

    def _known_table(self) -> Piles | None:
        """Returns where the piles lie, with the seats that the follower has learnt if none are marked."""
        if self._piles is None:
            return None
        learnt, players = self.follower.seats if self.follower else {}, self.replay.state.players
        seats = tuple(learnt[player] for player in players) if learnt.keys() >= set(players) else ()
        return replace(self._piles, time=self._time, seats=self._piles.seats or seats)

    def _ends_long_blindness(self, status: CameraStatus) -> bool:
        """Times how long the camera sees nothing, and returns whether it is back after too long."""
        if status.state in (CameraState.COVERED, CameraState.LOST) and self._blind_since is None:
            self._blind_since = status.time
        elif status.state is CameraState.WORKING and self._blind_since is not None:
            blind_for, self._blind_since = status.time - self._blind_since, None
            return not 0 <= blind_for < SHORTEST_GAP  # a camera that is opened again may start its clock anew
        return False

    def _tell_of_gap(self) -> Edit:
        self._gap_due, self._unconfirmed = False, self.replay.game.under_way(self.replay.state)
        return self._tell(Gap(self._time)) if self._unconfirmed else ()

    def _tell(self, observation: Observation | None) -> Edit:
        edit = self._follow(lambda follower, moves: follower.update(moves, observation))
        if isinstance(observation, Piles):
            self._piles = observation
        return edit

    def _tell_of_rewind(self) -> None:
        # The follower only listens: a line of its own would make redo impossible.
        self._consult(lambda follower, moves: follower.update(moves))

    def _follow(self, consultation: Consultation) -> Edit:
        return self._write(self._consult(consultation))

    def _consult(self, consultation: Consultation) -> Sequence[Change]:
        if self.settings.mode is not Mode.CAMERA:
            return ()
        moves = [move for move in self.replay.moves if move.event is not None]
        try:
            self.follower = self.follower or self._new_follower(moves)
            return consultation(self.follower, moves) or ()
        except Exception as error:  # the game must outlive a fault in following it
            logging.getLogger(__name__).exception("following failed")
            self.follower, self._gap_due = None, True
            failure = FollowingError(
                _("following the game failed and has started again: check the last moves")
            )
            failure.__cause__ = error
            self.on_failure(failure)
            return ()

    def _new_follower(self, moves: Sequence[Move[Any]]) -> Follower:
        follower = self.replay.game.follower(self.replay.start)
        if self._piles:  # the watcher reports the piles only when they move
            follower.update(moves, self._piles)
        return follower

    def _write(self, changes: Sequence[Change]) -> Edit:
        if not changes:
            return ()
        try:
            edit = self.journal.numbered(changes, time.time())
            self._commit(edit)
        except LookupError:
            raise KibitzError(_("that line has changed meanwhile: look at the log again")) from None
        return edit

    def _commit(self, step: JournalStep) -> None:
        journal = self.journal.then(step)
        replay = self.replay.of(journal, () if isinstance(step, Rewind) else step)
        outcome = replay.outcome()
        changed = outcome if outcome != self.outcome else None
        self.store.append(self.id, self.setup, self.journal.steps, step, changed, time.time())
        dealt = any(isinstance(move.event, Deal) for move in replay.moves[len(self.replay.moves) :])
        self.journal, self.replay, self.outcome = journal, replay, outcome
        self.rewound = isinstance(step, Rewind)
        self._unconfirmed &= not dealt and replay.game.under_way(replay.state)
        if not isinstance(step, Rewind):
            self._stale.note(step, journal.entries, self._time)


def _visible(journal: Journal) -> list[tuple[str, bool]]:
    """Each line, and whether it is the players' own word."""
    return [(entry.text, entry.origin is Origin.TAPPED) for entry in journal.entries]


def _difference(stored: GameOutcome, replayed: GameOutcome) -> str:
    """The first thing that a replay would change, in words; empty if nothing."""
    for number, (then, now) in enumerate(zip_longest(stored.rounds, replayed.rounds), 1):
        if _scores(then) != _scores(now) or then.winner != now.winner:
            text = _("round {number} was {then} when it was played, and would now be {now}")
            return text.format(number=number, then=_scores(then), now=_scores(now))
    if stored.champions != replayed.champions:
        nobody = _("nobody")
        return _("{then} won it, and {now} would now").format(
            then=listed(stored.champions) or nobody, now=listed(replayed.champions) or nobody
        )
    return ""


def _scores(result: RoundRecord | None) -> str:
    return (
        ", ".join(f"{name} {score}" for name, score in result.scores.items()) if result else _("not scored")
    )
