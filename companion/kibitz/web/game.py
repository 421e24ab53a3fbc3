"""An open game as a browser is shown it, and what may be tapped there."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from kibitz.presenter.camera import camera_badge
from kibitz.presenter.format import capital, card_title, colour_name
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.something_wild.narration import figure_title
from kibitz.presenter.something_wild.options import character, power_option
from kibitz.presenter.table import to_json
from kibitz.presenter.values import (
    EditLog,
    GameView,
    GroupLayout,
    OpenSheet,
    Option,
    Prompt,
    PromptKind,
    SheetName,
)
from kibitz.rules import uno
from kibitz.session.snapshot import Snapshot
from kibitz.web import seat


def game_json(table: Table, revision: str) -> dict[str, Any]:
    snapshot, view, player = table.snapshot, table.view, table.nav.player
    prompt, aside = offers(table, revision)
    shown: dict[str, Any] = to_json(replace(view, prompt=prompt))
    text, icon, mood = camera_badge(snapshot)
    return shown | {
        "revision": revision,
        "camera": {"text": text, "icon": icon, "mood": mood},
        "calls": to_json(aside) if player else None,
        "undo": snapshot.can_undo and not player,
        "redo": snapshot.can_redo and not player,
        "names": _names(view, prompt),
        "powers": _powers(snapshot, view),
        "characters": _characters(snapshot, view),
        "flat": snapshot.settings.flat,
        "piles": snapshot.watching and not player,
    }


def offers(table: Table, revision: str) -> tuple[Prompt, Prompt]:
    """Returns the prompt, and what else can be tapped: a seat's calls, or the table itself."""
    snapshot, view, player = table.snapshot, table.view, table.nav.player
    prompt = replace(view.prompt, id=f"{revision} {view.prompt.id}")
    if not player:
        return prompt, Prompt(PromptKind.CHOOSE, "", foot=tuple(_on_the_board(snapshot, view)), id="board")
    # These outlast a move, since the camera may see the card between the tap and its arrival.
    during = f"calls {snapshot.id} {getattr(snapshot.state, 'round_number', 0)}"
    return prompt, Prompt(PromptKind.CHOOSE, "", foot=seat.seat_calls(snapshot, player), id=during)


def _on_the_board(snapshot: Snapshot[Any], view: GameView) -> Iterator[Option]:
    sheets = [SheetName.MENU, SheetName.CAMERA]
    if isinstance(snapshot.state, uno.State) and view.in_round:
        sheets += [SheetName.TOP_CARD, SheetName.COLOUR, SheetName.SET_TABLE]
        sheets += [SheetName.REMIX] if view.written_rules else []
    yield from (Option(sheet, "", OpenSheet(sheet)) for sheet in sheets)
    yield from (
        Option(f"seat {one.name}", "", OpenSheet(SheetName.SEAT, player=one.name)) for one in view.seats
    )
    yield from (
        Option(f"move {move.entry}", "", OpenSheet(SheetName.EDIT_MOVE, move.entry)) for move in view.moves
    )


def _powers(snapshot: Snapshot[Any], view: GameView) -> dict[str, Any]:
    """The words for the Power cards that the view names."""
    names = *view.centre, *(name for one in view.seats for name in one.powers)
    return {name: to_json(power_option(snapshot.state, name, EditLog(()))) for name in names}


def _characters(snapshot: Snapshot[Any], view: GameView) -> dict[str, str]:
    """Who is on each of the cards that lie in front of the players."""
    return {card: character(snapshot.state.edition, card) for one in view.seats for card in one.cards}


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
