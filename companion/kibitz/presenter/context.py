"""What every prompt is built from, and the actions that its options can have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from kibitz.i18n import _
from kibitz.journal import Move, Origin
from kibitz.presenter.camera import by_camera
from kibitz.presenter.values import EditLog, Option, PromptKind, Select, Selection
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.session.corrections import add
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Settings, Tone

S = TypeVar("S")


def logging(*events: ev.Event, before: int | None = None) -> EditLog:
    """The action that adds these events to the log, as one step to undo."""
    return EditLog(tuple(add(event, before) for event in events))


def playing(snapshot: Snapshot[Any], player: str, card: Card) -> EditLog:
    """The action that logs a play. A silent referee lets it stand even if it is a foul."""
    event = ev.Play(player, card)
    game, state = snapshot.replay.game, snapshot.state
    if snapshot.settings.tone is not Tone.SILENT or game.apply(state, event)[1] is None:
        return logging(event)
    before, after = game.letting_stand(state, event)
    return logging(*before, event, *after)


def letting_stand(snapshot: Snapshot[Any], foul: Move[Any]) -> EditLog:
    """Returns the action that lets the last move, a foul play, stand."""
    before, after = snapshot.replay.game.letting_stand(foul.before, foul.event)
    return EditLog(logging(*before, before=foul.entry.id).edits + logging(*after).edits)


def is_called(snapshot: Snapshot[Any], move: Move[Any]) -> bool:
    """Whether the move is a foul that the referee calls. One that was seen on a doubtful table is not."""
    doubted = snapshot.uncertain and move.entry.origin is not Origin.TAPPED
    return move.foul is not None and snapshot.settings.tone is not Tone.SILENT and not doubted


def current(selection: Selection, snapshot: Snapshot[Any]) -> Selection:
    """The selection without the choices that a change of the log has made obsolete."""
    if selection.unconfirmed and not snapshot.uncertain:
        selection = replace(selection, unconfirmed=False)
    last = snapshot.replay.moves[-1].entry if snapshot.replay.moves else None
    at = (last.id, last.text) if last else None
    if selection.at == at:
        return selection
    dealer = "" if snapshot.state.turn else selection.dealer
    return Selection(at, selection.keypad, dealer, selection.unconfirmed)


@dataclass(frozen=True)
class PromptContext(Generic[S]):
    snapshot: Snapshot[S]
    selection: Selection

    @property
    def state(self) -> S:
        return self.snapshot.state

    @property
    def moves(self) -> Sequence[Move[S]]:
        return self.snapshot.replay.moves

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    @property
    def watched(self) -> bool:
        """Whether the moves are left to the camera."""
        return by_camera(self.snapshot) and not self.selection.keypad

    def select(self, **fields: Any) -> Select:
        return Select(replace(self.selection, **fields))

    def dismiss(self, kind: PromptKind) -> Select:
        return self.select(dismissed=(*self.selection.dismissed, kind))

    def dismissed(self, kind: PromptKind) -> bool:
        return kind in self.selection.dismissed

    def open_foul(self) -> Move[S] | None:
        """The last move, if it is a foul that the table has yet to deal with."""
        called = self.moves and is_called(self.snapshot, self.moves[-1])
        return self.moves[-1] if called and not self.dismissed(PromptKind.FOUL) else None

    def cancel(self) -> Option:
        """The option that gives up an answer of several steps."""
        return Option("cancel", _("Never mind"), self.select(step="", power="", cards=(), places=()))

    def toggle(self) -> Option | None:
        if not by_camera(self.snapshot):
            return None
        keypad = self.selection.keypad
        return Option(
            "keypad", _("Keypad"), self.select(keypad=not keypad), icon="camera" if keypad else "keypad"
        )
