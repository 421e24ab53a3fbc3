"""The badges that players earn, as tiles."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from kibitz.i18n import N_, _
from kibitz.presenter.pages.kit import badge, icon
from kibitz.presenter.pages.parts import Tile
from kibitz.storage.awards import Award


class Look(NamedTuple):
    title: str
    how: str
    symbol: str


AWARDS = {
    Award.FIRST_ROUND: Look(N_("First round"), N_("Win a round."), "star"),
    Award.FIRST_WIN: Look(N_("First win"), N_("Win a game."), "trophy"),
    Award.CAUGHT_BLUFF: Look(N_("Caught a bluff"), N_("Challenge a card, and be right."), "eye"),
    Award.COMEBACK: Look(N_("Comeback"), N_("Win a game after being last."), "spark"),
}


def every_award(earned: Collection[Award]) -> list[Tile]:
    """Returns a tile for each badge, with how to get it. Those that are earned are gold."""
    return [
        Tile(
            _(title),
            None,
            _(how),
            icon(symbol, "" if award in earned else "slate", 32),
            tint="gold" if award in earned else "night",
        )
        for award, (title, how, symbol) in AWARDS.items()
    ]


def new_awards(earned: Iterable[tuple[str, Award]]) -> list[Tile]:
    """Returns a tile for each badge that a player has just earned."""
    return [
        Tile(
            _(AWARDS[award].title),
            None,
            _("A new badge for {player}").format(player=name),
            icon(AWARDS[award].symbol, height=32),
            (badge(name),),
            "gold",
        )
        for name, award in earned
    ]
