"""The page of an open game of Something Wild!"""

from collections.abc import Callable
from functools import partial

from kibitz.i18n import N_, _, ngettext
from kibitz.journal import Move
from kibitz.presenter.camera import by_camera
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.history.awards import new_awards
from kibitz.presenter.pages.history.scores import standings
from kibitz.presenter.pages.kit import (
    bird,
    column,
    grid,
    heading,
    icon,
    paragraph,
    player_tile,
    primary,
    scroll,
    split,
    steps,
    tile,
)
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Button, Column, Part, Style, Text, Tile
from kibitz.presenter.pages.something_wild.corrections import WildSeatSheet, power_tile
from kibitz.presenter.pages.table.page import MenuItem
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.teaching.decks import open_taught_cards
from kibitz.presenter.something_wild.editions import offer_of
from kibitz.presenter.something_wild.narration import power_title
from kibitz.presenter.values import PromptKind
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.snapshot import Snapshot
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
    _untaught: int | None = None
    """How many cards the camera does not know; None until they have been counted."""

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
                self.finale(),
                column(
                    scroll(standings(self.snapshot.outcome), *new_awards(self.awards), *prizes), tint="panel"
                ),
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

    def opened(self) -> None:
        super().opened()
        self._check_deck()

    def show(self, snapshot: Snapshot[State]) -> None:
        super().show(snapshot)
        self._check_deck()

    def _check_deck(self) -> None:
        if self.snapshot.settings.mode is Mode.CAMERA and self._untaught is None:
            self._count_untaught()

    def _count_untaught(self) -> None:
        self._untaught = 0
        wanted = {*self.game.edition.cards(), *self.game.edition.powers}
        self.nav.when(
            self.nav.session.taught_deck(), lambda deck: self.change(_untaught=len(wanted - set(deck.cards)))
        )

    def aside(self) -> Column | None:
        untaught, edition = self._untaught, self.game.edition
        if not (untaught and by_camera(self.snapshot)) or self.view.prompt.kind is PromptKind.FOUL:
            return None
        if untaught == len(set(edition.cards())) + len(edition.powers):
            text = _(
                "I’ve never seen this deck. Show it to me once, a colour at a time, "
                "and I can follow the game."
            )
            other = Button(_("Play without the camera"), partial(self.nav.change_settings, mode=Mode.TAPS))
        else:
            text = ngettext(
                "I still don’t know {count} card of this deck.",
                "I still don’t know {count} cards of this deck.",
                untaught,
            ).format(count=untaught)
            other = Button(_("Play anyway"), partial(self.change, _untaught=0))
        teach = partial(
            open_taught_cards, self.nav, edition, self.snapshot.settings.camera, self._count_untaught
        )
        return column(
            Text(_("Teach me your cards"), Style.TITLE, "gold"),
            scroll(paragraph(text), bird(height=110)),
            primary(_("Teach the cards"), teach, "camera"),
            other,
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
