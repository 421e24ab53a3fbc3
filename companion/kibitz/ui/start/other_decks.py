"""The editions that are not built in: pick one, change it, or make another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.offers import Offer
from kibitz.rules.editions import BUILT_IN, list_editions, load_edition, unreadable_editions
from kibitz.transfer.importing import import_file
from kibitz.ui import theme
from kibitz.ui.files import pick_file, wait_for
from kibitz.ui.kit.buttons import Button, icon_button, primary, tile
from kibitz.ui.kit.layout import hugging, row
from kibitz.ui.kit.paint import icon
from kibitz.ui.kit.text import paragraph
from kibitz.ui.pages import Sheet, nothing
from kibitz.ui.rules.guide import edition_tile
from kibitz.ui.shell import Shell
from kibitz.ui.uno.decks.another_deck import open_deck_editor


class OtherDecks(Sheet):
    """Lists the user's own editions.

    `choose` gets the name of the edition to play, or an empty one if the list has only changed.
    """

    def __init__(
        self,
        shell: Shell,
        offers: Sequence[Offer],
        chosen: Offer,
        camera: str,
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(shell)
        self._offers = [offer for offer in offers if offer.name not in BUILT_IN]
        self._chosen, self._camera, self._choose = chosen, camera, choose

    def build(self) -> Any:
        broken = [
            tile(_("A deck’s file can’t be read"), str(error), nothing, icon("alert", 24, theme.ALERT))
            for error in unreadable_editions()
        ]
        broken += [
            tile(edition.title, warning, nothing, icon("alert", 24, theme.GOLD))
            for edition in list_editions()
            for warning in edition.warnings
        ]
        hint = _("Is your box not listed? Most themed decks are classic UNO with one special card.")
        foot = row(
            Button(_("Open a file"), lambda: pick_file(self.shell, self._import), "cards", height=56),
            primary(_("Make a deck"), partial(self._edit, ""), "plus"),
            height=56,
        )
        lines = [*map(self._line, self._offers), *broken]
        return self.panel(_("Another deck"), paragraph(hint, 16), *lines, foot=foot, width=640)

    def _line(self, offer: Offer) -> Any:
        play = edition_tile(offer, self.leaving(partial(self._choose, offer.name)), offer is self._chosen)
        label = _("Change {deck}").format(deck=offer.title)
        change = icon_button(label, "pencil", partial(self._edit, offer.name), theme.RAISED)
        return hugging(row(play, change if offer.game == "uno" else None, gap=8))

    def _edit(self, name: str) -> None:
        self.leaving(partial(open_deck_editor, self.shell, name, self._camera, self._choose))()

    def _import(self, path: Path) -> None:
        try:
            name = load_edition(path).name
        except KibitzError as error:
            self.shell.complain(error)
            return
        importing = self.shell.session.stored(lambda store: import_file(store, path))
        wait_for(self.shell, importing, lambda _report: self.leaving(partial(self._choose, name))())
