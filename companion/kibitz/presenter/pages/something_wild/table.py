"""The page of an open game of Something Wild!"""

from collections.abc import Callable
from functools import partial

from kibitz.i18n import N_, _
from kibitz.journal import Move
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.history.scores import standings
from kibitz.presenter.pages.kit import column, grid, heading, icon, player_tile, scroll, split, steps, tile
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Part, Style, Text, Tile
from kibitz.presenter.pages.something_wild.corrections import WildSeatSheet, power_tile
from kibitz.presenter.pages.table.page import MenuItem
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.something_wild.editions import offer_of
from kibitz.presenter.something_wild.narration import power_title
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.something_wild import still_hidden
from kibitz.storage.records import Mode

SIGHTS = {
    False: (
        N_("The whole table"),
        N_("The camera sees everyone’s cards, the discards and the Power card."),
        "eye",
    ),
    True: (
        N_("Show each card"),
        N_("Hold up each card as you play or discard it, and each new Power card."),
        "cards",
    ),
}


class WildTable(Table):
    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def seat_sheet(self, player: str) -> Page:
        return WildSeatSheet(self, player)

    def body(self) -> Part | None:
        state = self.game
        if not self.view.in_round:
            prizes = [power_tile(state, name) for name in state.won_by(state.winner)] if state.winner else []
            return split(
                self.finale(), column(scroll(standings(self.snapshot.outcome), *prizes), tint="panel")
            )
        if any(state.centre) or any(state.won) or any(state.tables):
            return None
        starters = (
            player_tile(name, seat, partial(self.tell, ev.SetTurn(name)), name == state.mover)
            for seat, name in enumerate(state.players)
        )
        return column(
            Text(_("Get ready"), Style.TITLE),
            scroll(*steps(map(_, state.edition.setup))),
            heading(_("Who starts?")),
            grid(starters, 2, 56),
            tint="panel",
        )

    def card_chooser(self, move: Move[State], name: Card, choose: Callable[[Card], object]) -> Part:
        if not isinstance(move.event, ev.TurnUp):
            return super().card_chooser(move, name, choose)
        before, edition = move.before, move.before.edition
        if name in edition.powers:
            pile = edition.sets[edition.set_of[name]].powers
            powers = [power for power in pile if not any(power.name in won for won in before.won)]
        else:
            powers = [edition.powers[other] for other in still_hidden(before)]
        tiles = (
            Tile(
                power_title(one),
                partial(choose, one.name),
                "",
                icon(one.colour or "spark"),
                tint=one.colour or "purple",
                id=one.name,
            )
            for one in powers
        )
        return scroll(grid(tiles, 2, 60))

    def menu_items(self) -> list[MenuItem]:
        hints = self.snapshot.settings.hints
        title = _("Turn hints off") if hints else _("Turn hints on")
        items: list[MenuItem] = [(title, "spark", partial(self.nav.change_settings, hints=not hints))]
        if self.game.discards and not self.game.over:
            items.append((_("We reshuffled"), "shuffle", partial(self.tell, ev.Reshuffle())))
        return items

    def camera_tiles(self) -> list[Part]:
        settings = self.snapshot.settings
        return [
            tile(
                _(title),
                _(detail),
                partial(self.nav.change_settings, shown=shown),
                symbol,
                shown == settings.shown,
            )
            for shown, (title, detail, symbol) in SIGHTS.items()
            if settings.mode is Mode.CAMERA
        ]
