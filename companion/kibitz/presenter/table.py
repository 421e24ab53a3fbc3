"""The way in: a snapshot of any game, as what to show and what to say."""

import hashlib
from concurrent.futures import Future
from dataclasses import fields, is_dataclass, replace
from typing import Any

from kibitz.games import look_up
from kibitz.journal import Move
from kibitz.presenter.can_i import RulesQuestion
from kibitz.presenter.context import PromptContext, current
from kibitz.presenter.game import GamePresenter
from kibitz.presenter.narration import joined, saying
from kibitz.presenter.something_wild import table as something_wild
from kibitz.presenter.uno import table as uno
from kibitz.presenter.values import (
    Announcement,
    ConfirmTable,
    EditLog,
    GameAction,
    GameView,
    OpenSheet,
    Option,
    Selection,
    Statement,
)
from kibitz.rules.cards import Card
from kibitz.rules.events import Event
from kibitz.session.session import Session
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Tone

STALL = 15.0
"""Seconds without a move before the referee says whose turn it is."""


PRESENTERS: dict[str, GamePresenter] = {"uno": uno, "something-wild": something_wild}


def _presenter(snapshot: Snapshot[Any]) -> GamePresenter:
    return look_up(PRESENTERS, snapshot.setup.game)


def present(snapshot: Snapshot[Any], selection: Selection | None = None) -> GameView:
    """What to show. `selection` is the last view's, or the one that a `Select` has just given."""
    view = _presenter(snapshot).present(PromptContext(snapshot, current(selection or Selection(), snapshot)))
    actions = [(option.id, option.action) for option in view.prompt.options()]
    identity = repr((snapshot.id, view.selection.at, view.prompt.kind, actions))
    prompt_id = hashlib.blake2s(identity.encode(), digest_size=8).hexdigest()
    return replace(view, prompt=replace(view.prompt, id=prompt_id))


def announce(snapshot: Snapshot[Any], before: Snapshot[Any]) -> Announcement | None:
    """What to say about all that has happened since the snapshot before. A silent referee only cheers."""
    said = (
        None
        if snapshot.rewound and snapshot.replay is not before.replay
        else _presenter(snapshot).announce(snapshot, before)
    )
    wins = (one.player for one in (said.statements if said else ()) if one.kind == "win" and one.sure)
    winner = "" if snapshot.outcome.finished else next(wins, None) or ""  # the game may be another's
    if snapshot.settings.tone is Tone.SILENT:
        return Announcement("", confetti=said.confetti, winner=winner) if said and said.confetti else None
    question, asked = snapshot.question, before.question
    if question and question.aloud and not (asked and asked.aloud and asked.text == question.text):
        said = joined(
            said, saying("ask", Statement("question", question.text, question.player or None, sure=False))
        )
    return said and replace(said, winner=winner)


def nudge(snapshot: Snapshot[Any], selection: Selection) -> Announcement | None:
    """What to say when nothing has happened for a while."""
    if snapshot.settings.tone is Tone.SILENT:
        return None
    return _presenter(snapshot).nudge(PromptContext(snapshot, current(selection, snapshot)))


def describe(snapshot: Snapshot[Any], move: Move[Any]) -> str:
    """One of the snapshot's moves, as a line for the list of moves."""
    return _presenter(snapshot).describe(move)


def card_captions(snapshot: Snapshot[Any], state: Any) -> dict[Card, str]:
    """Every card that can be played in one of the game's states, with any words that go on its key."""
    return _presenter(snapshot).card_captions(state)


def plain_moves(snapshot: Snapshot[Any], state: Any, player: str) -> list[tuple[str, Event]]:
    """What a player may have done in that state other than play a card, each with its label."""
    return _presenter(snapshot).plain_moves(state, player)


def rules_questions(snapshot: Snapshot[Any]) -> list[RulesQuestion]:
    """Returns the questions under “Can I…?”, the commonest first."""
    return _presenter(snapshot).rules_questions(snapshot.state)


def perform(action: GameAction, session: Session, seen: Snapshot[Any] | None = None) -> "Future[None]":
    """Carries out an action that changes the game. `seen` is as for `Session.edit`."""
    if isinstance(action, EditLog):
        return session.edit(action.edits, seen)
    if isinstance(action, ConfirmTable):
        return session.confirm_table(action.events, seen)
    return session.answer(action.question, action.answer)


def to_json(value: object) -> Any:
    """A view or any part of it as plain data. Actions and selections stay behind: answer by the ids.

    An option has `sheet` instead, which is null unless it opens one.
    """
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if not is_dataclass(value):
        return value
    names = (field.name for field in fields(value) if field.name not in ("action", "selection"))
    data = {name: to_json(getattr(value, name)) for name in names}
    if isinstance(value, Option):
        data["sheet"] = value.action.sheet if isinstance(value.action, OpenSheet) else None
    return data
