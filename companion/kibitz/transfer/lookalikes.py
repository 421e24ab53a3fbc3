"""Knows a game by its moves, where a log that was typed, or exported long ago, gave it no identity."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from kibitz.journal import Entry, Journal
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.log import read_log
from kibitz.rules.notation import format_event
from kibitz.session import games
from kibitz.storage.identity import Identity, digest
from kibitz.storage.records import GameOutcome, Setup
from kibitz.storage.store import Store, StoredGame

UNMISTAKABLE_LINES, UNMISTAKABLE_DETAILS = 10, 3
"""Two games are not alike by chance in so many lines, or in so many different cards and scores."""
BY_MOVES = {"log": 1}
"""The revision of a game that came with no identity, until it is played on."""


def identity_by_moves(setup: Setup, entries: Sequence[Entry], started: float) -> Identity:
    """Returns the identity that any device gives the game in the same file."""
    moves = _moves(setup, entries)
    when = None if moves.unmistakable else int(started)
    return Identity(digest(setup.title, moves.lines, when), BY_MOVES)


def _is_by_moves(identity: Identity) -> bool:
    return identity.revision == BY_MOVES


class Lookalikes:
    """Finds the stored game that an incoming one is, where one of the two came with no identity."""

    def __init__(self, store: Store) -> None:
        self._store = store
        with store.transaction() as db:
            self._imported = set(
                db.execute(
                    "SELECT title, name, score FROM games JOIN identities ON id = identities.game "
                    "JOIN standings ON id = standings.game AND seat = 0 "
                    "WHERE revision = ?",
                    (json.dumps(BY_MOVES),),
                )
            )

    def find(
        self, identity: Identity, setup: Setup, started: float, entries: Sequence[Entry], outcome: GameOutcome
    ) -> StoredGame | None:
        first = outcome.standings[0]
        if not (_is_by_moves(identity) or (setup.title, first.name, first.score) in self._imported):
            return None
        moves = _moves(setup, entries)
        for stored in self._store.games_like(setup.title, outcome):
            own, began = stored.journal.entries, stored.summary.started
            undated = _is_by_moves(identity) or _is_by_moves(stored.identity)
            no_chance = (
                moves.unmistakable
                or abs(started - began) < 1
                or _same_pace([one.time - started for one in entries], [one.time - began for one in own])
            )
            if undated and no_chance and moves.lines == _moves(stored.setup, own).lines:
                return stored
        return None


def _same_pace(times: Sequence[float], others: Sequence[float]) -> bool:
    """Returns whether two games have their moves at the same times, to the tenth of a second of a log."""
    pairs = zip(times, others, strict=False)
    return (
        len(times) == len(others) and max(times, default=0) >= 1 and all(abs(a - b) < 0.06 for a, b in pairs)
    )


class _Moves(NamedTuple):
    lines: list[str]
    """The players, the house rules and the moves, however the log spelt them."""
    unmistakable: bool
    """Whether another game is too unlikely to have the same."""


def _moves(setup: Setup, entries: Sequence[Entry]) -> _Moves:
    log = read_log(setup.header)
    moves = games.opening(setup).of(Journal(tuple(entries))).moves
    events = [*log.events, *(move.event for move in moves if move.event is not None)]
    details = set(map(_detail, events)) - {None, 0, (), (UNKNOWN,)}
    unmistakable = len(entries) >= UNMISTAKABLE_LINES or len(details) >= UNMISTAKABLE_DETAILS
    return _Moves([*log.players, *map(format_event, events)], unmistakable)


def _detail(event: ev.Event) -> tuple[Card, ...] | int | None:
    """Returns the cards or the points in a line, which is what tells one short game from another."""
    if isinstance(event, ev.Flip | ev.Play):
        return (event.card,)
    if isinstance(event, ev.Left | ev.Score):
        return event.cards
    return event.points if isinstance(event, ev.Points | ev.LeftPoints) else None
