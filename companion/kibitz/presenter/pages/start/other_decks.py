"""The editions that are not built in: pick one, change it, or make another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kibitz.i18n import _
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.files import pick_file, wait_for
from kibitz.presenter.pages.kit import icon, icon_button, note, primary, row, sheet, tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Button, PageView, Row
from kibitz.presenter.pages.rules.guide import edition_tile
from kibitz.presenter.pages.uno.decks.another_deck import open_deck_editor
from kibitz.rules.editions import BUILT_IN, list_editions, load_edition, unreadable_editions
from kibitz.storage.store import Store
from kibitz.transfer.importing import import_file


class OtherDecks(Page):
    """Lists the user's own editions.

    `choose` gets the name of the edition to play, or an empty one if the list has only changed.
    """

    def __init__(
        self,
        nav: Navigator,
        offers: Sequence[Offer],
        chosen: Offer,
        camera: str,
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(nav)
        self._offers = [offer for offer in offers if offer.name not in BUILT_IN]
        self._chosen, self._camera, self._choose = chosen, camera, choose

    def describe(self) -> PageView:
        broken = [
            tile(_("A deck’s file can’t be read"), str(error), None, icon("alert", "alert"))
            for error in unreadable_editions()
        ]
        broken += [
            tile(edition.title, warning, None, icon("alert", "gold"))
            for edition in list_editions()
            for warning in edition.warnings
        ]
        hint = _("Is your box not listed? Most themed decks are classic UNO with one special card.")
        foot = [primary(_("Make a deck"), partial(self._edit, ""), "plus")]
        if window := self.nav.window:
            pick = partial(pick_file, self.nav, window, self._import)
            foot.insert(0, Button(_("Open a file"), pick, "cards"))
        return sheet(
            _("Another deck"), note(hint), *map(self._line, self._offers), *broken, foot=foot, width=640
        )

    def _line(self, offer: Offer) -> Row:
        label = _("Change {deck}").format(deck=offer.title)
        change = icon_button(label, "pencil", partial(self._edit, offer.name), f"change {offer.name}")
        play = edition_tile(offer, partial(self._play, offer.name), offer is self._chosen)
        return row(play, change if offer.game == "uno" else None)

    def _play(self, name: str) -> None:
        self.close()
        self._choose(name)

    def _import(self, path: Path) -> None:
        def take(store: Store) -> str:
            name = load_edition(path).name
            import_file(store, path)
            return name

        wait_for(self.nav, self.nav.session.stored(take), self._play)

    def _edit(self, name: str) -> None:
        self.leaving(partial(open_deck_editor, self.nav, name, self._camera, self._choose))()
