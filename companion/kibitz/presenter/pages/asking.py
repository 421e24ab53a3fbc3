"""The sheets that ask one thing: a choice, a player, a card or a number."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from kibitz.i18n import _
from kibitz.presenter.format import number
from kibitz.presenter.pages.kit import (
    column,
    grid,
    icon,
    keypad,
    paragraph,
    player_grid,
    primary,
    sheet,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Align, Button, Grid, Key, PageView, Style, Text
from kibitz.presenter.uno.counting import MOST_DIGITS, typed_after, typed_total
from kibitz.rules.cards import Card

T = TypeVar("T")

Choices = list[tuple[str, Action]]


def nothing() -> None:
    """The action of a button that only closes its sheet."""


class Message(Page):
    """Says something, and offers what to do about it. The last choice is the suggested one."""

    def __init__(
        self, nav: Navigator, title: str, text: str, choices: Sequence[tuple[str, Action]] = ()
    ) -> None:
        super().__init__(nav)
        self.title, self.text, self.choices = title, text, choices or [(_("OK"), nothing)]

    def describe(self) -> PageView:
        *others, (label, action) = self.choices
        buttons = [Button(other, self.leaving(act)) for other, act in others]
        return sheet(
            self.title,
            paragraph(self.text) if self.text else None,
            foot=[*buttons, primary(label, self.leaving(action))],
        )


class PickOption(Page):
    """Asks for one of some values, each of which is given with its label."""

    def __init__(
        self, nav: Navigator, title: str, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]
    ) -> None:
        super().__init__(nav)
        self._title = title
        self._options = [(label, partial(choose, value), value == chosen) for value, label in options.items()]

    def describe(self) -> PageView:
        tiles = [
            tile(label, "", self.leaving(choose), chosen=chosen) for label, choose, chosen in self._options
        ]
        return sheet(self._title, *tiles)


class PickPlayer(Page):
    """Asks for one of the players. The arguments are as for `player_grid`."""

    def __init__(
        self,
        nav: Navigator,
        title: str,
        seats: Sequence[str],
        choose: Callable[[str], object],
        among: Sequence[str] | None = None,
    ) -> None:
        super().__init__(nav)
        self._title, self._seats, self._choose, self._among = title, seats, choose, among

    def describe(self) -> PageView:
        return sheet(self._title, player_grid(self._seats, self._picked, self._among))

    def _picked(self, name: str) -> None:
        self.close()
        self._choose(name)


class PickCard(Page):
    def __init__(
        self,
        nav: Navigator,
        title: str,
        cards: Mapping[Card, str],
        choose: Callable[[Card], object],
        colour: str | None = None,
    ) -> None:
        super().__init__(nav)
        self._title, self._cards, self._choose, self._colour = title, cards, choose, colour

    def describe(self) -> PageView:
        return sheet(self._title, keypad(self._cards, self._picked, self._colour, 340), width=460)

    def _picked(self, name: Card) -> None:
        self.close()
        self._choose(name)


def number_pad(
    typed: str,
    change: Callable[[str], object],
    digits: int = MOST_DIGITS,
    height: int = 0,
    adds: bool = False,
) -> Grid:
    """Returns the keys for a number. One that `adds` has a plus key, and `typed_total` gives the sum."""

    def key(sign: str) -> Key:
        face = Text(sign, Style.TITLE, align=Align.CENTRE)
        return Key(sign, partial(change, typed_after(typed, sign, digits)), (face,))

    erase = Key(_("Erase"), partial(change, typed[:-1]), (icon("erase", height=28),), id="erase")
    return grid([*map(key, "123456789"), key("+") if adds else Text(""), key("0"), erase], 3, height)


class NumberSheet(Page):
    def __init__(
        self,
        nav: Navigator,
        title: str,
        was: int | None,
        use: Callable[[int], object],
        digits: int = MOST_DIGITS,
        adds: bool = False,
    ) -> None:
        super().__init__(nav)
        self._title, self._was, self._use, self._digits, self._adds = title, was, use, digits, adds
        self.typed = ""

    def describe(self) -> PageView:
        was = "" if self._was is None else _("was {number}").format(number=number(self._was))
        display = Text(self.typed or was, Style.TITLE, "cream" if self.typed else "mist", Align.CENTRE)
        pad = number_pad(self.typed, lambda typed: self.change(typed=typed), self._digits, 58, self._adds)
        save = self.leaving(lambda: self._use(typed_total(self.typed))) if self.typed else None
        return sheet(
            self._title, column(display, tint="night"), pad, foot=[primary(_("Save"), save)], width=400
        )
