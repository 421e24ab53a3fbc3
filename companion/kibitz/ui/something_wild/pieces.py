"""The game's things as widgets: a character card, a Power card, and a figure."""

from typing import Any

from kibitz.presenter.looks import face_key
from kibitz.presenter.something_wild.narration import figure_title, power_title
from kibitz.presenter.something_wild.options import character
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import Edition, State
from kibitz.ui import theme
from kibitz.ui.art import icons
from kibitz.ui.kit.buttons import Action, tile
from kibitz.ui.kit.layout import column, row, share, sized, space
from kibitz.ui.kit.paint import Picture, backed, card, icon
from kibitz.ui.kit.text import Text, width_of
from kibitz.ui.pages import nothing
from kibitz.ui.table.options import suit_colours
from kibitz.ui.theme import u

LONGEST_ON_A_LINE = 11


def named_card(edition: Edition, name: Card, lines: int = 1, ink: theme.Rgba = theme.CREAM) -> Any:
    """A card's picture, over the name of its character."""
    who = character(edition, name)
    if lines == 1 and len(who) > LONGEST_ON_A_LINE:
        who = who.split()[0]
    if not any(card_set.characters for card_set in edition.sets) or len(edition.sets) > 1:
        return card(name)
    caption = Text(who, 13, ink, align="centre", lines=lines)
    caption.lift = 1
    return column(card(name), sized(caption, height=16 * lines), gap=2)


def power_tile(state: State, name: str, action: Action = nothing) -> Any:
    power = state.edition.powers[name]
    face = sized(card(face_key(name, power_title(power)), 30), height=45)
    return tile(power_title(power), power.describe(state.rules), action, face)


def power_card(state: State, name: str) -> Any:
    """A Power card that has been won, as large as its box allows."""
    power = state.edition.powers[name]
    ground, ink = suit_colours(power.colour)
    face = column(
        Picture(icons.icon, power.colour or "", colour=ink, most=72),
        Text(power_title(power), 22, ink, bold=True, align="centre", lines=3),
        share(Text(power.describe(state.rules), 15, ink, align="centre", lines=12), 3),
        pad=8,
        gap=2,
    )
    framed = backed(row(backed(face, ground, 12), pad=5), theme.CREAM, 16)
    framed.size_hint_max_y = u(280)
    return framed


def prize(colour: str | None) -> Any:
    """A Power card beside its winner's name; with no colour, the place for one."""
    if colour is None:
        return backed(sized(space(), 30, 42), theme.faded(theme.NIGHT, 0.5), 6)
    ground, ink = suit_colours(colour)
    face = backed(row(icon(colour, 20, ink), pad=(3, 0)), ground, 4)
    return backed(sized(row(face, pad=2), 30, 42), theme.CREAM, 6)


def figure_chip(figure: str, count: int = 1) -> Any:
    name = figure_title(figure) + (f" +{count - 1}" if count > 1 else "")
    chip = row(icon("crown", 16, theme.INK), Text(name, 14, theme.INK, bold=True), pad=(8, 0), gap=4)
    sized(chip, 1, 24).width = min(u(92), width_of(name, u(14), True) + u(38))
    return backed(chip, theme.GOLD, 12)
