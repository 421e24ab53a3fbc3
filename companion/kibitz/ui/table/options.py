"""A prompt's options as buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kibitz.presenter.values import GroupLayout, Option, OptionGroup
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Action, Button, Tap, choice, icon_button, player_button, tile
from kibitz.ui.kit.keypad import colour_button
from kibitz.ui.kit.layout import column, grid, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import Text, heading
from kibitz.ui.table.page import TableScreen
from kibitz.ui.theme import u


def suit_colours(colour: str | None) -> tuple[theme.Rgba, theme.Rgba]:
    """A ground in a card's colour that small words can be read on, and their ink."""
    ground = theme.SUITS[colour or "purple"]
    ink = theme.ink_on(ground)
    return (ground if ink == theme.INK else theme.mixed(ground, theme.NIGHT, 0.22)), ink


def power_button(name: str, title: str, colour: str | None, action: Action) -> Tap:
    ground, ink = suit_colours(colour)
    words = Text(title, 16, ink, bold=True, lines=2)
    return Tap(name, action, icon(colour or "", 18, ink), words, colour=ground, pad=(9, 3), gap=7)


def option_button(screen: TableScreen, option: Option) -> Tap:
    action = partial(screen.choose, option.id)
    if option.icon == "back":
        return icon_button(option.label, option.icon, action, theme.RAISED)
    colour, size = (theme.ACCENT, 20) if option.primary else (theme.RAISED, 17)
    return Button(option.label, action, "" if theme.cramped else option.icon, colour, 50, size)


def foot_buttons(screen: TableScreen, options: Sequence[Option], most: int) -> Any:
    """Rows of at most `most` buttons with words; None for no options."""
    rows: list[list[Tap]] = []
    for button in (option_button(screen, option) for option in options):
        if not rows or sum(isinstance(other, Button) for other in rows[-1]) == most:
            rows.append([])
        rows[-1].append(button)
    return stack(*(row(*buttons, gap=8, height=50) for buttons in reversed(rows)), gap=8) if rows else None


class OptionGroups:
    """Lays out a prompt's groups for a box that is either a narrow column or a low strip."""

    def __init__(self, screen: TableScreen, narrow: bool) -> None:
        self._screen, self._narrow = screen, narrow

    def build(self, groups: Sequence[OptionGroup]) -> Any:
        if len(groups) == 1 and groups[0].layout in (
            GroupLayout.CHOICES,
            GroupLayout.COLOURS,
            GroupLayout.NUMBERS,
        ):
            return self._filling(groups[0])
        parts = []
        for group in groups:
            parts += [heading(group.title, 16, theme.MIST) if group.title else None, self._listed(group)]
        return scroll(*parts, gap=6)

    def _action(self, option: Option) -> Action:
        return partial(self._screen.choose, option.id)

    def _filling(self, group: OptionGroup) -> Any:
        """The options share the room, up to a comfortable size each."""
        options, narrow = group.options, self._narrow
        buttons: list[Tap]
        if group.layout is GroupLayout.COLOURS:
            buttons = [colour_button(one.colour, self._action(one), named=True) for one in options]
            return grid(buttons, 2 if narrow else len(buttons))
        if group.layout is GroupLayout.NUMBERS:
            buttons = [Button(one.label, self._action(one), height=None, size=26) for one in options]
            columns = (2 if len(options) <= 4 else 4) if narrow else min(6, len(options))
        else:
            buttons = [
                choice(one.label, one.detail, self._action(one), one.icon, one.primary) for one in options
            ]
            columns = 1 if narrow else 3 if len(options) in (3, 5) else 2
        cells = grid(buttons, columns, gap=6 if len(options) > 4 else 8)
        cells.size_hint_max_y = u(104 if columns < 3 else 150) * len(cells.children)
        return column(cells, share(space(), 0.001), gap=0)

    def _listed(self, group: OptionGroup) -> Any:
        options, narrow = group.options, self._narrow
        match group.layout:
            case GroupLayout.PLAYERS:
                seats = {seat.name: seat.number for seat in self._screen.view.seats}
                people = (
                    player_button(one.label, seats.get(one.player, 0), self._action(one)) for one in options
                )
                return grid(people, (1 if len(options) <= 6 else 2) if narrow else 2 + (len(options) > 4), 56)
            case GroupLayout.CARDS:
                large = not group.title and len(options) <= 4
                columns = (2 if large else 3 if theme.cramped else 4) if narrow else (4 if large else 7)
                return grid(map(self._card, options), columns, 150 if large else 108, 6)
            case GroupLayout.POWERS:
                powers = (power_button(one.id, one.label, one.colour, self._action(one)) for one in options)
                return grid(powers, 2, 72 if self._screen.shell.wide else 50, 6)
            case GroupLayout.SETS:
                return grid(map(self._set, options), 1 if narrow else 2, 60, 6)
        return stack(*map(self._tile, options), gap=6)

    def _card(self, option: Option) -> Tap:
        picture = self._screen.card_picture(option.cards[0], option.primary)
        colour = theme.CREAM if option.primary else theme.RAISED
        return Tap(option.id, self._action(option), picture, colour=colour, pad=(4, 6))

    def _set(self, option: Option) -> Tap:
        cards = row(*(card(name, 32) for name in option.cards), gap=3)
        words = Text(option.label, 16, theme.INK, bold=True, lines=2)
        return Tap(option.id, self._action(option), sized(cards, 102), words, colour=theme.CREAM, pad=(8, 5))

    def _tile(self, option: Option) -> Tap:
        mark = sized(card(option.cards[0], 30), height=45) if option.cards else option.icon or None
        return tile(option.label, option.detail, self._action(option), mark, option.primary)
