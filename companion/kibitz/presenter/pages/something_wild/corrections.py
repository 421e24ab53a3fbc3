"""One player's place, to correct; and the Power cards in full."""

from collections.abc import Iterable
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.format import card_title
from kibitz.presenter.looks import face_key
from kibitz.presenter.pages.kit import card, grid, heading, note, primary, sheet, tile
from kibitz.presenter.pages.parts import Action, Align, Key, PageView, Part, Tile
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.pages.table.seat_sheet import SeatSheet
from kibitz.presenter.something_wild.narration import figure_title, power_title
from kibitz.presenter.something_wild.options import character
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.corrections import card_of


def power_tile(state: State, name: str, action: Action | None = None) -> Tile:
    power = state.edition.powers[name]
    face = card(face_key(name, power_title(power)))
    return tile(power_title(power), power.describe(state.rules), action, face, id=name)


def edit_card(table: GamePage, card: Card, owner: str | None = None) -> None:
    """Opens the move that brought this card; or its owner's place, if no move of theirs did."""
    moves = (move for move in reversed(table.snapshot.replay.moves) if card_of(move.event) == card)
    if move := next((move for move in moves if getattr(move.event, "player", None) == owner), None):
        table.edit_move(move)
    elif owner:
        table.nav.open(WildSeatSheet(table, owner))


class Powers(TableSheet):
    def describe(self) -> PageView:
        state: State = self.state
        parts: list[Part] = []
        for name, figure, holder in zip(state.centre, state.edition.figures, state.holders, strict=True):
            where = _("{figure}: with {player}") if holder else _("{figure}: in the middle")
            parts.append(heading(where.format(figure=figure_title(figure), player=holder)))
            if name:
                parts.append(power_tile(state, name, self.leaving(partial(edit_card, self.table, name))))
        return sheet(_("In the middle"), *parts, foot=[primary(_("Done"), self.close)], width=640)


class WildSeatSheet(SeatSheet):
    def holdings(self) -> Iterable[Part]:
        state: State = self.state
        cards = state.table_of(self.player)
        yield from (power_tile(state, power) for power in state.won_by(self.player))
        yield note(_("Tap a card that isn’t really there.") if cards else _("No cards in front of them."))
        keys = (
            Key(
                card_title(name),
                partial(self._set, *cards[:place], *cards[place + 1 :]),
                (card(name, 0), note(character(state.edition, name), "cream", Align.CENTRE)),
                id=f"remove {place} {name}",
            )
            for place, name in enumerate(cards)
        )
        yield grid(keys, (6, 6, 4), 124)

    def moves(self) -> Iterable[tuple[str, Action]]:
        state: State = self.state
        cards = state.table_of(self.player)
        yield (
            _("Add a card"),
            partial(self.table.pick_card, _("Which card is missing?"), partial(self._set, *cards)),
        )
        for figure, holder in zip(state.edition.figures, state.holders, strict=True):
            if holder != self.player:
                given = ev.SetFigure(self.player, figure if len(state.holders) > 1 else None)
                yield (
                    _("They have {figure}").format(figure=figure_title(figure)),
                    partial(self.table.tell, given),
                )

    def _set(self, *cards: Card) -> None:
        self.table.tell(ev.SetTable(self.player, cards))
