"""The table from above: the seats round the discard pile."""

import math
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.uix.widget import Widget
from PIL import Image

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter.format import colour_name
from kibitz.presenter.looks import face_key
from kibitz.presenter.values import GameView
from kibitz.rules.events import Flip, Play
from kibitz.rules.uno import State
from kibitz.ui import theme
from kibitz.ui.art import cards, icons, pictures
from kibitz.ui.kit.buttons import Action, Tap
from kibitz.ui.kit.layout import fill, row, sized
from kibitz.ui.kit.paint import Picture, backed, card, icon
from kibitz.ui.kit.text import Text, width_of
from kibitz.ui.theme import u
from kibitz.ui.uno.seat import Seat
from kibitz.ui.uno.seat_layout import Turned, _Rectangle, arrange

CALL_SECONDS = 3.5


def _ring(way: str, size: int) -> Image.Image:
    return pictures.direction_ring(size, way == "clockwise")


def _disc(_name: str, size: int) -> Image.Image:
    return pictures.disc(size)


class Callout(Turned):
    """A few words over the pile, large enough for the whole table. Taps go through it."""

    def __init__(self) -> None:
        super().__init__("", None, colour=theme.GOLD, radius=22, pad=(16, 4))
        self.words = Text("", 30, theme.INK, bold=True, align="centre", lines=2)
        fill(self, [self.words])
        self.opacity = 0

    def collide_point(self, x: float, y: float) -> bool:
        return False

    def say(self, words: str, middle: tuple[float, float], reach: float, room: float, angle: float) -> None:
        self.hush()
        self.words.text = words
        needs = width_of(words, self.words.font_size, True) + u(40)
        turn = math.radians(angle + 90)
        x, y = reach * math.cos(turn), reach * math.sin(turn)
        self.put(_Rectangle(x, y, min(needs, room), u(60 if needs <= 1.25 * room else 76), angle), *middle)
        stay = Animation(duration=CALL_SECONDS + len(words) / 30)
        (Animation(opacity=1, duration=0.15) + stay + Animation(opacity=0, duration=0.3)).start(self)

    def hush(self) -> None:
        Animation.cancel_all(self)
        self.opacity, self.words.text = 0, ""


