"""The table for a cramped window: the top card and the colour, beside a list of the seats."""

from collections.abc import Callable
from functools import partial

from kibitz.presenter.looks import face_key
from kibitz.presenter.values import GameView
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Action, Tap
from kibitz.ui.kit.layout import FlexBox, column, fill, grid, sized
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.theme import u
from kibitz.ui.uno.seat import Seat


class SmallArena(FlexBox):
    def __init__(
        self, seat_tapped: Callable[[str], object], card_tapped: Action, colour_tapped: Action
    ) -> None:
        super().__init__(spacing=u(6), size=(0, 0))
        self._seat_tapped = seat_tapped
        self.seats: dict[str, Seat] = {}
        self._card, self._suit, self._way = card(""), icon(""), icon("")
        self._colour = Tap("Colour", colour_tapped, column(self._suit, self._way, gap=0), pad=(0, 6))
        self._top = Tap("Top card", card_tapped, self._card, colour=theme.CLEAR)

    def show(self, view: GameView, _flat: bool) -> None:
        players = tuple(seat.name for seat in view.seats)
        if players != tuple(self.seats):
            self.seats = {name: Seat(name, partial(self._seat_tapped, name)) for name in players}
            fill(
                self,
                [sized(self._top, 48, 72), sized(self._colour, 48, 72), grid(self.seats.values(), 2, 54, 4)],
            )
            for part in self.children:
                part.pos_hint = {"top": 1}
        for seat in view.seats:
            self.seats[seat.name].show(seat)
        top = view.pile[-1] if view.pile else "back"
        self._card.name = face_key(top, dict(view.titles).get(top, ""), view.side)
        colour = theme.SUITS.get(view.colour, theme.SLATE)
        self._colour.set_colour(colour)
        self._suit.name, self._way.name = view.colour, "clockwise" if view.clockwise else "counterclockwise"
        self._suit.colour = self._way.colour = theme.ink_on(colour)
