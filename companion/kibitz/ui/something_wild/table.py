"""The Something Wild! table: the board and its dock."""

from functools import partial
from typing import Any

from kibitz.i18n import _, ngettext
from kibitz.presenter.camera import by_camera
from kibitz.presenter.pages.table.table import Table
from kibitz.presenter.pages.teaching.decks import open_taught_cards
from kibitz.presenter.values import PromptKind
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.snapshot import Snapshot
from kibitz.storage.records import Mode
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, primary
from kibitz.ui.kit.layout import column, fill, show_alone
from kibitz.ui.kit.paint import bird
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.board import Board
from kibitz.ui.something_wild.pieces import named_card
from kibitz.ui.table.dock import Dock
from kibitz.ui.table.page import TableScreen


class WildScreen(TableScreen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell, table)
        self._untaught: int | None = None
        """How many cards the camera does not know; None until they have been counted."""

    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def reset(self) -> None:
        self._board: Board | None = None

    def opened(self) -> None:
        super().opened()
        self.moved(self.snapshot)

    def moved(self, before: Snapshot[State]) -> None:
        if self.snapshot.settings.mode is Mode.CAMERA and self._untaught is None:
            self._count_untaught()

    def draw(self) -> None:
        if self._board is None:
            self._board, self._dock, self._middle = Board(self), Dock(self, 376), column()
            fill(self.body, [self.split(self._middle, self._dock.widget)])
        if self.table.shown.body.parts:
            show_alone(self._middle, self.instead.box)
        else:
            self._board.show()
            show_alone(self._middle, self._board.widget)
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
        self.refresh()

    def teach(self) -> None:
        open_taught_cards(self.shell, self.game.edition, self.snapshot.settings.camera, self._count_untaught)

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        return named_card(self.game.edition, name, 2, theme.INK if picked else theme.CREAM)
