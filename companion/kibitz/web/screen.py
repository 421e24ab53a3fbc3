"""What one table or seat shows of the game, and what a tap on it means."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any

from kibitz.presenter.camera import camera_badge
from kibitz.presenter.context import current
from kibitz.presenter.format import capital, card_title, colour_name
from kibitz.presenter.something_wild.narration import figure_title
from kibitz.presenter.something_wild.options import power_option
from kibitz.presenter.table import to_json
from kibitz.presenter.values import (
    EditLog,
    GameView,
    GroupLayout,
    OpenSheet,
    Option,
    OptionAction,
    Prompt,
    PromptKind,
    Select,
    Selection,
    SheetName,
)
from kibitz.rules import uno
from kibitz.session.session import Snapshot
from kibitz.web import seat
from kibitz.web.sheets import BY_CARDS, BY_TOTAL, CLOSE, SHEETS, SheetState

Presenter = Callable[[Snapshot[Any], Selection], GameView]
NOT_AT_THE_TABLE = SheetName.HOME, SheetName.PRIVATE_SCAN


class DeviceScreen:
    """What one table or seat page shows.

    A tap names a prompt and one of its options. What it does is looked up here, and never sent.
    """

    def __init__(self, player: str, present: Presenter) -> None:
        self._player, self._present = player, present
        self._selection = Selection()
        self._sheet: SheetState | None = None
        self._sheet_id = ""

    def json(self, snapshot: Snapshot[Any], revision: str) -> dict[str, Any]:
        view, offers = self._offers(snapshot, revision)
        prompt, aside = offers
        shown: dict[str, Any] = to_json(replace(view, prompt=prompt))
        text, icon, mood = camera_badge(snapshot)
        return shown | {
            "revision": revision,
            "camera": {"text": text, "icon": icon, "mood": mood},
            "calls": to_json(aside) if self._player else None,
            "settable": aside.option("set table") is not None,
            "undo": snapshot.can_undo and not self._player,
            "redo": snapshot.can_redo and not self._player,
            "names": _names(view, prompt),
            "powers": _powers(snapshot, view),
            "piles": snapshot.watching and not self._player,
        }

    def tap(
        self, snapshot: Snapshot[Any], revision: str, prompt_id: str, option_id: str
    ) -> OptionAction | None:
        """The option's action, or None if it is not on offer. One that only changes this screen is done."""
        offers = self._offers(snapshot, revision)[1]
        option = next((offer.option(option_id) for offer in offers if offer.id == prompt_id), None)
        if option is None:
            return None
        action = option.action
        if isinstance(action, OpenSheet) and action.sheet in SHEETS:
            entered = Selection(
                cards=snapshot.leftovers,
                page=BY_CARDS if offers[0].kind is not PromptKind.WINNER else BY_TOTAL,
            )
            self._sheet = SheetState(action, time.time(), entered, self._player)
            self._sheet_id = secrets.token_hex(6)
            return Select(entered)
        if self._sheet and prompt_id == self._sheet_id:
            if option.id == CLOSE:
                self._sheet = None
            elif isinstance(action, Select):
                self._sheet = replace(self._sheet, entered=action.selection)
        elif isinstance(action, Select):
            self._selection = action.selection
        return action

    def close_sheet(self, prompt_id: str) -> bool:
        """Closes the sheet, if this prompt is its own. It keeps what was entered until that is in the log."""
        if prompt_id == self._sheet_id:
            self._sheet = None
        return prompt_id == self._sheet_id

    def _offers(self, snapshot: Snapshot[Any], revision: str) -> tuple[GameView, list[Prompt]]:
        """The view, and all that can be tapped: first the prompt that shows."""
        view, aside = self._seat(snapshot) if self._player else self._table(snapshot)
        self._selection = view.selection
        offers = [replace(view.prompt, id=f"{revision} {view.prompt.id}"), aside]
        if sheet := self._sheet:
            # The next move may be seen while someone is still saying who forgot.
            lasts = sheet.opened.sheet is SheetName.CAUGHT and view.in_round
            if lasts or any(option.action == sheet.opened for offer in offers for option in offer.options()):
                offers[0] = replace(SHEETS[sheet.opened.sheet](snapshot, sheet), id=self._sheet_id)
            else:
                self._sheet = None
        return view, offers

    def _table(self, snapshot: Snapshot[Any]) -> tuple[GameView, Prompt]:
        view = self._present(snapshot, current(self._selection, snapshot))

        def offered(options: tuple[Option, ...]) -> tuple[Option, ...]:
            return tuple(one for one in options if getattr(one.action, "sheet", None) not in NOT_AT_THE_TABLE)

        groups = tuple(replace(group, options=offered(group.options)) for group in view.prompt.groups)
        moves = tuple(
            Option(f"move {move.entry}", move.text, OpenSheet(SheetName.EDIT_MOVE, move.entry))
            for move in view.moves
        )
        if isinstance(snapshot.state, uno.State) and snapshot.state.turn and view.in_round:
            moves += (Option("set table", "", OpenSheet(SheetName.SET_TABLE)),)
        prompt = replace(view.prompt, groups=groups, foot=offered(view.prompt.foot))
        return replace(view, prompt=prompt), Prompt(PromptKind.CHOOSE, "", foot=moves, id="board")

    def _seat(self, snapshot: Snapshot[Any]) -> tuple[GameView, Prompt]:
        player = self._player
        view = self._present(snapshot, current(self._selection, snapshot))
        if view.prompt.kind is not PromptKind.TURN:  # a plain turn's view is the table's, and made already
            selection = seat.seat_selection(snapshot, self._selection, player)
            view = self._present(replace(snapshot, question=None), selection)
        own = replace(
            view,
            prompt=seat.seat_prompt(snapshot, view.prompt, player),
            seats=tuple(one for one in view.seats if one.name == player),
            moves=view.moves[:1],
        )
        # These outlast a move, since the camera may see the card between the tap and its arrival.
        during = f"calls {snapshot.id} {getattr(snapshot.state, 'round_number', 0)}"
        return own, Prompt(PromptKind.CHOOSE, "", foot=seat.seat_calls(snapshot, player), id=during)


def _powers(snapshot: Snapshot[Any], view: GameView) -> dict[str, Any]:
    """The words for the Power cards that the view names."""
    names = *view.centre, *(name for one in view.seats for name in one.powers)
    return {name: to_json(power_option(snapshot.state, name, EditLog(()))) for name in names}


def _names(view: GameView, prompt: Prompt) -> dict[str, str]:
    """The words for the cards, colours and figures that are shown with no label."""
    sets = (
        option.cards
        for group in prompt.groups
        if group.layout is GroupLayout.SETS
        for option in group.options
    )
    cards = chain(view.pile, [view.refused], prompt.cards, *sets, *(one.cards for one in view.seats))
    colours = view.colour, *(prompt.keypad.colours if prompt.keypad else ())
    return (
        {card: card_title(card) for card in cards if card}
        | {colour: capital(colour_name(colour)) for colour in colours if colour}
        | {figure: figure_title(figure) for one in view.seats for figure in one.figures}
    )
