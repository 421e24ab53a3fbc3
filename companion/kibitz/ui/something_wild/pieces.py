"""The game's things as widgets: a character card, a Power card, and a figure."""

from typing import Any

from kibitz.presenter.something_wild.narration import figure_title
from kibitz.presenter.something_wild.options import character
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import Edition
from kibitz.ui import theme
from kibitz.ui.kit.layout import column, row, sized, space
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import Text, width_of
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
