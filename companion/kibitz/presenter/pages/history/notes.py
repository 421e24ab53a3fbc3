"""The family's own words about a game."""

from collections.abc import Callable

from kibitz.i18n import _
from kibitz.presenter.format import one_line
from kibitz.presenter.pages.kit import primary, sheet, tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Field, PageView, Tile
from kibitz.storage.records import LONGEST_NOTE, Summary


def note_tile(nav: Navigator, game: Summary, saved: Callable[[str], object]) -> Tile:
    """Returns the game's note, to tap and change. `saved` gets the new one."""
    edit = NoteSheet(nav, game, saved)
    return tile(game.note or _("Add a note"), "", lambda: nav.open(edit), "pencil", id=f"note {game.id}")


class NoteSheet(Page):
    """Edits the note on a game."""

    def __init__(self, nav: Navigator, game: Summary, saved: Callable[[str], object]) -> None:
        super().__init__(nav)
        self._game, self._saved, self.typed = game, saved, game.note

    def describe(self) -> PageView:
        hint = _("What will you want to remember?")
        field = Field(hint, self.typed, LONGEST_NOTE, lambda typed: self.change(typed=typed), "save", True)
        return sheet(
            _("A note on this game"), field, foot=[primary(_("Save"), self._save, id="save")], width=680
        )

    def _save(self) -> None:
        note = one_line(self.typed)
        saving = self.nav.session.stored(lambda store: store.save_note(self._game.id, note))
        self.nav.hold(saving, lambda _nothing: self.leaving(lambda: self._saved(note))())
