"""Names any card of the deck in a tap or two."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from kibitz.presenter.format import colour_name
from kibitz.presenter.looks import face_key
from kibitz.presenter.prompts import key_order
from kibitz.rules.cards import DARK, Card, colour_of, face_of, spoken
from kibitz.ui import theme
from kibitz.ui.art import cards as card_art
from kibitz.ui.kit.buttons import Tap
from kibitz.ui.kit.layout import FlexBox, at_least, fill, grid, row, scroll, share
from kibitz.ui.kit.paint import Picture, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.theme import SUITS, u

GAP = 6
CAPTIONED = 80
"""The least width of keys that all have words, such as a character's name."""


def _tab_colours(colour: str, lit: bool) -> tuple[theme.Rgba, theme.Rgba]:
    suit = theme.SUITS[colour]
    return (suit, theme.ink_on(suit)) if lit else (theme.RAISED, theme.mixed(suit, theme.WHITE, 0.12))


def colour_button(colour: str, action: Callable[[], object], named: bool = False, lit: bool = True) -> Tap:
    ground, ink = _tab_colours(colour, lit)
    shape = icon(colour, 64 if named else 28, ink)
    shape.size_hint_x = 1
    if not named:
        return Tap(colour, action, shape, colour=ground)
    name = Text(colour_name(colour).capitalize(), 22, ink, bold=True, align="centre")
    button = Tap(colour, action, shape, share(name, 0.5), colour=ground, radius=18, pad=12, gap=0)
    button.orientation = "vertical"
    return button


class Keypad(FlexBox):
    """A tab for each colour, over that colour's cards and the wilds. The keys suit its box."""

    def __init__(
        self, cards: Mapping[Card, str], choose: Callable[[Card], object], colour: str | None = None
    ) -> None:
        """`cards` gives the words for each card's key, if it has any."""
        super().__init__(orientation="vertical", spacing=u(8), size=(0, 0))
        at_least(self, 56 + 3 * theme.TARGET + 2 * GAP)  # the tabs, and three rows of keys
        self._captions = cards
        self._cards, self._choose = sorted(self._captions, key=key_order), choose
        suits = set(map(colour_of, cards))
        self._tabs = {tab: colour_button(tab, partial(self.turn_to, tab)) for tab in SUITS if tab in suits}
        self._tab_row = row(*self._tabs.values(), gap=GAP, height=48)
        self._side = DARK if tuple(sorted(self._tabs)) == tuple(sorted(card_art.DARK_COLOURS)) else None
        self._keys: dict[str, Tap] = {}
        self._made: dict[tuple[str, str], Tap] = {}
        """Every key so far, by its face and caption, since most are on every tab."""
        self._laid_out: object = None
        self._dimmed: Collection[Card] = ()
        self.turn_to(colour)
        self.fbind("size", lambda *_changed: self.turn_to(self._colour))

    def dim(self, cards: Collection[Card]) -> None:
        """Dims these cards' keys.

        They can still be tapped, since the table may well play a card that does not fit.
        """
        self._dimmed = cards
        self.turn_to(self._colour)

    def _shape(self, keys: int) -> tuple[int, bool]:
        """How many columns give the largest keys, and whether even those would need scrolling."""
        width, height, gap = self.width, self.height - u(56), u(GAP)

        def side(columns: int) -> float:
            rows = -(-keys // columns)
            return float(min((width + gap) / columns, 1.15 * (height + gap) / rows) - gap)

        narrowest = u(CAPTIONED if all(self._captions.values()) else theme.TARGET)
        most = max(1, int((width + gap) // (narrowest + gap)))
        fitting = [
            columns
            for columns in range(1, min(keys, most) + 1)
            if (height + gap) / -(-keys // columns) - gap >= u(theme.TARGET)
        ]
        return (max(fitting, key=side), False) if fitting else (max(1, min(most, int(width // u(60)))), True)

    def turn_to(self, colour: str | None) -> None:
        self._colour: str | None = colour if colour in self._tabs else next(iter(self._tabs), None)
        colour = self._colour
        for name, tab in self._tabs.items():
            _paint(tab, *_tab_colours(name, lit=name == colour))
        if min(self.size) <= 0:
            return
        cards = {face_of(card): card for card in self._cards if colour_of(card) in (colour, None)}
        columns, scrolls = self._shape(len(cards))
        layout = columns, scrolls, [(face, self._captions[card]) for face, card in cards.items()]
        if layout != self._laid_out:
            self._laid_out = layout
            self._keys = {face: self._free_key(card) for face, card in cards.items()}
            keys = grid(self._keys.values(), columns, 54 if scrolls else None, GAP)
            fill(self, [self._tab_row, scroll(keys) if scrolls else keys])
        for face, card in cards.items():
            key, ground = self._keys[face], theme.SUITS.get(colour_of(card) or "", theme.NIGHT)
            key.label = card
            key.set_action(partial(self._choose, card))
            if card not in self._dimmed:
                _paint(key, ground, theme.ink_on(ground))
            else:
                _paint(key, theme.mixed(ground, theme.PANEL, 0.72), theme.MIST)

    def _free_key(self, card: Card) -> Tap:
        """Returns the key for a card's face, taken out of the row that it was in."""
        looks = face_of(card), self._captions[card]
        if looks not in self._made:
            self._made[looks] = _key(card, self._captions[card], self._side)
        key = self._made[looks]
        if key.parent:
            key.parent.remove_widget(key)
        return key


def _key(card: Card, caption: str, side: str | None) -> Tap:
    value = card_art.split(card)[1]
    drawn = value.isdecimal() or value in ("", *card_art.WORDS, *card_art.ICONS)
    parts: list[Any] = (
        [Picture(card_art.value_mark, value or face_key("wild", side=side), most=40)] if drawn else []
    )
    if caption or not drawn:
        parts.append(
            Text(caption or spoken(face_of(card)), 14, bold=True, align="centre", lines=2 if drawn else 3)
        )
    key = Tap("", None, *parts, radius=12, pad=3, gap=0)
    key.orientation = "vertical"
    if caption:
        parts[-1].size_hint_min_y = u(30)  # two lines of the smallest words
    return key


def _paint(button: Tap, ground: theme.Rgba, ink: theme.Rgba) -> None:
    button.set_colour(ground)
    for part in button.children:
        part.colour = ink
