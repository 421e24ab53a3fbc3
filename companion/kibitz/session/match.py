"""One stored game in play. Nothing becomes its state until the store has committed it."""

import time
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.journal import Journal, JournalStep, Rewind
from kibitz.session.corrections import to_edit
from kibitz.session.game import Replay, game_named
from kibitz.storage.records import Outcome, RoundRecord, Settings, Setup
from kibitz.storage.store import Store


class ReplayDiffersError(KibitzError):
    """Today's rules score a stored game differently from the day it was played."""


def _replay(setup: Setup, journal: Journal) -> Replay[Any]:
    game = game_named(setup.game)
    return Replay(game, game.start(setup.header)).of(journal.entries)


def _told(result: RoundRecord | None) -> str:
    return ", ".join(f"{name} {score}" for name, score in result.scores.items()) if result else "not scored"


def difference(stored: Outcome, replayed: Outcome) -> str:
    """The first thing that a replay would change, in words; empty if nothing."""
    for number, (then, now) in enumerate(zip_longest(stored.rounds, replayed.rounds), 1):
        if _told(then) != _told(now) or then.winner != now.winner:
            return f"round {number} was {_told(then)} when it was played, and would now be {_told(now)}"
    if stored.winner != replayed.winner:
        return f"{stored.winner or 'nobody'} won it, and {replayed.winner or 'nobody'} would now"
    return ""


class Match:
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

    @classmethod
    def begin(
        cls, store: Store, setup: Setup, settings: Settings, steps: Sequence[JournalStep] = ()
    ) -> "Match":
        journal = Journal().then(*steps)
        replay = _replay(setup, journal)
        game_id = store.create(setup, settings, replay.outcome(), time.time(), steps)
        return cls(store, game_id, setup, settings, journal, replay)

    @classmethod
    def resume(cls, store: Store, game_id: int) -> "Match":
        stored = store.load(game_id)
        replay = _replay(stored.setup, stored.journal)
        match = cls(store, game_id, stored.setup, stored.settings, stored.journal, replay)
        if told := difference(stored.outcome, match.outcome):
            raise ReplayDiffersError(f"this Kibitz scores the game differently: {told}")
        return match

    @classmethod
    def copy(cls, store: Store, game_id: int) -> "Match":
        """A new game with the same log, scored by today's rules. The old one stays as it is."""
        stored = store.load(game_id)
        return cls.begin(store, stored.setup, stored.settings, stored.journal.done)

    def edit(self, asked: Sequence[follow.Edit]) -> None:
        if not asked:
            return
        try:
            self._take(to_edit(self.journal, asked, time.time()))
        except LookupError:
            raise KibitzError("that line has changed meanwhile: look at the log again") from None

    def undo(self) -> None:
        if self.journal.done:
            self._take(Rewind.UNDO)

    def redo(self) -> None:
        if self.journal.undone:
            self._take(Rewind.REDO)

    def change_settings(self, settings: Settings) -> None:
        self.store.save_settings(self.id, settings)
        self.settings = settings

    def _take(self, step: JournalStep) -> None:
        journal = self.journal.then(step)
        replay = self.replay.of(journal.entries)
        outcome = replay.outcome()
        changed = outcome if outcome != self.outcome else None
        self.store.append(self.id, self.journal.steps, step, changed, time.time())
        self.journal, self.replay, self.outcome = journal, replay, outcome
