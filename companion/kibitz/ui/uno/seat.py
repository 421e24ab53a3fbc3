"""One player's place at the table: their name, their hand and their score."""

from typing import Any, NamedTuple

from PIL import Image

from kibitz.rules.uno import Phase, State
from kibitz.session.session import Snapshot
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.kit.buttons import Action, badge, player_colour
from kibitz.ui.kit.layout import fill, row, share, sized
from kibitz.ui.kit.paint import Picture, backed
from kibitz.ui.kit.text import Text
from kibitz.ui.screens.seats import Turned
from kibitz.ui.theme import u
from kibitz.ui.uno.narration import to_draw

FEW = 3
"""An uncoached player's count is hidden from here down, since hiding only 1 would give it away."""


class SeatView(NamedTuple):
    name: str
    number: int
    cards: str
    tag: str
    score: str
    active: bool


def seat_views(snapshot: Snapshot[State]) -> list[SeatView]:
    state, owing = snapshot.state, to_draw(snapshot.replay.moves)
    if state.owed:
        owing[state.owed.victim] = state.owed.count
    views = []
    for name in state.players:
        count = state.hand(name)
        hidden = name in snapshot.settings.uncoached and 0 < count <= FEW and state.turn is not None
        tag = (
            f"+{owing[name]}" if name in owing else "UNO!" if count == 1 and not hidden and state.turn else ""
        )
        score = state.scores()[name]
        views.append(
            SeatView(
                name,
                state.sheet.index(name),
                "waits" if name not in state.playing else "few" if hidden else str(count),
                tag,
                f"{score:,} {'pt' if score == 1 else 'pts'}",
                name == (state.dealer if state.phase is Phase.FLIPPING else state.turn or state.round_winner),
            )
        )
    return views


def _hand(count: str, width: int) -> Image.Image:
    return pictures.hand(int(count), width, u(28))


class Seat(Turned):
    def __init__(self, name: str, action: Action) -> None:
        super().__init__(name, action, radius=18, pad=(10, 6), gap=0)
        self.orientation = "vertical"
        self.view: SeatView | None = None

    def show(self, view: SeatView) -> None:
        if view == self.view:
            return
        self.view = view
        ink, faint = (theme.INK, theme.SLATE) if view.active else (theme.CREAM, theme.MIST)
        self.set_colour(theme.CREAM if view.active else theme.PANEL)
        name = row(badge(view.name, view.number, 26), Text(view.name, 23, ink, bold=True, lines=2), gap=7)
        count = Text(view.cards, 36 if view.cards.isdecimal() else 24, ink, bold=True).snug()
        score = Text(view.score, 18, faint, bold=True, align="right").snug()
        crowded = view.tag and self.width < u(230)
        hand = row(count, self._backs(view), None if crowded else score, self._tag(view.tag), gap=7)
        hand.padding = [u(3), 0, 0, 0]
        fill(self, [name, share(hand, 1.1)])

    def _backs(self, view: SeatView) -> Picture:
        colour = theme.ACCENT if view.active else player_colour(view.name, view.number)
        return Picture(_hand, view.cards if view.cards.isdecimal() else "", 10, colour)

    def _tag(self, tag: str) -> Any:
        if not tag:
            return None
        word = Text(tag, 19, theme.INK, bold=True, align="centre")
        return backed(sized(row(word), 60, 32), theme.GOLD if tag == "UNO!" else theme.ALERT, 16)