class Arena(Widget):
    def __init__(
        self, seat_tapped: Callable[[str], object], card_tapped: Action, colour_tapped: Action
    ) -> None:
        super().__init__(size=(0, 0))
        self._seat_tapped = seat_tapped
        self._view: GameView | None = None
        self._flat = False
        self.seats: dict[str, Seat] = {}
        self._disc, self._ring = Picture(_disc, "disc"), Picture(_ring, "")
        self._pointer = Picture(icons.icon, "pointer", colour=theme.CREAM)
        self._pile = [Picture(cards.card_face, "", cards.ASPECT) for _place in range(3)]
        self._top = Tap("Top card", card_tapped, colour=theme.CLEAR)
        self._chips = [Turned("Colour", colour_tapped, radius=24, pad=(12, 0), gap=2) for _place in range(2)]
        self.refused = Picture(cards.crossed_out, "", cards.ASPECT)
        """A card that was played and does not count."""
        self.callout = Callout()
        self.guess = backed(
            sized(row(Text("?", 32, theme.INK, bold=True, align="centre")), 44, 44), theme.GOLD, 22
        )
        """Shows when the top card was guessed."""
        pile = *self._pile, self.refused, self.guess, self._top
        for part in self._disc, self._ring, *pile, *self._chips, self._pointer, self.callout:
            self.add_widget(part)
        self._centre, self._radius = (0.0, 0.0), 0.0
        self._arrange_soon = Clock.create_trigger(self._arrange, -1)
        self.fbind("pos", self._arrange_soon)
        self.fbind("size", self._arrange_soon)

    def show(self, view: GameView, flat: bool) -> None:
        players = tuple(seat.name for seat in view.seats)
        moves_seats = players != tuple(self.seats) or flat != self._flat
        self._view, self._flat = view, flat
        if players != tuple(self.seats):
            for seat in self.seats.values():
                self.remove_widget(seat)
            self.seats = {name: Seat(name, partial(self._seat_tapped, name)) for name in players}
            for seat in self.seats.values():
                self.add_widget(seat, index=len(self.children))
        if moves_seats:
            self._arrange_soon()
        else:
            self._paint()

    def animate(self, fresh: Sequence[Move[State]]) -> None:
        for move in fresh[-3:] if self._radius else ():
            self._animate(move)

    def call_out(self, words: str, player: str) -> None:
        angle = self.seats[player].facing if player in self.seats else 0
        room = min(u(460), (self.width if angle % 180 == 0 else self.height) - u(24))
        if self._radius:
            self.callout.say(words, self._centre, self._radius * 0.84, room, angle)

    def _arrange(self, _elapsed: float) -> None:
        if self._view is None or min(self.size) < u(200):
            return
        flat = self._flat
        boxes, middle = arrange(len(self.seats), self.width, self.height, u(100) / 100, flat)
        for seat, box in zip(self.seats.values(), boxes, strict=True):
            seat.put(box, *self.pos)
            seat.view = None
        across = min(middle.width, middle.height) - u(36)
        self._centre, self._radius = (self.x + middle.x, self.y + middle.y), across / 2
        tall = across * 0.6
        sizes: list[tuple[Any, float]] = [
            (self._disc, across * 0.92),
            (self._ring, across),
            (self._pointer, u(30)),
            (self._top, tall),
        ]
        for part, size in (*sizes, *((picture, tall) for picture in self._pile)):
            Animation.cancel_all(part)
            part.size = size, size
            part.center = self._centre
        self.refused.size, self.refused.angle = (tall * 0.8, tall * 0.8), -12
        self.refused.center = self._centre[0] + across * 0.37, self._centre[1] + across * 0.04
        self.guess.center = self._centre[0] - tall * 0.3, self._centre[1] + tall * 0.42
        self.callout.hush()
        reach = max(across * 0.405, tall / 2 + u(24))  # clear of the top card
        for chip, side in zip(self._chips, (-1, 1), strict=True):
            shown = side < 0 or flat
            box = _Rectangle(middle.x, middle.y + side * reach, u(128), u(48), 90 + 90 * side)
            chip.put(box if shown else _Rectangle(-self.width, -self.height, 0, 0), *self.pos)
        self._ring.angle, self._pile[-1].zoom = 0, 1
        self._paint()

    def _paint(self) -> None:
        view = self._view
        assert view is not None
        for seat in view.seats:
            self.seats[seat.name].show(seat)
        colour = theme.SUITS.get(view.colour, theme.SLATE)
        self._disc.colour = theme.faded(colour, 0.3)
        self._ring.colour = theme.mixed(colour, theme.WHITE, 0.12)
        self._ring.name = "clockwise" if view.clockwise else "counterclockwise"
        titles = dict(view.titles)
        shown = tuple(face_key(name, titles.get(name, ""), view.side) for name in view.pile or ["back"])
        for picture, name in zip(self._pile, ("",) * (3 - len(shown)) + shown, strict=True):
            picture.name = name
        for picture, lean in zip(self._pile, (-1, 1), strict=False):
            picture.colour = (0.62, 0.62, 0.7, 1)  # in the top card's shadow
            picture.angle = lean * (7 + zlib.crc32(picture.name.encode()) % 9)
        self._pile[-1].colour = (0.8, 0.8, 0.85, 1) if view.top_guessed else theme.WHITE
        self.guess.opacity, self.refused.name = (
            int(view.top_guessed),
            face_key(view.refused, titles.get(view.refused, ""), view.side),
        )
        ink = theme.ink_on(colour)
        words = colour_name(view.colour).capitalize() if view.colour else _("Any colour")
        for chip in self._chips:
            chip.set_colour(colour)
            chip.opacity = int(bool(view.pile) and chip.width > 0)
            if chip.opacity and (not chip.children or chip.children[0].text != words):
                name = Text(words, 21, ink, bold=True, align="centre")
                fill(chip, [icon(view.colour, 26, ink) if view.colour else None, name])
        addressed = view.prompt.players
        self._point_at(self.seats.get(addressed[0]) if len(addressed) == 1 else None)

    def _point_at(self, seat: Seat | None) -> None:
        self._pointer.opacity = int(seat is not None)
        if seat is not None:
            (x, y), reach = self._centre, self._radius + u(10)
            angle = math.atan2(seat.center_y - y, seat.center_x - x)
            self._pointer.center = x + reach * math.cos(angle), y + reach * math.sin(angle)
            self._pointer.angle = math.degrees(angle) - 90

    def _animate(self, move: Move[State]) -> None:
        if move.foul:
            return
        if isinstance(move.event, Play | Flip):
            top, seat = self._pile[-1], self.seats.get(getattr(move.event, "player", ""))
            Animation.cancel_all(top)
            top.center, top.zoom = seat.center if seat else self._centre, 0.4
            Animation(center=self._centre, zoom=1, duration=0.28, t="out_cubic").start(top)
            Animation.cancel_all(self._ring)
            self._ring.angle = 90 if move.after.clockwise else -90
            Animation(angle=0, duration=0.7, t="out_cubic").start(self._ring)
        if move.before.turn:
            for name, seat in self.seats.items():
                if move.after.hand(name) > move.before.hand(name):
                    self._deal_to(seat)

    def _deal_to(self, seat: Seat) -> None:
        flying = card("back")
        flying.size = u(48), u(72)
        flying.center = self._centre
        self.add_widget(flying)
        flight = Animation(center=tuple(seat.center), duration=0.35, t="out_quad") + Animation(
            opacity=0, duration=0.15
        )
        flight.fbind("on_complete", lambda *_done: self.remove_widget(flying))
        flight.start(flying)
