"""One player's share of the table's view: their own place, and only the answers that are theirs to give."""

from dataclasses import replace
from typing import Any

from kibitz.i18n import _
from kibitz.journal import Add
from kibitz.presenter.context import current, logging
from kibitz.presenter.uno.challenge import has_called
from kibitz.presenter.uno.turn import caught_option, is_doubtful
from kibitz.presenter.values import (
    EditLog,
    OpenSheet,
    Option,
    Prompt,
    PromptKind,
    Select,
    Selection,
    SheetName,
    ShowHint,
)
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.session.session import Snapshot

ANSWERED_AT_A_SEAT = frozenset(
    {PromptKind.COLOUR, PromptKind.PENALTY, PromptKind.VERDICT, PromptKind.CHOOSE, PromptKind.DRAW_COUNT}
)
STEPS_AT_A_SEAT = "answer", "cancel", "more", "fewer"


def seat_selection(snapshot: Snapshot[Any], selection: Selection, player: str) -> Selection:
    """The selection that puts away what only others can settle, so that it holds up no answer of theirs."""
    naming = isinstance(snapshot.state, uno.State) and snapshot.state.namer == player
    dismissed = PromptKind.FOUL, PromptKind.UNCOUNTED, *([] if naming else [PromptKind.COLOUR])
    return replace(current(selection, snapshot), dismissed=dismissed, unconfirmed=True)


def is_challenged(snapshot: Snapshot[Any], player: str) -> bool:
    state = snapshot.state
    return (
        isinstance(state, uno.State)
        and state.owed is not None
        and state.owed.by == player
        and uno.awaited(state).what is uno.Answer.VERDICT
    )


def seat_prompt(snapshot: Snapshot[Any], prompt: Prompt, player: str) -> Prompt:
    if is_challenged(snapshot, player):
        scan = Option(
            "scan",
            _("Show my hand to this phone"),
            OpenSheet(SheetName.PRIVATE_SCAN),
            _("Nobody else sees the cards."),
            "camera",
            primary=True,
        )
        groups = tuple(replace(group, options=(scan,)) for group in prompt.groups[:1])
        return replace(prompt, groups=groups, foot=(), players=(player,))
    answering = player in prompt.players and prompt.kind in ANSWERED_AT_A_SEAT

    def theirs(options: tuple[Option, ...]) -> tuple[Option, ...]:
        return tuple(option for option in options if answering and _acts_for(snapshot, option, player))

    groups = tuple(replace(group, options=own) for group in prompt.groups if (own := theirs(group.options)))
    # A text that is not urgent speaks of the table's keypad and camera.
    shown = (prompt.urgent or groups) and (player in prompt.players or not prompt.personal)
    text = prompt.text if shown else ""
    return replace(prompt, text=text, groups=groups, keypad=None, foot=theirs(prompt.foot), toggle=None)


def _acts_for(snapshot: Snapshot[Any], option: Option, player: str) -> bool:
    if not isinstance(option.action, EditLog):
        return isinstance(option.action, Select) and option.id in STEPS_AT_A_SEAT
    return all(
        isinstance(change, Add)
        # A verdict names no player. It is the challenger's, to whom its prompt speaks.
        and getattr(snapshot.replay.game.parse(snapshot.state, change.entry.text), "player", player) == player
        for change in option.action.edits
    )


def seat_calls(snapshot: Snapshot[Any], player: str) -> tuple[Option, ...]:
    """UNO! and Caught!, which are there all round, whatever the hands hold."""
    state = snapshot.state
    if (
        not isinstance(state, uno.State)
        or state.phase is not uno.Phase.PLAYING
        or player not in state.playing
    ):
        return ()
    doubted = is_doubtful(snapshot, player)
    called = player in state.called or (doubted and has_called(snapshot, player))
    counts = not called and (doubted or player in uno.apply(state, ev.Uno(player))[0].called)
    hint = (
        _("{player} called UNO").format(player=player)
        if called
        else _("Call UNO as you lay your last card but one.")
    )
    call = logging(ev.Uno(player)) if counts else ShowHint(hint)
    return Option("uno", _("UNO!"), call, primary=called), caught_option()
