"""The Something Wild! table: the board and its dock, and the result once the game is won."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import N_, _, ngettext
from kibitz.journal import Move
from kibitz.presenter.camera import by_camera
from kibitz.presenter.offers import Offer
from kibitz.presenter.something_wild.editions import offer_of
from kibitz.presenter.something_wild.narration import power_title
from kibitz.presenter.values import PromptKind
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.snapshot import Snapshot
from kibitz.session.something_wild import still_hidden
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.history.scores import standings
from kibitz.ui.kit.buttons import Button, primary, tile
from kibitz.ui.kit.layout import column, fill, grid, row, scroll, sized, space
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.board import Board
from kibitz.ui.something_wild.pieces import named_card, power_card
from kibitz.ui.table.base import MenuItem
from kibitz.ui.table.dock import Dock
from kibitz.ui.table.options import foot_buttons, power_button
from kibitz.ui.table.page import TablePage
from kibitz.ui.teaching.decks import open_taught_cards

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


class WildTable(TablePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._untaught: int | None = None
        """How many cards the camera does not know; None until they have been counted."""

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def offer(self) -> Offer:
        return offer_of(self.game.edition)

    def reset(self) -> None:
        self._board: Board | None = None
        self._over: State | None = None

    def opened(self) -> None:
        super().opened()
        self.moved(self.snapshot)

    def moved(self, before: Snapshot[State]) -> None:
        if self.snapshot.settings.mode is Mode.CAMERA and self._untaught is None:
            self._count_untaught()

    def draw(self) -> None:
        if not self.view.in_round:
            if self._over != self.game:
                self._board, self._over = None, self.game
                fill(self.body, [self._finale()])
            return
        if self._board is None:
            self._board, self._dock, self._over = Board(self), Dock(self, 376), None
            fill(self.body, [self.split(self._board.widget, self._dock.widget, gap=10)])
        self._board.show()
        teaches = self._untaught and by_camera(self.snapshot) and self.view.prompt.kind is not PromptKind.FOUL
        self._dock.show(self._ask_to_teach(self._untaught or 0) if teaches else None)

    def _ask_to_teach(self, untaught: int) -> Any:
        if untaught == len(set(self.game.edition.cards())) + len(self.game.edition.powers):
            text = _(
                "I’ve never seen this deck. Show it to me once, a colour at a time, "
                "and I can follow the game."
            )
            other = Button(
                _("Play without the camera"), partial(self.shell.change_settings, mode=Mode.TAPS), size=17
            )
        else:
            text = ngettext(
                "I still don’t know {count} card of this deck.",
                "I still don’t know {count} cards of this deck.",
                untaught,
            )
            text, other = (
                text.format(count=untaught),
                Button(_("Play anyway"), partial(self._counted, 0), size=17),
            )
        title = heading(_("Teach me your cards"), 24, theme.GOLD)
        teach = primary(_("Teach the cards"), self.teach, "camera")
        return column(title, paragraph(text, 17, theme.CREAM), bird(most=130), teach, other, gap=8)

    def _count_untaught(self) -> None:
        self._untaught = 0
        wanted = {*self.game.edition.cards(), *self.game.edition.powers}
        self.shell.when(
            self.shell.session.taught_deck(), lambda deck: self._counted(len(wanted - set(deck.cards)))
        )

    def _counted(self, untaught: int) -> None:
        self._untaught = untaught
        self.draw()

    def teach(self) -> None:
        open_taught_cards(self.shell, self.game.edition, self.snapshot.settings.camera, self._count_untaught)

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        return named_card(self.game.edition, name, 2, theme.INK if picked else theme.CREAM)

    def card_chooser(self, move: Move[State], name: Card, choose: Callable[[Card], object]) -> Any:
        if not isinstance(move.event, ev.TurnUp):
            return super().card_chooser(move, name, choose)
        before, edition = move.before, move.before.edition
        if name in edition.powers:
            pile = edition.sets[edition.set_of[name]].powers
            powers = [power for power in pile if not any(power.name in won for won in before.won)]
        else:
            powers = [edition.powers[other] for other in still_hidden(before)]
        buttons = (
            power_button(one.name, power_title(one), one.colour, partial(choose, one.name)) for one in powers
        )
        return scroll(grid(buttons, 2, 60, 6))

    def menu_items(self) -> list[MenuItem]:
        hints = self.snapshot.settings.hints
        title = _("Turn hints off") if hints else _("Turn hints on")
        items: list[MenuItem] = [(title, "spark", partial(self.shell.change_settings, hints=not hints))]
        if self.game.discards and not self.game.over:
            items.append((_("We reshuffled"), "shuffle", partial(self.tell, ev.Reshuffle())))
        return items

    def camera_tiles(self) -> list[Any]:
        settings = self.snapshot.settings
        return [
            tile(
                _(title),
                _(detail),
                partial(self.shell.change_settings, shown=shown),
                symbol,
                shown == settings.shown,
            )
            for shown, (title, detail, symbol) in SIGHTS.items()
            if settings.mode is Mode.CAMERA
        ]

    def _finale(self) -> Any:
        state, prompt = self.game, self.view.prompt
        won = Text(prompt.title, 44, theme.GOLD, bold=True, align="centre", lines=2)
        cheer = column(
            bird("crowned", 230), sized(won, height=76), space(4), foot_buttons(self, prompt.foot, 2), pad=16
        )
        prizes = [power_card(state, power) for power in state.won_by(state.winner)] if state.winner else []
        sheet = sized(standings(self.snapshot.outcome), height=58 * len(state.players))
        result = column(row(*prizes, gap=8) if prizes else space(), sheet, pad=16, gap=14)
        return self.split(*(backed(part, theme.PANEL, 22) for part in (cheer, result)), gap=10)
